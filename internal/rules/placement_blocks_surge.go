package rules

import (
	"cmp"
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var placementBlocksSurge = Rule{
	ID: "placement-blocks-surge", Severity: result.Warning, check: checkPlacementBlocksSurge,
	Doc: Doc{
		Summary: "A rollout needs a spare node for its extra pod.",
		Symptoms: []string{
			"0/3 nodes are available: 3 node(s) didn't match pod anti-affinity rules",
			"node(s) didn't have free ports for the requested pod ports",
		},
		Why: "When no pod may be unavailable, the first step is an extra pod. Anti-affinity or a host port keeps it off " +
			"every node that has an old one, so with no spare node it stays Pending and nothing moves.",
		Fires: "A RollingUpdate Deployment whose maxUnavailable comes to 0 has required anti-affinity to itself or a host " +
			"port; or a DaemonSet with maxSurge has a host port.",
		Quiet: "A pod may be unavailable; the anti-affinity is only preferred, or has pod-template-hash in matchLabelKeys; " +
			"or the nodes given have one to spare.",
		Fix: "Roll in place, or make the anti-affinity preferred.",
		Example: `strategy:
  rollingUpdate: {maxSurge: 0, maxUnavailable: 1}`,
	},
}

func checkPlacementBlocksSurge(p *pass) {
	const inPlace = "roll in place with maxSurge: 0 and maxUnavailable: 1"
	for w, restart := range p.rollouts() {
		ports := w.Template.HostPorts()
		term := w.SelfAntiAffinity()
		switch {
		case w.Descriptor().OnEachNode && restart.MaxSurge > 0 && len(ports) > 0:
			p.report(&w.Object, w.MaxSurge.Place, "%s cannot surge: the old pod on each node holds port %d", name(&w.Object), ports[0].Host.Value).
				label(ports[0].Host.Place, "held on the node").help(inPlace).fixInPlace(w)
		case !isRollingDeployment(w) || restart.MaxUnavailable > 0:
		case term != nil && !p.hasSpare(w, term.TopologyKey.Value):
			unit := "node"
			if key := term.TopologyKey.Value; key != manifest.HostnameLabel {
				unit = path.Base(key)
			}
			p.report(&w.Object, term.TopologyKey.Place, "%s needs a spare %s to roll out: %s for %s",
				name(&w.Object), unit, words.Count(w.Count.Value+1, unit), words.Count(w.Count.Value, "replica")).
				label(term.TopologyKey.Place, "one pod to a %s", unit).limits(w, restart).help("%s, or make the anti-affinity preferred", inPlace).fixInPlace(w)
		case len(ports) > 0 && !p.hasSpare(w, manifest.HostnameLabel):
			p.report(&w.Object, ports[0].Host.Place, "%s needs a spare node to roll out: %s for %s",
				name(&w.Object), words.Count(w.Count.Value+1, "node"), words.Count(w.Count.Value, "replica")).
				label(ports[0].Host.Place, "held on the node").limits(w, restart).help(inPlace).fixInPlace(w)
		}
	}
}

// hasSpare reports whether the known nodes have more eligible values of a label than the workload has pods.
func (p *pass) hasSpare(w *cluster.Workload, key string) bool {
	nodes := p.Cluster.NodesNear(&w.Object)
	if len(nodes) == 0 {
		assumed := map[string]int{manifest.HostnameLabel: p.Cluster.Options.NodeCount, manifest.ZoneLabel: p.Cluster.Options.ZoneCount}
		return assumed[key] > w.Count.Value
	}
	domains := map[string]bool{}
	for _, node := range nodes {
		repels := func(taint manifest.Taint) bool { return !w.Template.Tolerates(taint) }
		if node.Cordoned || !w.Template.Selects(node.Name, node.Labels) || slices.ContainsFunc(node.Taints, repels) {
			continue
		}
		// A node without the label is in no domain, so nothing keeps a pod off it.
		domains[cmp.Or(node.Labels[key], "node/"+node.Name)] = true
		if len(domains) > w.Count.Value {
			return true
		}
	}
	return false
}
