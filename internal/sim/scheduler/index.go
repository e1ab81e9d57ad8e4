package scheduler

import (
	"sort"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// nodeIndex is what spares a search a look at every node. It follows the State's changes by itself.
type nodeIndex struct {
	state       *engine.State
	schedulable filteredNodes
	// suited has a list for each NodeRulesID, which mostly means for each pool.
	suited map[int32]*filteredNodes
	sieves sieves

	// added and lastBatch are what generations gave when schedulable had seen so many changes as countedAt.
	added, lastBatch int
	countedAt        int
}

func newNodeIndex(state *engine.State) *nodeIndex {
	return &nodeIndex{state: state, schedulable: newFilteredNodes(func(node *engine.Node) bool { return !node.Unschedulable })}
}

// keepSuited starts the list of the nodes on which a template passes the nodeFilters. That costs a look at them all.
func (x *nodeIndex) keepSuited(template *engine.PodTemplate) {
	const mostLists = 1024 // to bound their memory
	nodeRules := x.state.NodeRulesID(template)
	if x.suited[nodeRules] != nil {
		return
	}
	if x.suited == nil || len(x.suited) == mostLists {
		x.suited = map[int32]*filteredNodes{}
	}
	example := &engine.Pod{Template: template}
	x.suited[nodeRules] = new(newFilteredNodes(func(node *engine.Node) bool { return firstRefusal(nodeFilters, example, node) == fits }))
}

// suitedTo returns nil unless that list is kept.
func (x *nodeIndex) suitedTo(template *engine.PodTemplate) *filteredNodes {
	if len(x.suited) == 0 {
		return nil
	}
	return x.suited[x.state.NodeRulesID(template)]
}

// generations counts the schedulable nodes that an upgrade has added, and those of its last batch.
func (x *nodeIndex) generations() (added, lastBatch int) {
	if x.countedAt != x.schedulable.seen {
		x.added = x.countFrom(1)
		x.lastBatch = min(x.countFrom(x.state.Nodes.At(x.schedulable.slots[0]).Generation), x.added)
		x.countedAt = x.schedulable.seen
	}
	return x.added, x.lastBatch
}

// countFrom counts the schedulable nodes of a generation or a later one.
func (x *nodeIndex) countFrom(generation int32) int {
	slots := x.schedulable.slots
	return sort.Search(len(slots), func(i int) bool { return x.state.Nodes.At(slots[i]).Generation < generation })
}
