package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var spreadCountsOldPods = Rule{
	ID: "spread-counts-old-pods", Severity: result.Note, check: checkSpreadCountsOldPods,
	Doc: Doc{
		Summary: "A rollout can end with the pods less spread than their constraint asks.",
		Symptoms: []string{
			"after a deploy, every replica is on one node or in one zone despite topologySpreadConstraints",
		},
		Why: "The constraint is checked only when a pod is placed, and counts old and new pods together. The old ones are then " +
			"deleted, and nothing moves the new ones.",
		Fires:   "A RollingUpdate Deployment of 2 or more replicas has a DoNotSchedule constraint that selects its own pods.",
		Quiet:   "The constraint has matchLabelKeys, or is ScheduleAnyway.",
		Fix:     "Count each revision apart.",
		Example: `matchLabelKeys: [pod-template-hash]`,
	},
}

func checkSpreadCountsOldPods(p *pass) {
	for w := range p.rollouts() {
		if !isRollingDeployment(w) || w.Count.Value < 2 {
			continue
		}
		i := slices.IndexFunc(w.Template.Spread, func(s manifest.Spread) bool {
			return len(s.MatchKeys) == 0 && s.MaxSkew < w.Count.Value && s.Selector.Matches(w.Template.Labels.Value)
		})
		if i < 0 {
			continue
		}
		key := w.Template.Spread[i].TopologyKey
		p.report(&w.Object, key.Place, "a rollout can leave the pods of %s unevenly spread over %s", name(&w.Object), key.Value).
			label(key.Place, "counts the old pods too").help("add matchLabelKeys: [pod-template-hash] to the constraint")
	}
}
