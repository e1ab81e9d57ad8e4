package engine

// NodeLog keeps the latest of a series of nodes, for readers that each catch up when they need to.
type NodeLog struct {
	slots []Slot
	// dropped counts those before them.
	dropped int
}

func (l *NodeLog) add(slot Slot) {
	const mostKept = 1 << 15
	if len(l.slots) == mostKept {
		l.slots = append(l.slots[:0], l.slots[mostKept/2:]...)
		l.dropped += mostKept / 2
	}
	l.slots = append(l.slots, slot)
}

// End is the position of a reader that has seen everything.
func (l *NodeLog) End() int { return l.dropped + len(l.slots) }

// Since returns what has come after a position. It reports false if some of that is no longer kept.
func (l *NodeLog) Since(position int) (slots []Slot, isWhole bool) {
	if position < l.dropped {
		return nil, false
	}
	return l.slots[position-l.dropped:], true
}
