package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/cluster"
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
			"Readiness probe failed: dial tcp 10.0.0.7:80: connect: connection refused",
			"the pod is Running but stays 0/1 Ready",
		},
		Why: "The kubelet looks the name up in the same container only, and discards the result of a probe that it cannot " +
			"run. A readiness or startup probe then never passes, and a liveness probe never acts.",
		Fires: "An HTTP or TCP probe gives its port by a name that is not among the container's ports. It is a warning if a " +
			"probe's number is a Service's port that maps elsewhere, or differs from --health-probe-bind-address.",
		Quiet: "The port is any other number, declared or not.",
		Fix:   "Declare the name on this container, or use the number.",
		Example: `ports:
  - {name: http, containerPort: 8080}`,
	},
}

func checkProbePortUndeclared(p *pass) {
	for w, c := range p.containers() {
		p.probesAnotherPort(w, c)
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

// probesAnotherPort is a warning, as a process can listen on a port that nothing declares.
func (p *pass) probesAnotherPort(w *cluster.Workload, c *manifest.Container) {
	if flag := c.Shows(manifest.ProbesElsewhere); flag != nil {
		p.report(&w.Object, flag.Place, "%s answers health checks on another port than its probes ask", subject(w, c)).
			label(flag.Place, "it listens here").help("give the probes the port of --health-probe-bind-address").Severity = result.Warning
		return
	}
	for _, probe := range c.Probes() {
		port := probe.Port.Value
		declares := func(other *manifest.Container) bool { return other.Declares(port) }
		if port.IntVal == 0 || slices.ContainsFunc(w.Template.Containers, declares) {
			continue
		}
		if s, target := mappedElsewhere(w, int(port.IntVal)); s != nil && c.Declares(target) {
			f := p.report(&w.Object, probe.Port.Place, "the %s probe of %s asks port %d, which is the Service's and not the pod's", probe.Name, subject(w, c), port.IntVal).
				label(s.At, "maps %d to %s", port.IntVal, target.String()).help("the kubelet asks the pod itself, so use port %s", target.String())
			f.Severity = result.Warning
			return
		}
	}
}

// mappedElsewhere finds a Service with a port that no Service also has as its target.
func mappedElsewhere(w *cluster.Workload, number int) (service *cluster.Service, target intstr.IntOrString) {
	for _, s := range w.Services {
		for _, port := range s.Ports {
			if port.Target == intstr.FromInt(number) {
				return nil, target
			}
			if port.Number == number {
				service = s
				target = port.Target
			}
		}
	}
	return service, target
}
