package rules

import "github.com/rollcast/rollcast/result"

var volumePinsPod = Rule{
	ID: "volume-pins-pod", Severity: result.Note, check: checkVolumePinsPod,
	Doc: Doc{
		Summary: "A volume lives on one node, so its pod cannot move.",
		Symptoms: []string{
			"1 node(s) had volume node affinity conflict",
			"a pod stays Pending after its node was drained or replaced",
		},
		Why: "A local volume is a folder or a disk of the node where it was first used. An evicted pod can only come back " +
			"there, so it is Pending while that node is cordoned, and for ever once it is replaced. A budget then blocks the next drain.",
		Fires: "A claim or claim template is node-local: by its class's provisioner, by the class names local-path and local-storage, or " +
			"by its volume's hostname affinity. It is a warning with 2 or more replicas, or a budget.",
		Quiet: "It is a DaemonSet, the pod is pinned to a node anyway, or the cluster has one node.",
		Fix:   "Use network storage. If the application rebuilds a member's data, delete the claim along with each node.",
	},
}

func checkVolumePinsPod(p *pass) {
	if len(p.Cluster.Set.Nodes) == 1 {
		return
	}
	for _, w := range p.Cluster.Workloads {
		if !w.Scales() || w.Count.Value == 0 || w.Template.PinnedToOneNode() {
			continue
		}
		at, isLocal := p.Cluster.LocalVolumeOf(w)
		if !isLocal {
			continue
		}
		f := p.report(&w.Object, at, "a pod of %s cannot leave its node, so a drain leaves it Pending", name(&w.Object)).
			label(at, "a volume on one node").count(w).
			help("use network storage, or delete the claim along with each node if the data can be rebuilt")
		if w.Count.Value > 1 || len(w.Budgets) > 0 {
			f.Severity = result.Warning
		}
	}
}
