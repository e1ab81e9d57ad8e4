package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var pdbUnneeded = Rule{
	ID: "pdb-unneeded", Severity: result.Note, check: checkPdbUnneeded,
	Doc: Doc{
		Summary: "A budget slows drains for work that can simply be retried.",
		Symptoms: []string{
			"a node upgrade waits on workers or batch pods",
		},
		Why: "Every budget makes a drain wait for replacements, one batch at a time. That is worth it only where an " +
			"interruption is visible.",
		Fires: "A budget selects only Job or CronJob pods, or Deployments that declare no port and that no Service selects.",
		Quiet: "It selects a served workload or a StatefulSet, or pdb-blocks-drain fired.",
		Fix:   "Remove it, unless an interruption is visible to users.",
	},
}

func checkPdbUnneeded(p *pass) {
	for b, workloads := range p.budgets() {
		if len(workloads) == 0 || b.OtherPods > 0 || slices.ContainsFunc(workloads, takesRequests) || p.fired(&pdbBlocksDrain, &b.Object) {
			continue
		}
		p.report(&b.Object, b.Selector.Place, "budget %q slows drains for %s, which no request waits on", b.Name, names(workloads)).
			label(workloads[0].At, "has no Service").involves(workloads...).help("remove the budget, unless an interruption is visible to users")
	}
}

func takesRequests(w *cluster.Workload) bool {
	hasPorts := func(c *manifest.Container) bool { return len(c.Ports) > 0 }
	return !w.IsBatch() && (!w.RolledBy(manifest.DeploymentController) && w.Argo == nil || len(w.Services) > 0 || slices.ContainsFunc(w.Template.Containers, hasPorts))
}
