package engine

// A Scheduler finds a pod its node.
type Scheduler interface {
	// Choose returns nil if none fits.
	Choose(pod *Pod) *Node
	// SkipSearches stands for so many calls of Choose with pods like one that has just fit nowhere.
	SkipSearches(like *Pod, times int)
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
