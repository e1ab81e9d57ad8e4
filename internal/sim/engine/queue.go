package engine

import (
	"cmp"
	"slices"
)

// A Scheduler finds a pod its node.
type Scheduler interface {
	// Choose returns nil if none fits.
	Choose(pod *Pod) *Node
	// Pass stands for so many calls of Choose with pods like one that has just fit nowhere.
	Pass(like *Pod, times int)
	// Preempt returns a node on which the pod fits once the victims are gone, or nil.
	Preempt(pod *Pod) (node *Node, victims []*Pod)
}

// SchedulingQueue binds pods to nodes, and holds those that fit nowhere until room may have appeared.
type SchedulingQueue struct {
	// Pending is by falling priority, and then oldest first. A pod that was deleted can stay in it for a while.
	Pending []*Pod
	// OnPreempt must delete the victim. If it is nil, no pod is preempted.
	OnPreempt func(victim, by *Pod)

	run   *Run
	retry Timer
	// isMixed is false while one try tells for all the Pending pods.
	isMixed bool
	// freeAt is when the binding under way ends.
	freeAt float64
}

func newSchedulingQueue(run *Run) *SchedulingQueue {
	q := &SchedulingQueue{run: run}
	q.retry = run.Clock.NewTimer(q.placePending)
	return q
}

// Add leaves a pod Pending until the next try.
func (q *SchedulingQueue) Add(pod *Pod) {
	q.Pending = append(q.Pending, pod)
	q.isMixed = q.isMixed || !pod.standsForItsTemplate() || pod.Template != q.Pending[0].Template
}

// standsForItsTemplate reports whether the pod fits exactly where any other of its template would.
func (p *Pod) standsForItsTemplate() bool {
	return p.TargetNode() == nil && p.NominatedNode == nil && len(p.Volumes()) == 0
}

// Wake has the Pending pods tried again, as something has changed that may let one fit.
func (q *SchedulingQueue) Wake() {
	if len(q.Pending) > 0 {
		q.retry.Start(q.run.Delays.Notice)
	}
}

// place binds and starts a pod, and reports whether it fits anywhere.
func (q *SchedulingQueue) place(pod *Pod) bool {
	var node *Node
	if q.run.State.HasNodes() {
		node = q.run.Scheduler.Choose(pod)
		if node == nil {
			q.preempt(pod)
			return false
		}
	}
	pod.replicas.bind(pod, node)
	if node != nil {
		q.Wake() // affinity and spread can open a node by a pod arriving
	}
	// Pods are bound one after another, so those of one burst get ready a little apart.
	boundAt := max(q.run.Clock.Now, q.freeAt)
	q.freeAt = boundAt + q.run.Delays.Step
	pod.replicas.start(pod, boundAt)
	return true
}

func (q *SchedulingQueue) placePending() {
	waiting := q.Pending
	areAlike := !q.isMixed
	q.Pending = nil
	q.isMixed = false
	if !areAlike {
		q.Pending = make([]*Pod, 0, len(waiting))
		slices.SortStableFunc(waiting, func(a, b *Pod) int { return cmp.Compare(b.Priority(), a.Priority()) })
	}
	q.run.State.passes++
	pass := q.run.State.passes
	placedAny := false
	for i := 0; i < len(waiting); i++ {
		pod := waiting[i]
		if !pod.Active() {
			continue
		}
		worthTrying := !pod.standsForItsTemplate() || pod.Template.refusedIn != pass
		if worthTrying && q.place(pod) {
			placedAny = true
			pod.replicas.record(Event{Reason: PodAssigned, Pod: pod})
			continue
		}
		if areAlike && pod.standsForItsTemplate() && len(q.Pending) == 0 {
			q.Pending = waiting[i:]
			break
		}
		q.Add(pod)
		if worthTrying && pod.standsForItsTemplate() { // it may have just been nominated
			pod.Template.refusedIn = pass
			i += q.passOverSiblings(pod, waiting[i+1:])
		}
	}
	if placedAny {
		q.Wake()
	}
}

// passOverSiblings leaves Pending, and counts, the Pods of the input that follow one which fits nowhere and are like it.
// Each has a template of its own, and would otherwise be tried after every change in the cluster.
func (q *SchedulingQueue) passOverSiblings(refused *Pod, rest []*Pod) int {
	if refused.Source == nil || refused.Template.NamesNode {
		return 0
	}
	state := q.run.State
	conditions := state.Conditions(refused.Template)
	count := 0
	for _, pod := range rest {
		isLike := pod.Source != nil && pod.Template.Traits == refused.Template.Traits && state.Conditions(pod.Template) == conditions
		if !isLike || !pod.Active() || !pod.standsForItsTemplate() || pod.Template.refusedIn == state.passes {
			break
		}
		pod.Template.refusedIn = state.passes
		q.Add(pod)
		count++
	}
	q.run.Scheduler.Pass(refused, count)
	return count
}
