package rules

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var livenessKillsStartup = Rule{
	ID: "liveness-kills-startup", Severity: result.Error, check: checkLivenessKillsStartup,
	Doc: Doc{
		Summary: "A probe kills the container before it can finish starting.",
		Symptoms: []string{
			"CrashLoopBackOff with clean logs, every attempt dying at the same age",
			"Container app failed liveness probe, will be restarted",
			"Last State: Terminated, Exit Code: 137",
		},
		Why: "A liveness probe does not wait for the application to start. With default timings it kills at 20 to 31 s, " +
			"and the next attempt gets no longer. A startup probe holds liveness off, but has a budget of its own.",
		Fires: "The declared start time is at or above the latest kill of the startup probe, or of the liveness probe where " +
			"there is no startup probe. Where that probe's check differs from readiness's, rollcast/alive-after counts in its place.",
		Quiet: "The start time is unknown or only measured, or a startup probe covers it, however short liveness is.",
		Fix: "Add a startup probe, or widen it, sized to the slowest real start. Do not raise the liveness delay or " +
			"threshold: that also slows the reaction to a real hang. Ship it apart from changes to the strategy.",
		Example: `startupProbe:
  httpGet: {path: /live, port: 8080}
  periodSeconds: 5
  failureThreshold: 15  # at least 70 s`,
	},
}

func checkLivenessKillsStartup(p *pass) {
	for w, c := range p.containers() {
		guard := kubelet.Guard(c)
		startup := p.pod(w).PassesAfter(c, guard)
		if guard == nil || !startup.Declared() {
			continue
		}
		early, late := kubelet.KillWindow(guard)
		if startup.Max < late {
			continue
		}
		need := "needs " + startup.String() + " to start"
		if startup.IsNever() {
			need = "never gets healthy"
		}
		f := p.report(&w.Object, guard.At, "%s %s, and its %s probe kills it at %s", subject(w, c), need, guard.Name, words.Between(early, late)).
			killWindow(guard).label(startup.Place, "start time %s", startup).help("%s", startupAdvice(c, startup.Max))
		f.mayBeAliveSooner(w, c, guard).fixStartup(w, c, startup.Max)
	}
}

// mayBeAliveSooner names the annotation for a probe that need not wait for the whole start.
func (f *finding) mayBeAliveSooner(w *cluster.Workload, c *manifest.Container, guard *manifest.Probe) *finding {
	times := w.App.Times(c)
	if c.Readiness == nil || c.Readiness.At.Unknown || !kubelet.ChecksOnlyLife(c, guard) || times.AliveAfter.Written || times.Startup.IsNever() {
		return f
	}
	return f.note("its check differs from readiness's; if that passes sooner, say when with rollcast/alive-after")
}
