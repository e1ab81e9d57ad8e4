package rules

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/result"
)

var prestopStopsEarly = Rule{
	ID: "prestop-stops-early", Severity: result.Warning, check: checkPrestopStopsEarly,
	Doc: Doc{
		Summary: "The preStop hook tells the process to stop, and returns without waiting for it.",
		Symptoms: []string{
			"502 or \"upstream prematurely closed connection\" during deploys, though preStop runs nginx -s quit",
		},
		Why: "Such a command only sends a signal. The process closes its port while requests still arrive, and as the hook has " +
			"returned, SIGTERM follows at once and cuts off those in flight.",
		Fires: "A served container's hook ends with nginx -s quit or stop, kill, pkill, killall or graceful-stop, after under 5 s of sleep.",
		Quiet: "A sleep or a loop follows the signal.",
		Fix:   "Sleep until requests stop arriving, then signal, then wait for the process to exit.",
		Example: `preStop:
  exec:
    command: [sh, -c, "sleep 10; nginx -s quit; while [ -e /run/nginx.pid ]; do sleep 1; done"]`,
	},
}

func checkPrestopStopsEarly(p *pass) {
	for w, c := range p.served() {
		hook := kubelet.PreStopOf(c)
		if !hook.EndsWithSignal || hook.Missing != "" || hook.Sleep >= shortestSleep || p.fired(p.rule, &w.Object) {
			continue
		}
		f := p.report(&w.Object, hook.Place, "the preStop hook of %s stops it while requests are still arriving, and does not wait for those in flight", subject(w, c)).
			label(hook.Place, "only sends a signal").traffic(w).
			help("sleep %ds first, and after the signal wait until the process has gone", p.pod(w).SleepAdvised(&w.Traffic, c)).
			needs("a command in this image that tells when the process has gone")
		p.noteLoss(f, w)
	}
}
