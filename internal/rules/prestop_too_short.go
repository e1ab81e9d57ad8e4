package rules

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var prestopTooShort = Rule{
	ID: "prestop-too-short", Severity: result.Warning, check: checkPrestopTooShort,
	Doc: Doc{
		Summary: "The preStop sleep ends before requests stop arriving.",
		Symptoms: []string{
			"502 or 504 from the ALB, NLB or GKE load balancer during a deploy",
		},
		Why: "The sleep must outlast the time that new requests keep coming. A cloud load balancer that sends straight to " +
			"pods learns of a deletion through the cloud's API, which takes far longer than kube-proxy does.",
		Fires: "The container that takes a workload's requests has a hook that only sleeps, and ends before its path stops sending, or " +
			"before its longest request can finish. It is a note from 15 s on, and for a sleep that covers the path but is under 5 s.",
		Quiet: "The hook does more than sleep, or rollcast/accepting makes up the rest. A long deregistration delay is no reason: it is " +
			"a ceiling, not a wait.",
		Fix: "Sleep for the path's longest lag and 5 s more, and at least 10 s: 30 s behind an ALB with IP targets, or 60 s plus any " +
			"drain timeout behind a network endpoint group. Raise the grace period to match.",
	},
}

const shortestBalancerSleep = 15

func checkPrestopTooShort(p *pass) {
	for w, c := range p.served() {
		hook := kubelet.PreStopOf(c)
		pod := p.pod(w)
		if !hook.OnlySleeps || hook.Missing != "" || p.fired(p.rule, &w.Object) || pod.DelaysItself(c) {
			continue
		}
		t := &w.Traffic
		leave := t.Lags().Leave
		// covered is until when after the deletion it answers what it is sent.
		covered := hook.Sleep + leave.Max - pod.SleepNeeded(t, c)
		isDeclared := w.App.Times(c).Accepting.Written
		if covered >= leave.Max && (isDeclared || covered >= shortestSleep) {
			continue
		}
		f := p.report(&w.Object, hook.Place, "%s sleeps %s before SIGTERM, and gets requests through %s for up to %s",
			subject(w, c), words.Seconds(hook.Sleep), t.Path.Through, words.Seconds(leave.Max))
		if t.Direct.Written {
			f.label(t.Direct.Place, "sends straight to the pods")
		} else {
			f.traffic(w)
		}
		if longest := w.App.Times(c).LongestRequest; covered < hook.Sleep {
			f.label(longest.Place, "the last of them takes %s more", longest)
			f.Message += ", which then take longer than it stays"
		}
		switch {
		case covered >= leave.Max:
			f.Message = fmt.Sprintf("%s sleeps only %s before SIGTERM, which leaves no margin for a busy cluster", subject(w, c), words.Seconds(hook.Sleep))
			f.Severity = result.Note
		case covered >= shortestBalancerSleep:
			f.note("that time is the longest that its documents or users give").Severity = result.Note
		}
		p.noteLoss(f, w)
		p.adviseSleep(f, w, c)
	}
}
