package rules

import (
	"fmt"
	"math"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var probeReactsLate = Rule{
	ID: "probe-reacts-late", Severity: result.Note, check: checkProbeReactsLate,
	Doc: Doc{
		Summary: "A probe takes minutes to notice a failure.",
		Symptoms: []string{
			"a hung pod stays Running and Ready for minutes",
		},
		Why: "A long liveness delay or threshold buys time to start, but is paid for again on every hang. Checks never " +
			"overlap, so when the timeout is above the period each hung check costs the whole timeout. Readiness never " +
			"kills, so a slow start needs no large threshold there.",
		Fires: "There is no startup probe and liveness has a delay of 60 s or more, or more than 3 failures that span 120 s " +
			"or more; or a probe's timeout is above its period; or a served workload's readiness failures span 120 s or " +
			"more.",
		Quiet: "The large threshold is on the startup probe, or the timeout equals the period.",
		Fix: "Move the allowance to a startup probe and bring liveness back to about 30 s. Keep the timeout below the " +
			"period. A terminationGracePeriodSeconds on the probe spares a hung process a long grace period.",
	},
}

const (
	longDelay    = 60
	longReaction = 120
)

func checkProbeReactsLate(p *pass) {
	span := func(probe *manifest.Probe) float64 {
		return float64(probe.Failures.Value) * float64(probe.Period.Value)
	}
	for w, c := range p.containers() {
		if probe := c.Liveness; probe != nil && c.Startup == nil && !kubelet.Errors(c, probe) {
			_, allowance := kubelet.KillWindow(probe)
			help := fmt.Sprintf("move the allowance to a startupProbe (periodSeconds: %d, failureThreshold: %.0f), and return liveness to its defaults",
				startupPeriod, math.Ceil(allowance/startupPeriod))
			if hung := kubelet.WedgedKilledAfter(c); probe.Failures.Value > 3 && span(probe) >= longReaction {
				f := p.report(&w.Object, probe.Failures.Place, "%s can hang for %s before it is restarted", subject(w, c), words.Between(hung.Min, hung.Max))
				setting(f, probe.Period).help("%s", help)
			} else if probe.Delay.Value >= longDelay {
				p.report(&w.Object, probe.Delay.Place, "a hang of %s goes unnoticed for the first %ds", subject(w, c), probe.Delay.Value).help("%s", help)
			}
		}
		for _, probe := range c.Probes() {
			if probe.Timeout.Value > probe.Period.Value {
				f := p.report(&w.Object, probe.Timeout.Place, "each hung %s check of %s takes %ds, not the period of %ds",
					probe.Name, subject(w, c), probe.Timeout.Value, probe.Period.Value)
				setting(f, probe.Period).note("checks run one after another and never overlap").
					help("lower timeoutSeconds to %d or less, or raise periodSeconds to %d", probe.Period.Value, probe.Timeout.Value)
			}
		}
		if unready := kubelet.UnreadyAfter(c); unready != nil && w.Traffic.Served && span(c.Readiness) >= longReaction {
			f := p.report(&w.Object, c.Readiness.Failures.Place, "%s keeps its traffic for %s after it fails", subject(w, c), words.Between(unready.Min, unready.Max))
			setting(setting(f, c.Readiness.Failures), c.Readiness.Period).traffic(w).
				help("use failureThreshold: 3 and periodSeconds: %d; readiness never kills, so a slow start needs no more", min(c.Readiness.Period.Value, 10))
		}
	}
}
