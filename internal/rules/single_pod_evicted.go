package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/result"
)

var singlePodEvicted = Rule{
	ID: "single-pod-evicted", Severity: result.Note, check: checkSinglePodEvicted,
	Doc: Doc{
		Summary: "A node autoscaler may evict the only pod at any time.",
		Symptoms: []string{
			"503 for half a minute with no deploy running",
			"Evicted pod: Underutilized, or \"deleting pod for node scale down\"",
		},
		Why: "An eviction has no surge: the replacement is created only once the pod is deleted. A node autoscaler evicts whenever " +
			"it can save a node, and not in a maintenance window.",
		Fires: "A served workload has 1 replica, and the input shows Karpenter or the cluster autoscaler. It is a warning if the " +
			"requests come from outside the cluster.",
		Quiet: "The pod has that autoscaler's opt-out, every NodePool consolidates only empty nodes, or a budget allows no eviction.",
		Fix:   "Run two replicas under a budget, or opt out.",
		Example: `annotations:                     # on the pod template; for Karpenter, karpenter.sh/do-not-disrupt: "true"
  cluster-autoscaler.kubernetes.io/safe-to-evict: "false"`,
	},
}

func checkSinglePodEvicted(p *pass) {
	holds := func(b *cluster.Budget) bool { return b.AtRest().Allowed == 0 }
	for _, w := range p.Cluster.Workloads {
		if !w.Scales() || w.Count.Value != 1 || w.Traffic.Service == nil || w.Traffic.Others > 0 || slices.ContainsFunc(w.Budgets, holds) {
			continue
		}
		evictor := p.Cluster.EvictorOf(w)
		if evictor == nil {
			continue
		}
		f := p.report(&w.Object, w.Count.Place, "%s goes down whenever %s evicts its only pod", name(&w.Object), evictor.Name).
			count(w).traffic(w).help("run 2 replicas under a budget, or annotate its pods with %s", evictor.OptOut()).
			needs("to know whether two copies can run together")
		if w.Traffic.Exposed {
			f.Severity = result.Warning
		}
	}
}
