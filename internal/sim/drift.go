package sim

import (
	"slices"

	"github.com/rollcast/rollcast/result"
)

const (
	doNotDisrupt = "karpenter.sh/do-not-disrupt"
	// driftPoll is how often Karpenter looks again for a node that it may disrupt.
	driftPoll = 10
)

// drift is Karpenter replacing nodes that no longer match their pool.
type drift struct {
	*upgrade
	queue []*node
	// busy counts the nodes under way, those still starting included.
	busy int
	// unreplaced are the nodes whose pods seemed to fit elsewhere, so that no successor was started.
	unreplaced []*node
	launching  bool
	poll       wakeup
}

// asDrift takes nodes as the disruption budget has room, passing over those that a pod holds.
func (u *upgrade) asDrift() {
	d := &drift{upgrade: u, queue: slices.Clone(u.pool)}
	u.makesRoomForGrace = true
	u.onBudgetChange = func() {
		if d.hasRoom() && len(d.queue) > 0 {
			d.poll.ask(&u.clock, driftPoll, d.advance)
		}
	}
	u.onPending, u.skipped = d.provision, d.passedOver
	d.advance()
}

func (d *drift) hasRoom() bool { return d.busy < max(d.MaxSurge, d.MaxUnavailable) }

func (d *drift) advance() {
	for i := 0; i < len(d.queue) && d.hasRoom(); {
		if n := d.queue[i]; len(d.holds(n)) == 0 {
			d.queue = slices.Delete(d.queue, i, i+1)
			d.disrupt(n)
		} else {
			i++
		}
	}
	if d.busy == 0 && len(d.queue) == 0 && d.finishedAt == never {
		d.complete()
	}
}

func (d *drift) disrupt(n *node) {
	d.busy++
	d.cordon(n)
	only := []*node{n}
	successors := only
	// An assumed node's size is unknown, so nothing says that its pods fit elsewhere.
	if !n.assumed && d.fitElsewhere(n) {
		successors, d.unreplaced = nil, append(d.unreplaced, n)
	}
	d.launch(successors, newPrefix, func([]*node) {
		d.replace(only, func() {
			d.busy--
			d.advance()
		})
	})
}

// fitElsewhere tries a node's pods on the others, and takes them off again.
func (d *drift) fitElsewhere(n *node) bool {
	var trials []*pod
	defer func() {
		for _, trial := range trials {
			d.set(trial, state{})
		}
	}()
	for _, p := range slices.SortedFunc(slices.Values(n.pods), byAge) {
		if !p.active() || p.staysOnDrain() || p.isBare() {
			continue
		}
		trial := &pod{group: p.group, shape: d.upkeepOf(p.group).latest.shape}
		target := d.choose(trial, d.unlucky)
		if target == nil {
			return false
		}
		d.set(trial, state{present: true, node: target})
		trials = append(trials, trial)
	}
	return true
}

// provision starts a node after all when pods are left Pending, as when two drains counted on the same room.
func (d *drift) provision() {
	if d.launching || len(d.unreplaced) == 0 || !slices.ContainsFunc(d.pending, func(p *pod) bool { return p.active() && p.origin != nil }) {
		return
	}
	last := len(d.unreplaced) - 1
	model := d.unreplaced[last]
	d.launching, d.unreplaced = true, d.unreplaced[:last]
	d.launch([]*node{model}, newPrefix, func([]*node) {
		d.launching = false
		d.after(driftPoll, d.provision)
	})
}

// holds lists the pods that keep a node from being chosen. A drain timeout overrides them.
func (d *drift) holds(n *node) []*pod {
	return slices.DeleteFunc(slices.Clone(n.pods), func(p *pod) bool {
		if n.Annotations.Get(doNotDisrupt).Value == "true" {
			return false
		}
		if d.timeout > 0 || !p.active() || p.staysOnDrain() {
			return true
		}
		refusing, _ := p.verdict(d.now)
		return refusing == nil && p.shape.app.Annotations.Get(doNotDisrupt).Value != "true"
	})
}

func (d *drift) passedOver() []result.Blocker {
	var all []result.Blocker
	for _, n := range d.queue {
		held := d.holds(n)
		if len(held) > 0 {
			d.enter(n, "blocked")
		}
		slices.SortFunc(held, byAge)
		for _, p := range held {
			onNode, onPod := n.Annotations.Get(doNotDisrupt), p.shape.app.Annotations.Get(doNotDisrupt)
			switch {
			case onNode.Value == "true":
				f := about(p, "do-not-disrupt", "Its node is annotated %s, so Karpenter never chooses it.", doNotDisrupt).at(onNode.Place, "true")
				f.Object = n.Ref()
				all = append(all, f.remedy("Remove the annotation."))
			case onPod.Value == "true":
				all = append(all, about(p, "do-not-disrupt", "It is annotated %s, so Karpenter never chooses its node.", doNotDisrupt).at(onPod.Place, "true").
					remedy("Remove the annotation, or give the NodePool a terminationGracePeriod (--drain-timeout)."))
			default:
				all = append(all, d.refusal(p))
			}
		}
	}
	return all
}
