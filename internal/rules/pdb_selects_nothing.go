package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var pdbSelectsNothing = Rule{
	ID: "pdb-selects-nothing", Severity: result.Warning, check: checkPdbSelectsNothing,
	Doc: Doc{
		Summary: "A budget protects no pod.",
		Symptoms: []string{
			"every replica was evicted at once despite a PodDisruptionBudget",
			"No matching pods found",
		},
		Why: "A budget matches the labels of the pod template, not those of the workload. One that matches nothing shows 0 " +
			"allowed disruptions, which looks strict, and neither protects nor blocks anything.",
		Fires: "A budget matches no pod template, and the input has a workload in its namespace.",
		Quiet: "The namespace has a custom resource that may own pods, the selector uses a label that a controller adds to " +
			"pods, or part of the input could not be read.",
		Fix: "Make the selector match the pod template's labels.",
	},
}

// addedLabels are put on pods by their controllers, so no template shows them.
var addedLabels = []string{
	"pod-template-hash", "controller-revision-hash", "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index",
	"job-name", "batch.kubernetes.io/job-name",
}

func checkPdbSelectsNothing(p *pass) {
	for b := range p.budgets() {
		if len(b.Selected) > 0 || b.OtherPods+b.DescribedPods() > 0 || b.Selector.SelectsAll() || p.Cluster.MayHaveUnseenPods(b.Namespace) || usesAddedLabel(b.Selector) {
			continue
		}
		nearest, differing := p.Cluster.NearestTo(b)
		if nearest == nil || len(differing) == 0 && !b.Selector.SelectsNone() { // it matches, in another environment
			continue
		}
		if b.HoldsPlaceholder(b.Selector.Path) || nearest.HoldsPlaceholder(nearest.Template.Labels.Path) {
			continue
		}
		f := p.report(&b.Object, b.Selector.Place, "budget %q selects no pod, so it protects nothing", b.Name).involves(nearest).
			label(nearest.Template.Labels.Place, "the nearest: the pods of %s", name(&nearest.Object)).
			help("use the selector of %s: %s", name(&nearest.Object), nearest.Selector)
		for _, difference := range differing {
			f.note("%s", difference)
		}
	}
}

func usesAddedLabel(selector manifest.Selector) bool {
	for _, requirement := range selector.Requirements() {
		if slices.Contains(addedLabels, requirement.Key()) {
			return true
		}
	}
	return false
}
