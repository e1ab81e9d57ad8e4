package rules

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var startupAllowanceOversized = Rule{
	ID: "startup-allowance-oversized", Severity: result.Note, check: checkStartupAllowanceOversized,
	Doc: Doc{
		Summary: "A broken start is noticed far later than it could be.",
		Symptoms: []string{
			"kubectl rollout status hangs for 10 minutes before \"exceeded its progress deadline\"",
		},
		Why: "An allowance far above the real start time hides a slow dependency, and keeps a pipeline waiting on a " +
			"release that will never come up.",
		Fires: "A start time is declared, and the startup probe allows 120 s or more and over 20 times that; or a " +
			"Deployment's pods are ready in under 60 s and its progress deadline is 600 s or more.",
		Quiet: "No start time is declared, or the deadline is under 600 s.",
		Fix:   "Size the startup probe to the real worst case, and set progressDeadlineSeconds to 300.",
	},
}

const (
	largeBudget, oversizedFactor = 120, 20
	quickStart, longDeadline     = 60, 600
	advisedDeadline              = 300
)

func checkStartupAllowanceOversized(p *pass) {
	for w, c := range p.containers() {
		startup := w.App.Times(c).Startup
		if !startup.Written || c.Startup == nil {
			continue
		}
		if _, late := kubelet.KillWindow(c.Startup); late >= largeBudget && late > oversizedFactor*startup.Max {
			p.report(&w.Object, c.Startup.At, "%s starts in %s, and its startup probe allows %s", subject(w, c), startup, words.Seconds(late)).
				killWindow(c.Startup).label(startup.Place, "start time %s", startup).
				help("lower failureThreshold to about %d, unless a start can really take that long", failuresFor(max(2*startup.Max, 20), c.Startup.Period.Value))
		}
	}
	for w := range p.rollouts() {
		startup := w.App.Times(w.App.Main).Startup
		if !w.Descriptor().HasDeadline || !startup.Declared() || w.Deadline.Value < longDeadline || w.MinReady.Value >= advisedDeadline {
			continue
		}
		if ready := p.pod(w).ReadyTime(); ready < quickStart {
			f := p.report(&w.Object, w.Deadline.Place, "pods of %s are ready in %s, yet a stuck rollout is reported only after %s",
				name(&w.Object), words.Seconds(ready), words.Seconds(float64(w.Deadline.Value)))
			setting(f, w.Deadline).label(startup.Place, "start time %s", startup).help("set progressDeadlineSeconds: %d", advisedDeadline).
				fixDeadline(w, advisedDeadline, "a slow image pull, or a wait for a new node, fails a rollout sooner")
		}
	}
}
