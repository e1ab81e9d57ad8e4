package forecast

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// reach is what a drain or an upgrade touches. A doubt about anything else is not worth raising.
type reach struct {
	cluster *cluster.Cluster
	played  *result.Maintenance
	// upgrade is nil for a drain. EachNode is set for one that takes every node on its own.
	upgrade  *result.Upgrade
	eachNode bool
	// nodes are those to be drained, also if a block keeps the run from them. Pods are what would be evicted there.
	nodes     map[string]bool
	pods      []evictee
	workloads map[result.Object]*cluster.Workload
}

// evictee is a Pod in the input, or a workload itself if its placement is assumed.
type evictee struct {
	*manifest.Workload
	owner *cluster.Workload
}

func (f *Forecaster) reachOfDrain(drain *result.Drain) *reach {
	r := &reach{cluster: f.cluster, played: &drain.Maintenance, eachNode: drain.EachNode, nodes: map[string]bool{}}
	r.findPods()
	return r
}

func (f *Forecaster) reachOfUpgrade(upgrade *result.Upgrade, pool *manifest.Selector) *reach {
	r := &reach{cluster: f.cluster, played: &upgrade.Maintenance, upgrade: upgrade, nodes: map[string]bool{}}
	for _, node := range f.cluster.Set.Nodes {
		r.nodes[node.Name] = pool == nil || pool.Matches(node.Labels)
	}
	for _, name := range upgrade.LeftAlone {
		r.nodes[name] = false
	}
	r.findPods()
	return r
}

func (r *reach) findPods() {
	for _, node := range r.played.Nodes {
		if r.upgrade == nil || node.Outcome != "" {
			r.nodes[node.Name] = true
		}
	}
	hit := map[result.Object]bool{}
	for _, w := range r.played.Workloads {
		hit[w.Object] = w.Evictions > 0
	}
	for _, b := range r.played.Blockers {
		hit[workloadOf(b)] = true
	}
	r.workloads = workloadsByRef(r.cluster)
	for _, w := range slices.Concat(r.cluster.Workloads, r.cluster.Foreign) {
		switch {
		case w.Descriptor().OnEachNode || w.Kind == manifest.NodeKind:
		case w.NeedsPlacing() && hit[w.Ref()]:
			r.pods = append(r.pods, evictee{Workload: w.Workload, owner: w})
		case !w.NeedsPlacing():
			for _, pod := range w.ActivePods() {
				if node := pod.Template.NodeName; r.nodes[node.Value] || !node.Written && hit[w.Ref()] {
					r.pods = append(r.pods, evictee{Workload: pod.Workload, owner: w})
				}
			}
		}
	}
}

// drainedNodes are the input's Nodes among those to be drained.
func (r *reach) drainedNodes() []*manifest.Node {
	return slices.DeleteFunc(slices.Clone(r.cluster.Set.Nodes), func(node *manifest.Node) bool { return !r.nodes[node.Name] })
}

// owners lists each workload that has an evictee of some sort.
func (r *reach) owners(applies func(evictee) bool) []*cluster.Workload {
	var owners []*cluster.Workload
	for _, pod := range r.pods {
		// The pods of one owner are listed together.
		isKnown := len(owners) > 0 && owners[len(owners)-1] == pod.owner
		if !isKnown && applies(pod) {
			owners = append(owners, pod.owner)
		}
	}
	return owners
}

func workloadsByRef(c *cluster.Cluster) map[result.Object]*cluster.Workload {
	all := map[result.Object]*cluster.Workload{}
	for _, w := range slices.Concat(c.Foreign, c.Workloads) {
		all[w.Ref()] = w
	}
	return all
}

func workloadOf(b result.Blocker) result.Object {
	return result.Object{Kind: b.WorkloadKind, Namespace: b.Namespace, Name: b.Workload}
}

// eachBlocker visits what blocks, what would at the floor, and what is lost.
func eachBlocker(m *result.Maintenance, visit func(*result.Blocker)) {
	for _, list := range [][]result.Blocker{m.Blockers, m.BlockersAtFloor, m.Lost} {
		for i := range list {
			visit(&list[i])
		}
	}
}

// named names some workloads within a sentence.
func named(workloads []*cluster.Workload) string {
	const mostNamed = 3
	var names []string
	for _, w := range workloads {
		names = append(names, w.Name)
	}
	return words.List(names, mostNamed)
}
