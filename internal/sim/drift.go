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
	unreplaced []vacated
	launching  bool
	poll       *wakeup
	// lastHolder is asked first, as a waiting node is looked at again whenever another finishes.
	lastHolder map[*node]*pod
}

// vacated is a node, with the number of pods that had to leave it.
type vacated struct {
	node *node
	pods int
}

// asDrift takes nodes as the disruption budget has room, passing over those that a pod holds.
func (u *upgrade) asDrift() {
	d := &drift{upgrade: u, queue: slices.Clone(u.pool), lastHolder: map[*node]*pod{}}
	u.makesRoomForGrace, d.poll = true, newWakeup(d.advance)
	u.onBudgetChange = func() {
		if d.hasRoom() && len(d.queue) > 0 {
			d.poll.ask(&u.clock, driftPoll)
		}
	}
	u.onPending, u.skipped = d.provision, d.passedOver
	d.advance()
}

func (d *drift) hasRoom() bool { return d.busy < max(d.MaxSurge, d.MaxUnavailable) }

func (d *drift) advance() {
	for i := 0; i < len(d.queue) && d.hasRoom(); {
		if n := d.queue[i]; !d.isHeld(n) {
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
	// An assumed node's size is unknown, so nothing says that its pods fit elsewhere. Pending pods have first call on any room.
	if !n.assumed && !slices.ContainsFunc(d.pending, isDisplaced) {
		if pods, fit := d.fitElsewhere(n); fit {
			successors, d.unreplaced = nil, append(d.unreplaced, vacated{n, pods})
		}
	}
	d.launch(successors, newPrefix, func([]*node) {
		d.replace(only, func() {
			d.busy--
			d.advance()
		})
	})
}

// fitElsewhere tries a node's pods on the others, and takes them off again.
func (d *drift) fitElsewhere(n *node) (pods int, fit bool) {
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
			return 0, false
		}
		d.set(trial, state{present: true, node: target})
		trials = append(trials, trial)
	}
	return len(trials), true
}

func isDisplaced(p *pod) bool { return p.active() && p.origin != nil }

// provision starts nodes after all when pods are left Pending, as when two drains counted on the same room.
// One batch covers them all, each in a zone that its spread allows.
func (d *drift) provision() {
	if d.launching {
		return
	}
	var models []*node
	var batch []vacated
	for _, p := range d.pending {
		if !isDisplaced(p) {
			continue
		}
		f := newFitting(p)
		suits := func(v vacated) bool { return v.pods > 0 && f.neighbourMisfit(v.node).phrase == "" }
		if i := slices.IndexFunc(batch, suits); i >= 0 {
			batch[i].pods--
			continue
		}
		i := slices.IndexFunc(d.unreplaced, suits)
		if i < 0 && len(models) == 0 { // a fresh copy may suit where the node itself did not
			i = len(d.unreplaced) - 1
		}
		if i >= 0 {
			chosen := d.unreplaced[i]
			models, batch = append(models, chosen.node), append(batch, vacated{chosen.node, chosen.pods - 1})
			d.unreplaced = slices.Delete(d.unreplaced, i, i+1)
		}
	}
	if len(models) == 0 {
		return
	}
	d.launching = true
	d.launch(models, newPrefix, func([]*node) {
		d.launching = false
		d.after(driftPoll, d.provision)
	})
}

// holds reports whether a pod keeps its node from being chosen. A drain timeout overrides all but the node's annotation.
func (d *drift) holds(p *pod) bool {
	if p.node.Annotations.Get(doNotDisrupt).Value == "true" {
		return true
	}
	if d.timeout > 0 || !p.active() || p.staysOnDrain() {
		return false
	}
	refusing, _ := p.verdict(d.now)
	return refusing != nil || p.shape.app.Annotations.Get(doNotDisrupt).Value == "true"
}

func (d *drift) isHeld(n *node) bool {
	if p := d.lastHolder[n]; p != nil && p.active() && p.node == n && d.holds(p) {
		return true
	}
	i := slices.IndexFunc(n.pods, d.holds)
	if i >= 0 {
		d.lastHolder[n] = n.pods[i]
	}
	return i >= 0
}

func (d *drift) passedOver() []result.Blocker {
	var all []result.Blocker
	for _, n := range d.queue {
		held := slices.DeleteFunc(slices.Clone(n.pods), func(p *pod) bool { return !d.holds(p) })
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
