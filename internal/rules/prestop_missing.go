package rules

import (
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var prestopMissing = Rule{
	ID: "prestop-missing", Severity: result.Note, check: checkPrestopMissing,
	Doc: Doc{
		Summary: "Requests still arrive when the application is told to stop.",
		Symptoms: []string{
			"a few 502 or \"connection reset by peer\" errors during every deploy or drain",
		},
		Why: "SIGTERM and the removal of the pod's endpoint start together, and proxies take a second or more to catch up. " +
			"An application that stops listening on SIGTERM drops what arrives meanwhile. One that keeps serving for a " +
			"few seconds is safe without a hook.",
		Fires: "The container that declares a Service's target port, or else the main one, has no preStop hook. It is a warning when the workload is exposed outside " +
			"the cluster, its Service has ClientIP affinity, or it is declared to stop accepting too soon or to exit within 5 s, unless its only pod stops before the next starts.",
		Quiet: "There is any preStop hook, rollcast/accepting outlasts the requests, or the command, args or env mention shutdown-delay, shutdown_delay or lameduck.",
		Fix: "Sleep 5 to 15 s in preStop, and keep the grace period above that plus the shutdown time. The sleep action " +
			"needs Kubernetes 1.30.",
		Example: `lifecycle:
  preStop:
    sleep: {seconds: 10}`,
	},
}

// shortestSleep is the least time in which a cluster's own proxies stop sending to a pod.
const shortestSleep = 5

func checkPrestopMissing(p *pass) {
	for w, c := range p.served() {
		if c.PreStop != nil || p.fired(p.rule, &w.Object) || p.pod(w).DelaysItself(c) || p.pod(w).SleepNeeded(&w.Traffic, c) == 0 {
			continue
		}
		f := p.report(&w.Object, c.At, "%s gets SIGTERM while requests are still arriving", subject(w, c)).traffic(w)
		p.noteLoss(f, w)
		if accepting := w.App.Times(c).Accepting; accepting.Written {
			f.label(accepting.Place, "it accepts them for %s after that", accepting).Severity = result.Warning
		} else {
			f.note("this is harmless if it goes on accepting for %s; say so with rollcast/accepting", words.Seconds(w.Traffic.Lags().Leave.Max))
		}
		if s := w.Traffic.Service; s != nil && s.Affinity.Value == "ClientIP" {
			f.label(s.Affinity.Place, "all of a client's requests go to one pod").Severity = result.Warning
		}
		p.adviseSleep(f, w, c)
		if shutdown := w.App.Times(c).Shutdown; shutdown.Written && shutdown.Max < shortestSleep {
			f.label(shutdown.Place, "it exits %s after SIGTERM", shutdown).Severity = result.Warning
		}
		if w.Traffic.Exposed {
			f.note("the requests come from outside the cluster").Severity = result.Warning
		}
		if hasGapAnyway(p.Restarts[w]) {
			f.note("its only pod stops before the next starts, so a sleep would not close the gap").Severity = result.Note
		}
	}
}
