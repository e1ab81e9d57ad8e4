package engine

// NodeLog keeps the latest of a series of nodes, for readers that each catch up when they need to.
type NodeLog struct {
	nodes []*Node
	// dropped counts those before them.
	dropped int
}

func (l *NodeLog) add(node *Node) {
	const mostKept = 1 << 15
	if len(l.nodes) == mostKept {
		l.nodes = append(l.nodes[:0], l.nodes[mostKept/2:]...)
		l.dropped += mostKept / 2
	}
	l.nodes = append(l.nodes, node)
}

// End is the position of a reader that has seen everything.
func (l *NodeLog) End() int { return l.dropped + len(l.nodes) }

// Since returns what has come after a position. It reports false if some of that is no longer kept.
func (l *NodeLog) Since(position int) (nodes []*Node, isWhole bool) {
	if position < l.dropped {
		return nil, false
	}
	return l.nodes[position-l.dropped:], true
}
