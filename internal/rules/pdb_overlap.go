package rules

import (
	"github.com/rollcast/rollcast/result"
)

var pdbOverlap = Rule{
	ID: "pdb-overlap", Severity: result.Error, check: checkPdbOverlap,
	Doc: Doc{
		Summary: "Two budgets select one pod, so it can never be evicted.",
		Symptoms: []string{
			"This pod has more than one PodDisruptionBudget, which the eviction subresource does not support",
		},
		Why:   "The eviction API refuses such a pod outright, however generous the budgets are.",
		Fires: "Two or more budgets select the pods of one Deployment, StatefulSet or Job.",
		Quiet: "The selectors are disjoint, or the budgets are in different namespaces.",
		Fix:   "Keep one budget for each pod. The second often comes from a chart that has its own.",
	},
}

func checkPdbOverlap(p *pass) {
	for _, w := range p.Cluster.Workloads {
		first, second := p.Cluster.Overlapping(w)
		if first == nil || w.Count.Value == 0 || !w.Scales() && !w.IsBatch() {
			continue
		}
		f := p.report(&second.Object, second.Selector.Place, "budgets %q and %q both select %s, so its pods can never be evicted", first.Name, second.Name, name(&w.Object)).
			label(first.Selector.Place, "selects them too").label(w.Template.Labels.Place, "the pods' labels").involves(w).
			help("delete one of the budgets, or narrow its selector")
		for _, b := range w.Budgets {
			f.about = append(f.about, &b.Object)
			p.firedFor[&b.Object] = true
		}
	}
}
