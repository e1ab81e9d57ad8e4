package scheduler

import (
	"cmp"
	"slices"
	"sort"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// nodeIndex lists the nodes that are not cordoned. It follows the State's changes by itself.
type nodeIndex struct {
	state *engine.State
	// schedulable is newest first.
	schedulable []engine.Slot
	seen        int
	sieves      sieves

	// added and lastBatch are what generations gave when seen was countedAt.
	added, lastBatch int
	countedAt        int
}

func newestFirst(a, b engine.Slot) int { return cmp.Compare(b, a) }

func (x *nodeIndex) schedulableNodes() []engine.Slot {
	// Each change shifts the list, so many are cheaper to take in together.
	const mostOneByOne = 64
	toggled, isWhole := x.state.Toggled.Since(x.seen)
	x.seen = x.state.Toggled.End()
	if !isWhole || len(toggled) > mostOneByOne {
		x.schedulable = slices.DeleteFunc(append(x.schedulable[:0], x.state.Nodes.Slots()...), x.isClosed)
		slices.Reverse(x.schedulable)
		return x.schedulable
	}
	for _, slot := range toggled {
		position, isListed := slices.BinarySearchFunc(x.schedulable, slot, newestFirst)
		switch isClosed := x.isClosed(slot); {
		case !isClosed && !isListed:
			x.schedulable = slices.Insert(x.schedulable, position, slot)
		case isClosed && isListed:
			x.schedulable = slices.Delete(x.schedulable, position, position+1)
		}
	}
	return x.schedulable
}

func (x *nodeIndex) isClosed(slot engine.Slot) bool {
	node := x.state.Nodes.At(slot)
	return node == nil || node.Unschedulable
}

// generations counts the schedulable nodes that an upgrade has added, and those of its last batch.
func (x *nodeIndex) generations() (added, lastBatch int) {
	if x.countedAt != x.seen {
		x.added = x.countFrom(1)
		x.lastBatch = min(x.countFrom(x.state.Nodes.At(x.schedulable[0]).Generation), x.added)
		x.countedAt = x.seen
	}
	return x.added, x.lastBatch
}

// countFrom counts the schedulable nodes of a generation or a later one.
func (x *nodeIndex) countFrom(generation int32) int {
	return sort.Search(len(x.schedulable), func(i int) bool { return x.state.Nodes.At(x.schedulable[i]).Generation < generation })
}
