package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

var (
	ownAffinity        = &Cause{Phrase: "ruled out by its pod affinity on %s"}
	ownAntiAffinity    = &Cause{Phrase: "ruled out by its pod anti-affinity on %s"}
	othersAntiAffinity = &Cause{Phrase: "ruled out by another pod's anti-affinity on %s"}
)

// interPodAffinity models the InterPodAffinity plugin.
func interPodAffinity(pod *engine.Pod, node *engine.Node) Refusal {
	template := pod.Template
	for i, term := range template.Affinity {
		if !meetsAffinity(template, term, node) {
			return Refusal{Cause: ownAffinity, Detail: term.TopologyKey, Field: &template.App.Affinity[i].TopologyKey.Place}
		}
	}
	for i, term := range template.AntiAffinity {
		if domain, labelled := term.DomainOf(node); labelled && term.Placed.Of(domain) > 0 {
			return Refusal{Cause: ownAntiAffinity, Detail: term.TopologyKey, Field: &template.App.AntiAffinity[i].TopologyKey.Place}
		}
	}
	for _, term := range template.MatchedBy {
		if domain, labelled := term.DomainOf(node); labelled && term.Repelling.Of(domain) > 0 {
			return Refusal{Cause: othersAntiAffinity, Detail: term.TopologyKey, Field: &term.Selector.Place}
		}
	}
	return fits
}

func meetsAffinity(template *engine.PodTemplate, term *engine.Term, node *engine.Node) bool {
	domain, labelled := term.DomainOf(node)
	if !labelled {
		return node.Assumed // its labels are not known
	}
	return term.Placed.Of(domain) > 0 || isFirstOf(term, template)
}

// isFirstOf reports whether a pod would be the first of some that want to be together, and so may go anywhere.
func isFirstOf(term *engine.Term, template *engine.PodTemplate) bool {
	return term.Placed.Len() == 0 && slices.Contains(template.MatchedBy, term)
}
