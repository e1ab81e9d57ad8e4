package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// The topics of fixes that are best shipped apart.
const (
	Probes   = "probes"
	Strategy = "strategy"
)

// Fix is the edits that clear a finding, all in one object. It has none if the finding has no fix.
type Fix struct {
	Edits []manifest.Edit
	Topic string
	// About are the objects whose figures may change.
	About []*manifest.Object
}

func (f *finding) fix(topic, summary, tradeOff string, edits ...manifest.Edit) *finding {
	f.Fix = &result.Remedy{Summary: summary, TradeOff: tradeOff}
	f.edits = edits
	f.topic = topic
	return f
}

// needs says what must be known before there can be a fix.
func (f *finding) needs(what string) *finding {
	f.Needs = what
	return f
}

// fixStartup gives a container time for its declared start.
func (f *finding) fixStartup(w *cluster.Workload, c *manifest.Container, startup float64) {
	const tradeOff = "a start that hangs is restarted later"
	switch {
	case startup > math.MaxInt32:
		return
	case c.Startup != nil:
		failures := failuresFor(startup, c.Startup.Period.Value)
		f.fix(Probes, fmt.Sprintf("raise the startup probe's failureThreshold to %d", failures), tradeOff, w.Set(c.Startup.Failures.Place, failures))
		return
	case len(c.Liveness.Handlers) != 1:
		return
	}
	handler := c.Liveness.Handlers[0]
	failures := failuresFor(startup, startupPeriod)
	probe := manifest.Mapping{handler.Key(), manifest.CopyOf(handler.Path), "periodSeconds", startupPeriod, "failureThreshold", failures}
	if timeout := c.Liveness.Timeout; timeout.Value > 1 {
		probe = append(probe, "timeoutSeconds", min(timeout.Value, startupPeriod))
	}
	f.fix(Probes, "add a startup probe with the liveness check", tradeOff, w.Set(c.At.Child("startupProbe"), probe))
}

func (f *finding) fixGrace(w *cluster.Workload, grace int) {
	f.fix("", fmt.Sprintf("raise terminationGracePeriodSeconds to %d", grace), "a pod that hangs holds a drain for that long", w.Set(w.Template.Grace.Place, grace))
}

// setLimits writes whichever of the two limits differs.
func setLimits(w *cluster.Workload, surge, unavailable int) []manifest.Edit {
	edits := []manifest.Edit{w.Set(w.MaxSurge.Place, surge), w.Set(w.MaxUnavailable.Place, unavailable)}
	return slices.DeleteFunc(edits, func(e manifest.Edit) bool {
		now := w.MaxSurge
		if e.Path == w.MaxUnavailable.Path {
			now = w.MaxUnavailable
		}
		return now.Value == manifest.Count{Number: e.Value.(int)}
	})
}

func (f *finding) fixInPlace(w *cluster.Workload) *finding {
	tradeOff := "one pod fewer serves during a rollout"
	if w.Count.Value == 1 || w.Descriptor().OnEachNode {
		tradeOff = "there is a gap while each pod is replaced"
	}
	return f.fix(Strategy, "roll in place, with maxSurge 0 and maxUnavailable 1", tradeOff, setLimits(w, 0, 1)...)
}

func (f *finding) fixDeadline(w *cluster.Workload, seconds int, tradeOff string) {
	f.fix("", fmt.Sprintf("set progressDeadlineSeconds to %d", seconds), tradeOff, w.Set(w.Deadline.Place, seconds))
}
