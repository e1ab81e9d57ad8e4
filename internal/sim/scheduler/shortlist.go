package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// A shortlist has every node that a pod may fit on, newest first. It spares a pod that suits few nodes of a large
// cluster a look at the others, and changes no choice.
type shortlist struct{ slots []engine.Slot }

// shortlistFor returns nil if there is none yet, or it would leave out too few to be worth a look.
func (x *nodeIndex) shortlistFor(pod *engine.Pod) *shortlist {
	if slots, areFew := fewNodesFor(x.state, pod); areFew {
		slices.SortFunc(slots, newestFirst)
		return &shortlist{slots: slots}
	}
	suited := x.suitedTo(pod.Template)
	if suited == nil || len(suited.now(x.state)) > len(x.schedulable.now(x.state))*3/4 {
		return nil
	}
	return &shortlist{slots: suited.slots}
}

// fewNodesFor reports whether a local volume, or where other pods are, leaves a pod only a few nodes.
func fewNodesFor(state *engine.State, pod *engine.Pod) (slots []engine.Slot, areFew bool) {
	for _, bound := range pod.Volumes() {
		// A cluster's nodes are all assumed, or none is.
		if hostname, isLocal := bound.Volume.OnlyHost(); isLocal && !state.Nodes.Newest().Assumed {
			return state.NodesOfHost(hostname), true
		}
	}
	for _, term := range pod.Template.Affinity {
		if slots, areFew := term.NodesWithPods(sampleSize); areFew && !isFirstOf(term, pod.Template) {
			return slots, true
		}
	}
	for _, term := range pod.Template.AntiAffinity {
		if slots, areFew := term.NodesWithoutPods(sampleSize); areFew {
			return slots, true
		}
	}
	return nil, false
}

// skipped counts the leading nodes that are not on it, in a list that is newest first. It may be called on nil.
func (l *shortlist) skipped(nodes []engine.Slot) int {
	if l == nil {
		return 0
	}
	next, isListed := slices.BinarySearchFunc(l.slots, nodes[0], newestFirst)
	switch {
	case isListed:
		return 0
	case next == len(l.slots):
		return len(nodes)
	}
	count, _ := slices.BinarySearchFunc(nodes, l.slots[next], newestFirst)
	return count
}
