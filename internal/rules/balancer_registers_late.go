package rules

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/result"
)

var balancerRegistersLate = Rule{
	ID: "balancer-registers-late", Severity: result.Warning, check: checkBalancerRegistersLate,
	Doc: Doc{
		Summary: "Old pods go before the load balancer sends to the new ones.",
		Symptoms: []string{
			"502 or 503 from the ALB during a deploy, with every target initial or draining",
		},
		Why: "A pod is Ready as soon as its own probe passes, and the rollout removes an old pod for it. The load balancer has yet " +
			"to register the new one and check its health, so a fast rollout can leave it no target.",
		Fires: "An AWS load balancer has IP targets, and the pods have no readiness gate. It is a note if the Namespace is not in the input.",
		Quiet: "The Namespace has the label that injects gates, the Pods have one, or minReadySeconds is 30 or more. GKE adds its own gate.",
		Fix:   "Turn on pod readiness gates. They are given only to pods that are created afterwards.",
		Example: `kind: Namespace
metadata:
  labels: {elbv2.k8s.aws/pod-readiness-gate-inject: enabled}`,
	},
}

func checkBalancerRegistersLate(p *pass) {
	const usualJoin = 30
	for w := range p.rollouts() {
		t := &w.Traffic
		if !t.ThroughAWS() || t.IsGated || w.MinReady.Value >= usualJoin {
			continue
		}
		f := p.report(&w.Object, t.Direct.Place, "a rollout of %s does not wait for %s to take its new pods", name(&w.Object), t.Path.Through).
			label(t.Direct.Place, "sends straight to the pods").
			help("turn on readiness gates: label the Namespace %s=enabled", cluster.GateLabel)
		if namespace := p.Cluster.NamespaceOf(&w.Object); namespace != nil {
			f.label(namespace.At, "injects no readiness gate")
		} else {
			f.note("the Namespace is not in the input, and may have that label").Severity = result.Note
		}
	}
}
