package engine

import (
	"cmp"
	"slices"
)

// A Scheduler finds a pod its node.
type Scheduler interface {
	// Choose returns nil if none fits.
	Choose(pod *Pod) *Node
	// Preempt returns a node on which the pod fits once the victims are gone, or nil.
	Preempt(pod *Pod) (node *Node, victims []*Pod)
}

// SchedulingQueue binds pods to nodes, and holds those that fit nowhere until room may have appeared.
type SchedulingQueue struct {
	// Pending is by falling priority, and then oldest first. A pod that was deleted stays in it until the next try.
	Pending []*Pod
	// OnPreempt must delete the victim. If it is nil, no pod is preempted.
	OnPreempt func(victim, by *Pod)

	run   *Run
	retry Timer
	// freeAt is when the binding under way ends.
	freeAt float64
}

func newSchedulingQueue(run *Run) *SchedulingQueue {
	q := &SchedulingQueue{run: run}
	q.retry = run.Clock.NewTimer(q.placePending)
	return q
}

// Add leaves a pod Pending until the next try.
func (q *SchedulingQueue) Add(pod *Pod) { q.Pending = append(q.Pending, pod) }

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
	q.Pending = nil
	slices.SortStableFunc(waiting, func(a, b *Pod) int { return cmp.Compare(b.Priority(), a.Priority()) })
	fitsNowhere := map[*PodTemplate]bool{}
	placedAny := false
	for _, pod := range waiting {
		if !pod.Active() {
			continue
		}
		likeTheOthers := pod.TargetNode() == nil && pod.NominatedNode == nil && len(pod.Volumes()) == 0
		worthTrying := !likeTheOthers || !fitsNowhere[pod.Template]
		if worthTrying && q.place(pod) {
			placedAny = true
			pod.replicas.record(Event{Reason: PodAssigned, Pod: pod})
			continue
		}
		q.Add(pod)
		if likeTheOthers && pod.NominatedNode == nil {
			fitsNowhere[pod.Template] = true
		}
	}
	if placedAny {
		q.Wake()
	}
}
