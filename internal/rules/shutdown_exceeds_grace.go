package rules

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var shutdownExceedsGrace = Rule{
	ID: "shutdown-exceeds-grace", Severity: result.Warning, check: checkShutdownExceedsGrace,
	Doc: Doc{
		Summary: "The application is killed before it has finished shutting down.",
		Symptoms: []string{
			"Exit Code: 137 after a deploy or a drain",
			"requests or jobs in flight are cut off after 30 seconds",
		},
		Why:   "The preStop hook and the shutdown share one grace period. When it ends, SIGKILL follows.",
		Fires: "The main container's sleep plus its declared shutdown time is above terminationGracePeriodSeconds.",
		Quiet: "No shutdown time is declared, or prestop-exceeds-grace covers it, or it fits in the 2 s that a process " +
			"always gets.",
		Fix:     "Set the grace period to the sleep plus the shutdown time plus a margin.",
		Example: `terminationGracePeriodSeconds: 45`,
	},
}

func checkShutdownExceedsGrace(p *pass) {
	for _, w := range p.Cluster.Workloads {
		c := w.App.Main
		grace := w.Template.Grace
		shutdown := w.App.Times(c).Shutdown
		if !shutdown.Declared() || shutdown.IsNever() && p.fired(&sigtermIgnored, &w.Object) || shutdown.Max < kubelet.LeastTimeToExit || sleepsThroughGrace(w, c) {
			continue
		}
		hook := kubelet.PreStopOf(c)
		if hook.Seconds()+shutdown.Max <= float64(grace.Value) {
			continue
		}
		stop := p.pod(w).StopOf(c, kubelet.Typical)
		need := "needs " + shutdown.String() + " to shut down"
		help := fmt.Sprintf("raise terminationGracePeriodSeconds to %d", graceFor(hook.Seconds(), shutdown.Max))
		if shutdown.IsNever() {
			need = "does not exit on SIGTERM"
			help = "make the application handle SIGTERM; under a shell, start it with exec"
		}
		f := p.report(&w.Object, grace.Place, "%s %s, and is killed %s after SIGTERM", subject(w, c), need, words.Seconds(stop.Sigkill-stop.Sigterm))
		setting(f, grace).label(shutdown.Place, "shutdown time %s", shutdown).help("%s", help)
		if !shutdown.IsNever() {
			f.fixGrace(w, graceFor(hook.Seconds(), shutdown.Max))
		}
		if hook.Seconds() > 0 {
			f.label(hook.Place, "sleeps %s first", words.Seconds(hook.Sleep))
		}
	}
}
