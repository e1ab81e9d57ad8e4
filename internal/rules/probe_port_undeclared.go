package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var probePortUndeclared = Rule{
	ID: "probe-port-undeclared", Severity: result.Error, check: checkProbePortUndeclared,
	Doc: Doc{
		Summary: "A probe names a port that its container does not declare.",
		Symptoms: []string{
			"Readiness probe errored: strconv.Atoi: parsing \"http\": invalid syntax",
			"the pod is Running but stays 0/1 Ready",
		},
		Why: "The kubelet looks the name up in the same container only, and discards the result of a probe that it cannot " +
			"run. A readiness or startup probe then never passes, and a liveness probe never acts.",
		Fires: "An HTTP or TCP probe gives its port by a name that is not among the container's ports.",
		Quiet: "The port is a number, declared or not.",
		Fix:   "Declare the name on this container, or use the number.",
		Example: `ports:
  - {name: http, containerPort: 8080}`,
	},
}

func checkProbePortUndeclared(p *pass) {
	for w, c := range p.containers() {
		for _, probe := range c.Probes() {
			rejected := func(problem manifest.Problem) bool { return problem.At == probe.Port.Place }
			if !kubelet.Errors(c, probe) || slices.ContainsFunc(w.Problems, rejected) {
				continue
			}
			effect := "the pod never gets ready"
			if probe == c.Liveness {
				effect = "it never acts"
			}
			port := probe.Port.Value.StrVal
			p.report(&w.Object, probe.Port.Place, "the %s probe of %s names an undeclared port %q, so %s", probe.Name, subject(w, c), port, effect).
				help("%s", portAdvice(c, port))
		}
	}
}

func portAdvice(c *manifest.Container, wanted string) string {
	var declared []string
	for _, port := range c.Ports {
		declared = append(declared, cmp.Or(port.Name, fmt.Sprint(port.Number)))
	}
	if len(declared) == 0 {
		return fmt.Sprintf("use the port's number, or declare a port named %s on this container", wanted)
	}
	return fmt.Sprintf("use a port of this container (%s), or name one %s", strings.Join(declared, ", "), wanted)
}
