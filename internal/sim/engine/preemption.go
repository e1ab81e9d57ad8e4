package engine

// nominate keeps a node's room for a pod that has preempted others there.
func (s *State) nominate(pod *Pod, node *Node) {
	s.logNominatedNode(pod)
	pod.NominatedNode = node
	node.nominated = append(node.nominated, pod)
	s.onRollback(func() { node.nominated = node.nominated[:len(node.nominated)-1] })
}

// logNominatedNode logs that the room which is kept for a pod may be free again.
func (s *State) logNominatedNode(pod *Pod) {
	if pod.NominatedNode != nil {
		s.Freed.add(pod.NominatedNode.Slot)
	}
}

// NominatedAhead lists the Pending pods whose room on the node a pod may not take.
func (n *Node) NominatedAhead(of *Pod) []*Pod {
	var ahead []*Pod
	for _, pod := range n.nominated {
		waiting := pod.Active() && pod.Node == nil && pod.NominatedNode == n
		if waiting && pod != of && pod.Priority() >= of.Priority() {
			ahead = append(ahead, pod)
		}
	}
	return ahead
}

// Priority is the pod's value for the scheduler.
func (p *Pod) Priority() int { return p.Template.Admission.Priority.Value }

// SupposeGone takes a pod off its node until the returned function is called, which must be before anything else changes.
func (s *State) SupposeGone(pod *Pod) (putBack func()) {
	before := pod.PodState
	s.suppose(pod, PodState{})
	return func() { s.suppose(pod, before) }
}

func (s *State) suppose(pod *Pod, next PodState) {
	s.isSupposing = true
	s.movePod(pod, next)
	s.isSupposing = false
}

// preempt deletes pods of lower priority, if that makes room for one that fits nowhere.
func (q *SchedulingQueue) preempt(pod *Pod) {
	// A Pod of the input has had its chance with the real scheduler.
	if q.OnPreempt == nil || pod.Source != nil {
		return
	}
	node, victims := q.run.Scheduler.Preempt(pod)
	if node == nil {
		return
	}
	q.run.State.nominate(pod, node)
	for _, victim := range victims {
		if victim.Active() {
			q.OnPreempt(victim, pod)
		}
	}
}
