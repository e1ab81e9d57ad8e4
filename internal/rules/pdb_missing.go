package rules

import (
	"github.com/rollcast/rollcast/result"
)

var pdbMissing = Rule{
	ID: "pdb-missing", Severity: result.Note, check: checkPdbMissing,
	Doc: Doc{
		Summary: "Nothing stops a drain from evicting every replica at once.",
		Symptoms: []string{
			"all replicas go down together during a node upgrade",
			"etcdserver: no leader, or a lost quorum, during a node upgrade",
		},
		Why: "A drain evicts all of a node's pods together and does not wait for their replacements; only a budget makes " +
			"it wait. Replicas that share a node, or a batch of nodes, go at the same moment.",
		Fires: "A Deployment or StatefulSet with 2 or more replicas is served by a Service in the input, and no budget " +
			"selects it. It is a warning, served or not, for a StatefulSet of 3 or more that keeps a quorum: by its image, such " +
			"as etcd, ZooKeeper or CockroachDB, or by arguments that list voters or start Raft, Galera or a MongoDB replica set.",
		Quiet: "It has 1 replica, it keeps no quorum and no Service sends it requests, or pdb-selects-nothing fired in its namespace.",
		Fix:   "Add a budget that lets one pod go at a time.",
		Example: `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: web}}`,
	},
}

func checkPdbMissing(p *pass) {
	if p.Cluster.Options.Live.Omits("PodDisruptionBudget") {
		return
	}
	mistaken := map[string]bool{}
	for _, b := range p.Cluster.Budgets {
		if p.fired(&pdbSelectsNothing, &b.Object) {
			mistaken[b.Namespace] = true
		}
	}
	for _, w := range p.Cluster.Workloads {
		explained := mistaken[w.Namespace] || mistaken[""] || w.Namespace == "" && len(mistaken) > 0
		if !w.Scales() || len(w.Budgets) > 0 || explained {
			continue
		}
		switch sign := quorumSign(w); {
		case sign != nil:
			majority := w.Count.Value/2 + 1
			f := p.report(&w.Object, w.At, "%s has no budget, so a drain or upgrade can cost it its quorum", name(&w.Object)).
				count(w).label(sign.Place, "keeps a quorum").
				note("it needs %d of its %d members, and nothing stops %d from being evicted together", majority, w.Count.Value, w.Count.Value-majority+1).
				help("add a PodDisruptionBudget with maxUnavailable: 1 that selects %s", w.Selector)
			f.Severity = result.Warning
		case w.Count.Value >= 2 && w.Traffic.Service != nil:
			p.report(&w.Object, w.At, "%s has no budget, so a drain or upgrade can evict all %d pods at once", name(&w.Object), w.Count.Value).
				count(w).traffic(w).help("add a PodDisruptionBudget with maxUnavailable: 1 that selects %s", w.Selector)
		}
	}
}
