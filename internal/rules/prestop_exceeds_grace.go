package rules

import (
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var prestopExceedsGrace = Rule{
	ID: "prestop-exceeds-grace", Severity: result.Error, check: checkPrestopExceedsGrace,
	Doc: Doc{
		Summary: "The preStop sleep uses up the whole grace period.",
		Symptoms: []string{
			"Exit Code: 137 on every deploy, with no shutdown in the logs",
			"FailedPreStopHook",
		},
		Why: "The grace period starts at the deletion, not at SIGTERM. When it ends the hook is cut short, and the process " +
			"gets 2 s between SIGTERM and SIGKILL.",
		Fires: "A container's sleep is at least terminationGracePeriodSeconds.",
		Quiet: "The hook's length is unknown, or the API server rejects it anyway (invalid-field).",
		Fix:   "Raise the grace period above the sleep plus the shutdown time, or shorten the sleep.",
	},
}

func checkPrestopExceedsGrace(p *pass) {
	for w, c := range p.containers() {
		hook := kubelet.PreStopOf(c)
		grace := w.Template.Grace
		if !sleepsThroughGrace(w, c) || c.PreStop.Handler() == "sleep" && hook.Sleep > float64(grace.Value) {
			continue
		}
		stop := p.pod(w).StopOf(c, kubelet.Typical)
		f := p.report(&w.Object, hook.Place, "the preStop sleep of %s leaves it %s to shut down", subject(w, c), words.Seconds(stop.Sigkill-stop.Sigterm))
		setting(f, grace).note("the sleep counts against the grace period of %ds: SIGTERM comes at %s and SIGKILL at %s",
			grace.Value, words.Seconds(stop.Sigterm), words.Seconds(stop.Sigkill)).help("shorten the sleep")
		shutdown := w.App.Times(c).Shutdown
		if !shutdown.Written || shutdown.IsNever() {
			shutdown.Max = 25 // with the margin, the 30 s that it would have without a hook
		}
		if hook.Sleep < math.MaxInt32 {
			needed := graceFor(hook.Sleep, shutdown.Max)
			f.help("raise terminationGracePeriodSeconds to %d, or shorten the sleep", needed).fixGrace(w, needed)
		}
	}
}

func sleepsThroughGrace(w *cluster.Workload, c *manifest.Container) bool {
	sleep := kubelet.PreStopOf(c).Seconds()
	return sleep > 0 && sleep >= float64(w.Template.Grace.Value)
}
