package scheduler

import (
	"slices"
	"sort"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// nodeIndex lists the nodes that are not cordoned. It follows the State's changes by itself.
type nodeIndex struct {
	state *engine.State
	// schedulable is newest first.
	schedulable []*engine.Node
	seen        int
	sieves      sieves
}

func newestFirst(a, b *engine.Node) int { return engine.BySlot(b, a) }

func (x *nodeIndex) schedulableNodes() []*engine.Node {
	// Each change shifts the list, so many are cheaper to take in together.
	const mostOneByOne = 64
	toggled, isWhole := x.state.Toggled.Since(x.seen)
	x.seen = x.state.Toggled.End()
	if !isWhole || len(toggled) > mostOneByOne {
		x.schedulable = slices.DeleteFunc(append(x.schedulable[:0], x.state.Nodes...), func(node *engine.Node) bool { return node.Unschedulable })
		slices.Reverse(x.schedulable)
		return x.schedulable
	}
	for _, node := range toggled {
		x.update(node)
	}
	return x.schedulable
}

// update goes by the slot, which another node may have been given since a rollback.
func (x *nodeIndex) update(changed *engine.Node) {
	position, isListed := slices.BinarySearchFunc(x.schedulable, changed, newestFirst)
	i, exists := slices.BinarySearchFunc(x.state.Nodes, changed, engine.BySlot)
	switch isSchedulable := exists && !x.state.Nodes[i].Unschedulable; {
	case isSchedulable && isListed:
		x.schedulable[position] = x.state.Nodes[i]
	case isSchedulable:
		x.schedulable = slices.Insert(x.schedulable, position, x.state.Nodes[i])
	case isListed:
		x.schedulable = slices.Delete(x.schedulable, position, position+1)
	}
}

// countFrom counts the nodes of a generation or a later one, in a list that is newest first.
func countFrom(nodes []*engine.Node, generation int) int {
	return sort.Search(len(nodes), func(i int) bool { return nodes[i].Generation < generation })
}
