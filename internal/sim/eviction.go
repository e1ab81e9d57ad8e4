package sim

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// mirrorOwner is the kind that owns the API's copy of a static pod.
const mirrorOwner = "Node"

// drainStart is the time that a drain takes to begin and list its node's pods.
var drainStart = kubelet.Paced{0.15, 0.05, 0.8}

// gonePoll is how often a drain looks whether an evicted pod is gone.
const gonePoll = 1

// nodeDrain is one node being emptied, as by kubectl drain.
type nodeDrain struct {
	node      *node
	began     float64
	evictions []*eviction
	// left counts the pods still there, and waiting those of them that a budget refuses.
	left, waiting int
	// refusedOutright is set when a check before the first eviction failed, so that none is tried.
	refusedOutright bool
	done            bool
	ended           float64
	last            *pod
	then            func(*nodeDrain)
}

// eviction is one pod's part in a drain.
type eviction struct {
	pod   *pod
	drain *nodeDrain
	// refusals counts the tries so far, and due is the next one.
	refusals int
	due      float64
	granted  bool
	// seenGone is set at the poll that finds the pod gone.
	seenGone bool
}

// StaysOnDrain reports whether a drain passes a workload's running pods over, as it does DaemonSet and mirror pods.
func StaysOnDrain(w *cluster.Workload) bool {
	return w.Kind == mirrorOwner || w.Kind == manifest.DaemonSet
}

func (p *pod) staysOnDrain() bool {
	return StaysOnDrain(p.group.workload) && (!p.finished || p.group.workload.Kind == mirrorOwner)
}

func (p *pod) isBare() bool { return p.group.workload.Kind == manifest.PodKind && !p.finished }

func (p *pod) hasLocalData() bool { return p.shape.app.EmptyDir.Written && !p.finished }

func (m *maintenance) cordon(n *node) {
	if m.enter(n, "cordoned"); !n.cordoned {
		n.cordoned, m.fresh = true, false
		m.undo = append(m.undo, func() { n.cordoned, m.fresh = false, false })
	}
}

// drain evicts a node's pods together, and calls back once they are all gone.
func (m *maintenance) drain(n *node, then func(*nodeDrain)) {
	d := &nodeDrain{node: n, began: m.now, then: then}
	m.drains, m.draining = append(m.drains, d), m.draining+1
	m.mostAtOnce = max(m.mostAtOnce, m.draining)
	m.cordon(n)
	m.enter(n, "draining")
	m.after(drainStart[m.pace], func() {
		for _, p := range slices.SortedFunc(slices.Values(n.pods), byAge) {
			if !p.staysOnDrain() {
				d.evictions = append(d.evictions, &eviction{pod: p, drain: d})
				d.refusedOutright = d.refusedOutright || p.isBare() && !m.force || p.hasLocalData() && !m.deleteEmptyDir
			}
		}
		d.left = len(d.evictions)
		m.logNode("cordon", n, "Draining node %s", n.Name).because("%s to evict", words.Count(d.left, "pod"))
		switch {
		case d.refusedOutright:
		case d.left == 0:
			m.drained(d)
		default:
			for _, e := range d.evictions {
				m.evict(e)
			}
			m.watchTimeout(d)
		}
	})
}

// verdict is the eviction API's answer: nil grants it, and otherwise it is the budget that refuses.
func (p *pod) verdict(now float64) (refusing *budget, final bool) {
	budgets := p.shape.budgets
	inPhasePending := now < p.runsAt || p.source != nil && p.source.Status.Phase == "Pending" && p.runsAt == 0
	if !p.active() || len(budgets) == 0 || inPhasePending {
		return nil, false
	}
	b := budgets[0]
	if len(budgets) > 1 {
		return b, true
	}
	status := b.status()
	unhealthyMayGo := b.UnhealthyPolicy.Value == manifest.AlwaysAllow || status.Desired > 0 && status.Healthy >= status.Desired
	if status.Allowed > 0 || !p.ready && unhealthyMayGo {
		return nil, false
	}
	return b, false
}

func (m *maintenance) evict(e *eviction) {
	p, d := e.pod, e.drain
	if e.granted || m.gaveUpAt > 0 {
		return
	}
	u := m.upkeepOf(p.group)
	switch b, final := p.verdict(m.now); {
	case b == nil:
		m.grant(u, e, "evict")
	case final:
		m.logPod("refuse", p, "Cannot evict pod %s", p.name).because("it has more than one PodDisruptionBudget")
	default:
		if e.refusals++; e.refusals == 1 {
			d.waiting++
			m.enter(d.node, "waiting")
			if step := m.logPod("refuse", p, "Cannot evict pod %s as it would violate budget %q", p.name, b.Name); step != nil {
				step.because("%s", b.status().Sum(b.Budget))
			}
		}
		e.due = m.now + m.retry(e.refusals)
		m.refused[b] = append(m.refused[b], e)
	}
}

// retryLater plays a refused eviction's next try, now that its budget has changed. The tries
// before it could only fail, so they are counted and not played: a drain that is blocked for ever ends.
func (m *maintenance) retryLater(e *eviction) {
	settled := m.now + noticeDelay[m.pace] // when the budget's status shows the change
	for e.due < settled {
		e.refusals++
		if interval := m.retry(e.refusals); interval == m.retry(e.refusals+1) {
			e.due += interval * math.Ceil((settled-e.due)/interval)
		} else {
			e.due += interval
		}
	}
	m.at(e.due, func() { m.evict(e) })
}

func (m *maintenance) grant(u *upkeep, e *eviction, action string) {
	p, d := e.pod, e.drain
	if e.granted = true; e.refusals > 0 {
		if d.waiting--; d.waiting == 0 {
			m.enter(d.node, "draining")
		}
	}
	if p.active() {
		m.noteEviction(u, e, action)
	}
	u.terminate(p)
	// The drain notices at its next poll.
	took := 0.0
	if p.present {
		took = gonePoll * max(1, math.Ceil((p.goneAt-m.now)/gonePoll))
	}
	m.after(took, func() {
		e.seenGone = true
		if d.left, d.last = d.left-1, p; d.left == 0 && m.gaveUpAt == 0 {
			m.drained(d)
		}
	})
}

func (m *maintenance) noteEviction(u *upkeep, e *eviction, action string) {
	p := e.pod
	u.evictions, u.departed = u.evictions+1, append(u.departed, p)
	if p.moves == 1 {
		u.movedTwice++
	}
	if p.moves == 0 && (p.isBare() || p.hasLocalData()) {
		m.lost = append(m.lost, m.localLoss(p, true))
	}
	if action == "force" {
		u.forced++
		m.lost = append(m.lost, m.forcedOut(e))
		m.logPod(action, p, "Deleting pod %s", p.name).because("the drain has reached its timeout")
		return
	}
	switch step := m.logPod(action, p, "Evicting pod %s", p.name); {
	case step == nil:
	case len(p.shape.budgets) == 0:
		step.because("no budget selects it")
	case !p.ready:
		step.because("it is not ready, so it spends no budget")
	default:
		b := p.shape.budgets[0]
		step.because("budget %q: %s", b.Name, b.status().Sum(b.Budget))
	}
}

func (m *maintenance) drained(d *nodeDrain) {
	d.done, d.ended, m.draining = true, m.now, m.draining-1
	m.enter(d.node, "drained")
	m.logNode("drained", d.node, "Node %s is drained", d.node.Name).because("after %s", words.Seconds(m.now-d.began))
	d.then(d)
}

func (m *maintenance) watchTimeout(d *nodeDrain) {
	deadline := d.began + m.timeout
	switch {
	case m.timeout == 0:
	case m.atTimeout == Fail:
		m.unlessDone(d, deadline, m.giveUp)
	default:
		for _, e := range d.evictions {
			grace := m.kubelet(e.pod.shape).Grace()
			if !m.makesRoomForGrace {
				grace = 0
			}
			if !e.granted {
				m.unlessDone(d, deadline-grace, func() { m.forceOut(e) })
			}
		}
		m.unlessDone(d, deadline, func() { m.cutShort(d) })
	}
}

// unlessDone acts at a time if the drain is still going on. If not, it leaves no mark on the run's length.
func (m *maintenance) unlessDone(d *nodeDrain, at float64, action func()) {
	m.atUnless(at, func() bool { return d.done || m.gaveUpAt > 0 }, action)
}

func (m *maintenance) forceOut(e *eviction) {
	if !e.granted {
		m.grant(m.upkeepOf(e.pod.group), e, "force")
	}
}

// cutShort ends a drain at its timeout: whatever is still shutting down goes with the node.
func (m *maintenance) cutShort(d *nodeDrain) {
	for _, e := range d.evictions {
		if e.pod.present {
			d.last = e.pod
			m.upkeepOf(e.pod.group).vanish(e.pod)
		}
	}
	d.left = -1 // the polls that are still due must not end it again
	m.drained(d)
}
