package admission

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

func validTemplate(w *manifest.Workload, version manifest.Version) {
	t := w.Template
	if !slices.ContainsFunc(t.Containers, func(c *manifest.Container) bool { return c.Role == manifest.Regular }) {
		w.Reject(t.At.Child("containers"), "add a container, or check the indentation", "a pod needs at least one container")
	}
	seen := map[string]*manifest.Container{}
	for _, c := range t.Containers {
		switch first := seen[c.Name]; {
		case c.Name == "":
			w.Reject(c.At, `add a name, or remove a stray "- "`, "a container needs a name")
		case first != nil:
			w.Reject(c.At, "rename one of them", "two containers are named %q", c.Name).With(first.At)
		}
		seen[c.Name] = c
		if c.Role == manifest.Init {
			validInit(w, c)
			continue
		}
		for _, probe := range c.Probes() {
			validProbe(w, probe)
		}
		validHook(w, c.PostStart, version)
		validHook(w, c.PreStop, version)
	}
}

func validInit(w *manifest.Workload, c *manifest.Container) {
	places := []document.Place{c.Lifecycle}
	for _, probe := range c.Probes() {
		places = append(places, probe.At)
	}
	for _, at := range places {
		if at.Written {
			w.Reject(at, "remove it, or make the container a sidecar with restartPolicy: Always",
				"init container %q cannot have a %s", c.Name, at.Key())
		}
	}
}

func validProbe(w *manifest.Workload, p *manifest.Probe) {
	validAction(w, p.At, p.Action, "exec, httpGet, tcpSocket or grpc")
	if p.Name != "readiness" && p.Successes.Value > 1 {
		w.Reject(p.Successes.Place, "write 1, or remove the line",
			"successThreshold must be 1 on a %s probe, not %d", p.Name, p.Successes.Value).Correct(p.Successes.Place, 1)
	}
	switch {
	case !p.Grace.Written:
	case p.Name == "readiness":
		w.Reject(p.Grace.Place, "remove it, or move it to the liveness probe",
			"a readiness probe never kills, so it cannot have terminationGracePeriodSeconds")
	case p.Grace.Value <= 0:
		w.Reject(p.Grace.Place, "write 1 or more", "a probe's terminationGracePeriodSeconds cannot be %d", p.Grace.Value)
	}
}

func validHook(w *manifest.Workload, h *manifest.Hook, version manifest.Version) {
	if h == nil {
		return
	}
	validAction(w, h.At, h.Action, "sleep, exec or httpGet")
	if h.Handler() != "sleep" {
		return
	}
	w.RejectNegative(h.Seconds)
	switch grace := w.Template.Grace; {
	case h.Seconds.Value == 0 && !version.Has(manifest.ZeroSleep):
		w.Reject(h.Seconds.Place, "write 1 or more, or remove the hook", "Kubernetes %s does not accept a sleep of 0", version)
	case h.Seconds.Value > grace.Value:
		w.Reject(h.Seconds.Place, fmt.Sprintf("raise terminationGracePeriodSeconds above %d plus the time to shut down", h.Seconds.Value),
			"a sleep of %ds is longer than the grace period of %ds", h.Seconds.Value, grace.Value).With(grace.Place)
	}
}

func validAction(w *manifest.Workload, at document.Place, a manifest.Action, choices string) {
	switch handler := a.Handler(); {
	case handler == "":
		w.Reject(at, "add one of "+choices, "%s has no handler", at.Key())
	case len(a.Handlers) > 1:
		w.Reject(a.Handlers[1], "keep one of them", "%s has both %s and %s", at.Key(), handler, a.Handlers[1].Key()).With(a.Handlers[0])
	case handler == "exec" && len(a.Command.Value) == 0:
		w.Reject(a.Command.Place, "add the command as a list of words", "exec has no command")
	case handler != "exec" && handler != "sleep":
		validPort(w, a.Port)
	}
}

func validPort(w *manifest.Workload, port document.Field[intstr.IntOrString]) {
	const anyPort = "write a number from 1 to 65535, or the name of a port of this container"
	name := port.Value.StrVal
	number, isNumber := document.WholeNumber(name, 32)
	switch {
	case !port.Written:
		w.Reject(port.Place, anyPort, "the handler has no port")
	case port.Value.Type == intstr.Int:
		if len(validation.IsValidPortNum(port.Value.IntValue())) > 0 {
			w.Reject(port.Place, anyPort, "port cannot be %d", port.Value.IntVal)
		}
	case isNumber:
		w.Reject(port.Place, "remove the quotes: "+name, "a quoted port is a name, and %q is not a valid one", name).Correct(port.Place, number)
	case len(validation.IsValidPortName(name)) > 0:
		w.Reject(port.Place, "a name has at most 15 lower-case letters, digits and hyphens", "%q is not a valid port name", name)
	}
}
