package engine

import (
	"iter"
	"slices"
)

// Slot numbers a cluster's nodes in the order they were added. Long lists hold these, as shifting pointers is slow.
type Slot int32

// NodeList is the nodes that a cluster has now.
type NodeList struct {
	slots []Slot
	// bySlot has nil in place of each node that is gone.
	bySlot []*Node
}

// Len is their number.
func (l *NodeList) Len() int { return len(l.slots) }

// Slots are in rising order, and must not be changed.
func (l *NodeList) Slots() []Slot { return l.slots }

// At is nil if no node has the slot now.
func (l *NodeList) At(slot Slot) *Node {
	if int(slot) >= len(l.bySlot) {
		return nil
	}
	return l.bySlot[slot]
}

// All yields the oldest first.
func (l *NodeList) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, slot := range l.slots {
			if !yield(l.bySlot[slot]) {
				return
			}
		}
	}
}

// Newest is nil if there is none.
func (l *NodeList) Newest() *Node {
	if len(l.slots) == 0 {
		return nil
	}
	return l.bySlot[l.slots[len(l.slots)-1]]
}

func (l *NodeList) newSlot() Slot {
	l.bySlot = append(l.bySlot, nil)
	return Slot(len(l.bySlot) - 1)
}

func (l *NodeList) dropLastSlot() { l.bySlot = l.bySlot[:len(l.bySlot)-1] }

func (l *NodeList) insert(node *Node) {
	l.slots = withSlot(l.slots, node.Slot)
	l.bySlot[node.Slot] = node
}

func (l *NodeList) delete(node *Node) {
	l.slots = withoutSlot(l.slots, node.Slot)
	l.bySlot[node.Slot] = nil
}

// withSlot and withoutSlot change a list in place, and keep it in rising order.
func withSlot(slots []Slot, slot Slot) []Slot {
	position, _ := slices.BinarySearch(slots, slot)
	return slices.Insert(slots, position, slot)
}

func withoutSlot(slots []Slot, slot Slot) []Slot {
	position, _ := slices.BinarySearch(slots, slot)
	return slices.Delete(slots, position, position+1)
}
