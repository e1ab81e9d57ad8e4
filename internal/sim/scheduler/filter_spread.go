package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

var tooSkewed = &Cause{Phrase: "ruled out by its topology spread over %s"}

// podTopologySpread models the PodTopologySpread plugin. An assumed node meets a constraint on a label that it lacks.
func podTopologySpread(pod *engine.Pod, node *engine.Node) Refusal {
	for i, spread := range pod.Template.Spread {
		domain, labelled := spread.Term.DomainOf(node)
		allowed := node.Assumed
		if labelled {
			allowed = skewWith(pod, spread, domain) <= spread.MaxSkew()
		}
		if !allowed {
			return Refusal{Cause: tooSkewed, Detail: spread.Term.TopologyKey, Field: &pod.Template.App.Spread[i].TopologyKey.Place}
		}
	}
	return fits
}

// skewWith is a domain's skew once the pod is in it.
func skewWith(pod *engine.Pod, spread *engine.Spread, domain engine.Domain) int {
	count := spread.Pods.Of(domain)
	if slices.Contains(pod.Template.MatchedBy, spread.Term) {
		count++
	}
	return count - spread.Least()
}
