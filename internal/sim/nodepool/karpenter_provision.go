package nodepool

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

// provisioner decides which nodes Karpenter launches.
type provisioner struct {
	upgrade *Upgrade
	holds   *podHolds
	// onChange is called when a node that was waiting may now go.
	onChange func()
	// nodePools are the pool's own first. One that is nil stands for a NodePool that the input lacks.
	nodePools []*manifest.NodePool
	// used is the capacity of each NodePool's nodes, those still starting included.
	used map[string]manifest.Resources
	// awaiting holds, for each node whose successor is not initialized, the sizes of the pods that need it.
	awaiting map[*engine.Node][]int32
	// reserved holds each successor, until the node whose pods it is for is gone.
	reserved map[*engine.Node]bool
	// promised is, by its slot, the room on each node that the pods of nodes under way are expected to take. Those nodes have moves.
	promised []engine.Amounts
	moves    map[*engine.Node]move
	// together is how many nodes with equal-sized pods start at once.
	together int
	// tries counts the nodes that were launched for each Pending pod since the last was placed.
	tries        map[*engine.Pod]int
	provisioning bool
	// standIns is the memory that each trial of a move reuses.
	standIns []engine.Pod
}

func newProvisioner(u *Upgrade, holds *podHolds, onChange func()) *provisioner {
	state := u.run.State
	own := nodePoolNamed(state.Cluster, u.pool.Name)
	others := slices.DeleteFunc(slices.Clone(state.Cluster.Set.NodePools), func(pool *manifest.NodePool) bool { return pool == own })
	p := &provisioner{
		upgrade:   u,
		holds:     holds,
		onChange:  onChange,
		nodePools: append([]*manifest.NodePool{own}, others...),
		used:      map[string]manifest.Resources{},
		awaiting:  map[*engine.Node][]int32{},
		reserved:  map[*engine.Node]bool{},
		moves:     map[*engine.Node]move{},
		together:  startTogether(len(u.Pool), u.run.Pace),
		tries:     map[*engine.Pod]int{},
	}
	for node := range state.Nodes.All() {
		p.count(node, +1)
	}
	return p
}

func (p *provisioner) count(node *engine.Node, sign int) {
	name := node.Labels[manifest.KarpenterPoolLabel]
	if p.used[name] == nil {
		p.used[name] = manifest.Resources{}
	}
	p.used[name].Add(node.Capacity.Or(node.Allocatable), sign)
	p.used[name]["nodes"] += int64(sign) * manifest.Unit
}

func (p *provisioner) removed(node *engine.Node) {
	m := p.moves[node]
	delete(p.moves, node)
	p.countPromises(m, -1)
	for _, successor := range m.successors {
		delete(p.reserved, successor)
	}
	p.count(node, -1)
}

// overLimit models ExceededBy: a launch is refused only when use is above a limit, and not at it.
func (p *provisioner) overLimit(pool *manifest.NodePool) *drain.PoolLimit {
	if pool == nil {
		return nil
	}
	for _, resource := range slices.Sorted(maps.Keys(pool.Limits)) {
		used := p.used[pool.Name][resource]
		// A static pool reserves its successor's place first.
		if used > pool.Limits[resource] || pool.Static && resource == "nodes" && used == pool.Limits[resource] {
			return &drain.PoolLimit{NodePool: pool, Resource: resource, Used: used}
		}
	}
	return nil
}

// nodeFor makes a node of the model's size for a pod, from the first NodePool that can. If only a limit stands in the way, it names that.
func (p *provisioner) nodeFor(pod *engine.Pod, model *engine.Node) (*engine.Node, *drain.PoolLimit) {
	var limit *drain.PoolLimit
	for _, pool := range p.nodePools {
		node := p.upgrade.copiesOf([]*engine.Node{model}, "new-")[0]
		if !shapeFor(node, pool, pod) {
			continue
		}
		if over := p.overLimit(pool); over != nil {
			limit = cmp.Or(limit, over)
			continue
		}
		return node, nil
	}
	return nil, limit
}

// launchFor calls back when a node's successors are initialized.
func (p *provisioner) launchFor(node *engine.Node, m move, then func()) {
	if !node.Assumed { // its size is not known, so neither is what fits on it
		var sizes []int32
		for _, pod := range m.unplaced {
			sizes = append(sizes, pod.Template.Size)
		}
		p.awaiting[node] = slices.Compact(sizes)
	}
	for _, successor := range m.successors {
		p.reserved[successor] = true
	}
	p.launch(m.successors, slices.Repeat([]*engine.Node{node}, len(m.successors)), func() {
		delete(p.awaiting, node)
		p.onChange()
		then()
	})
}

func (p *provisioner) launch(nodes, models []*engine.Node, then func()) {
	for _, node := range nodes {
		p.count(node, +1)
	}
	p.upgrade.start(nodes, models, func() { p.upgrade.run.Clock.After(initializeTakes, then) })
}

// blockersOn names the pods of a node for which no node is there, and none can be launched.
func (p *provisioner) blockersOn(node *engine.Node) []drain.Blocker {
	if limit := p.overLimit(p.nodePools[0]); limit != nil && p.alwaysReplaces(node) {
		return []drain.Blocker{poolBlocker(node, limit)}
	}
	var all []drain.Blocker
	for _, pod := range p.tryElsewhere(node).unplaced {
		successor, limit := p.nodeFor(pod, node)
		switch {
		case successor != nil:
		case limit != nil:
			all = append(all, poolBlocker(node, limit))
		default:
			putBack := p.upgrade.run.State.SupposeCordoned(node)
			all = append(all, drain.Blocker{Cause: drain.FitsNoPool, Pod: new(*pod), Node: node, Diagnosis: scheduler.Diagnose(p.upgrade.run.State, pod)})
			putBack()
		}
	}
	return all
}
