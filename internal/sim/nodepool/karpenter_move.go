package nodepool

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/numbered"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

// promise keeps later moves from counting on the same room.
func (p *provisioner) promise(node *engine.Node, m move) {
	p.moves[node] = m
	p.countPromises(m, +1)
}

func (p *provisioner) countPromises(m move, sign int) {
	for _, placed := range m.placed {
		numbered.At(&p.promised, int(placed.on)).Add(placed.requests, sign)
	}
}

// isSpokenFor reports whether the room that a pod would take on a node is for the pods of a node under way.
func (p *provisioner) isSpokenFor(node *engine.Node, pod *engine.Pod) bool {
	promised := numbered.At(&p.promised, int(node.Slot))
	return p.reserved[node] || slices.ContainsFunc(pod.Template.Requests, func(request engine.Request) bool {
		request.Amount += promised.Like(request)
		return !node.HasRoomFor(request)
	})
}

// move is where a node's pods would go.
type move struct {
	// placed are the pods that fit on other nodes.
	placed []placement
	// unplaced fit on no node that there is, and successors are the nodes to launch for them.
	// The pods are stand-ins, which the next trial overwrites.
	unplaced   []*engine.Pod
	successors []*engine.Node
}

type placement struct {
	on       engine.Slot
	requests []engine.Request
}

// planMove models SimulateScheduling, and reports whether the node can go now.
func (p *provisioner) planMove(node *engine.Node) (move, bool) {
	m := p.tryElsewhere(node)
	for _, pod := range m.unplaced {
		if slices.ContainsFunc(m.successors, func(successor *engine.Node) bool { return scheduler.Suits(pod, successor) }) {
			continue
		}
		successor, _ := p.nodeFor(pod, node)
		if successor == nil {
			return move{}, false
		}
		m.successors = append(m.successors, successor)
	}
	if len(m.successors) == 0 && p.alwaysReplaces(node) {
		m.successors = p.upgrade.copiesOf([]*engine.Node{node}, "new-")
		return m, p.overLimit(p.nodePools[0]) == nil
	}
	return m, true
}

// alwaysReplaces is true in a static pool, and of an assumed node: its size is unknown, so nothing says that its pods fit elsewhere.
func (p *provisioner) alwaysReplaces(node *engine.Node) bool {
	return node.Assumed || p.nodePools[0] != nil && p.nodePools[0].Static
}

// wouldTakeStartingNode is why a budget is only a ceiling. Equal-sized pods of the candidate and of the nodes under way
// are placed by age. If one of the candidate's takes a successor that is not initialized, the node waits for a later look.
func (p *provisioner) wouldTakeStartingNode(node *engine.Node) bool {
	if len(p.awaiting) < p.together {
		return false
	}
	alike := 0
	for _, sizes := range p.awaiting {
		competes := func(pod *engine.Pod) bool {
			return isMovable(pod) && len(pod.Template.Requests) > 0 && slices.Contains(sizes, pod.Template.Size) && !p.holds.staysToTheEnd(pod)
		}
		if slices.ContainsFunc(node.Pods, competes) {
			alike++
		}
	}
	return alike >= p.together
}

// startTogether is how many nodes with equal-sized pods are under way at once. Nodes go in no fixed order, and each
// next one needs younger pods than the last. Of n, the expected length of such a chain is 1 + 1/2 + ... + 1/n.
// At the fast end of the window the order is lucky, and only the budget counts.
func startTogether(nodes int, pace kubelet.Pace) int {
	if pace == kubelet.Fast {
		return nodes
	}
	expected := 0.0
	for i := range nodes {
		expected += 1 / float64(i+1)
	}
	return int(math.Ceil(expected - 0.5))
}

// tryElsewhere assumes a node's pods onto the others, and forgets them again.
func (p *provisioner) tryElsewhere(node *engine.Node) move {
	u := p.upgrade
	state := u.run.State
	// Pending pods have first call on any room.
	mayFit := !p.alwaysReplaces(node) && !slices.ContainsFunc(u.run.Queue.Pending, drain.IsDisplaced)
	m := move{placed: make([]placement, 0, len(node.Pods))}
	stands := p.standIns[:0]
	for _, pod := range movable(node) {
		if !p.holds.staysToTheEnd(pod) {
			stands = append(stands, state.SupposePod(pod.Workload, u.Drainer.Disrupt(pod.Workload).Workload.SuccessorOf(pod), pod.Ordinal))
			stands[len(stands)-1].Succeed(pod.Succession())
		}
	}
	p.standIns = stands
	putBack := state.SupposeCordoned(node)
	defer putBack()
	for i := range stands {
		standIn := &stands[i]
		var target *engine.Node
		if mayFit {
			target = u.run.Scheduler.Choose(standIn)
		}
		if target == nil || target == node || p.isSpokenFor(target, standIn) {
			m.unplaced = append(m.unplaced, standIn)
			continue
		}
		state.SetPod(standIn, engine.PodState{Present: true, Node: target})
		m.placed = append(m.placed, placement{on: target.Slot, requests: standIn.Template.Requests})
	}
	for i := len(stands) - 1; i >= 0; i-- {
		state.SetPod(&stands[i], engine.PodState{})
	}
	return m
}
