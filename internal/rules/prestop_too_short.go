package rules

import (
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
		Fires: "The container that takes a workload's requests has a hook that only sleeps, for under 5 s; or for under 15 s behind a " +
			"load balancer with IP targets or a network endpoint group. Behind the latter it is a note up to 60 s plus the " +
			"drain timeout of the Service's BackendConfig.",
		Quiet: "The targets are instances, or the hook does more than sleep. A long deregistration delay is no reason: it is " +
			"a ceiling, not a wait.",
		Fix: "Sleep 5 to 15 s; 30 s behind IP targets; or 60 s plus any drain timeout behind a network endpoint group. Raise " +
			"the grace period to match. On AWS, also turn on pod readiness gates.",
	},
}

const shortestBalancerSleep = 15

func checkPrestopTooShort(p *pass) {
	for w, c := range p.served() {
		hook := kubelet.PreStopOf(c)
		direct := w.Traffic.Direct
		switch {
		case !hook.OnlySleeps || hook.Missing != "" || p.fired(p.rule, &w.Object):
		case direct.Written && hook.Sleep < shortestBalancerSleep:
			f := p.report(&w.Object, hook.Place, "%s sleeps %s, and its load balancer keeps sending for longer", subject(w, c), words.Seconds(hook.Sleep)).
				label(direct.Place, "sends straight to the pods")
			p.adviseSleep(f, w, c)
			if !w.Traffic.ThroughNEG() {
				f.Help += "; also turn on pod readiness gates"
			}
		case w.Traffic.ThroughNEG() && hook.Sleep < float64(negSleep+w.Traffic.Draining):
			f := p.report(&w.Object, hook.Place, "%s sleeps %s, which is less than Google advises for a network endpoint group", subject(w, c), words.Seconds(hook.Sleep)).
				label(direct.Place, "sends straight to the pods").
				note("it allows %ds for an endpoint to leave, plus the drain timeout of %ds", negSleep, w.Traffic.Draining)
			f.Severity = result.Note
			p.adviseSleep(f, w, c)
		case hook.Sleep < shortestSleep:
			f := p.report(&w.Object, hook.Place, "%s sleeps only %s before SIGTERM, so requests can still be arriving", subject(w, c), words.Seconds(hook.Sleep))
			p.adviseSleep(f.traffic(w), w, c)
		}
	}
}
