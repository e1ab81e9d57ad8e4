package scheduler

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// filteredNodes lists the nodes that meet a condition, which may depend on what a node is and on its cordon.
type filteredNodes struct {
	meets func(*engine.Node) bool
	// slots are newest first.
	slots []engine.Slot
	seen  int
}

func newFilteredNodes(meets func(*engine.Node) bool) filteredNodes {
	return filteredNodes{meets: meets, seen: -1}
}

func newestFirst(a, b engine.Slot) int { return cmp.Compare(b, a) }

// now brings the list up to date. The next call overwrites it.
func (o *filteredNodes) now(state *engine.State) []engine.Slot {
	toggled, isWhole := state.Toggled.Since(o.seen)
	o.seen = state.Toggled.End()
	// Each change shifts the list, so many are cheaper to take in together.
	if !isWhole || len(toggled) > state.Nodes.Len()/8 {
		o.slots = o.slots[:0]
		for _, slot := range slices.Backward(state.Nodes.Slots()) {
			if o.meets(state.Nodes.At(slot)) {
				o.slots = append(o.slots, slot)
			}
		}
		return o.slots
	}
	for _, slot := range toggled {
		position, isListed := slices.BinarySearchFunc(o.slots, slot, newestFirst)
		node := state.Nodes.At(slot)
		switch belongs := node != nil && o.meets(node); {
		case belongs && !isListed:
			o.slots = slices.Insert(o.slots, position, slot)
		case !belongs && isListed:
			o.slots = slices.Delete(o.slots, position, position+1)
		}
	}
	return o.slots
}
