package scheduler

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// candidate is a node on which a pod fits once the victims are gone.
type candidate struct {
	node *engine.Node
	// victims are the most important first.
	victims []*engine.Pod
	// brokenBudgets counts the victims whose budget has none to spare.
	brokenBudgets int
}

// Preempt picks a node and the pods to delete there, or nil. It models the DefaultPreemption plugin.
func (s *Scheduler) Preempt(pod *engine.Pod) (*engine.Node, []*engine.Pod) {
	_, pinned := namedNode(s.state, pod)
	if pod.Template.Admission.Priority.NeverPreempts || pod.Priority() <= s.state.LowestPriority || pinned || awaitsVictims(pod) {
		return nil, nil
	}
	if target := pod.TargetNode(); target != nil {
		if found, helps := s.victimsOn(pod, target); helps {
			return target, found.victims
		}
		return nil, nil
	}
	if s.preemptsNowhere.stillHolds(s.state, pod, s.canPreemptOn) {
		return nil, nil
	}
	var candidates []candidate
	for node := range s.nodesToPreemptOn(pod) {
		if found, helps := s.victimsOn(pod, node); helps {
			candidates = append(candidates, found)
		}
		if len(candidates) == sampleSize {
			break
		}
	}
	if len(candidates) == 0 {
		s.preemptsNowhere.note(s.state, pod)
		return nil, nil
	}
	best := slices.MinFunc(candidates, byHarm)
	return best.node, best.victims
}

// nodesToPreemptOn yields the oldest first. It leaves out those that are known not to suit the pod, however empty.
func (s *Scheduler) nodesToPreemptOn(pod *engine.Pod) iter.Seq[*engine.Node] {
	suited := s.index.suitedTo(pod.Template)
	if suited == nil {
		return s.state.Nodes.All()
	}
	return func(yield func(*engine.Node) bool) {
		for _, slot := range slices.Backward(suited.now(s.state)) {
			if !yield(s.state.Nodes.At(slot)) {
				return
			}
		}
	}
}

func (s *Scheduler) canPreemptOn(pod *engine.Pod, node *engine.Node) bool {
	_, helps := s.victimsOn(pod, node)
	return helps
}

// awaitsVictims models PodEligibleToPreemptOthers: a pod does not preempt again while its victims are stopping.
func awaitsVictims(pod *engine.Pod) bool {
	node := pod.NominatedNode
	return node != nil && !node.Unschedulable &&
		slices.ContainsFunc(node.Pods, func(other *engine.Pod) bool { return other.Terminating && other.Priority() < pod.Priority() })
}

// victimsOn models SelectVictimsOnNode: it takes away every lower pod, and puts back those that still fit.
func (s *Scheduler) victimsOn(pod *engine.Pod, node *engine.Node) (candidate, bool) {
	isUnsuited := pod.TargetNode() == nil && firstRefusal(nodeFilters, pod, node) != fits
	if isUnsuited || !ReachesVolumes(pod, node) || slices.ContainsFunc(pod.Template.Requests, node.IsTooSmallFor) {
		return candidate{}, false
	}
	lower := slices.DeleteFunc(slices.Clone(node.Pods), func(other *engine.Pod) bool { return other.Priority() >= pod.Priority() })
	if len(lower) == 0 {
		return candidate{}, false
	}
	slices.SortFunc(lower, byImportance)
	breaking, others := splitByBudget(lower)

	putBack := map[*engine.Pod]func(){}
	for _, other := range lower {
		putBack[other] = s.state.SupposeGone(other)
	}
	found := candidate{node: node}
	helps := Fits(pod, node)
	for i, other := range slices.Concat(breaking, others) {
		putBack[other]()
		if !helps || Fits(pod, node) {
			continue
		}
		putBack[other] = s.state.SupposeGone(other)
		found.victims = append(found.victims, other)
		if i < len(breaking) {
			found.brokenBudgets++
		}
	}
	for _, victim := range found.victims {
		putBack[victim]()
	}
	slices.SortFunc(found.victims, byImportance)
	return found, len(found.victims) > 0
}

func byImportance(a, b *engine.Pod) int {
	return cmp.Or(cmp.Compare(b.Priority(), a.Priority()), engine.ByAge(a, b))
}

// splitByBudget models filterPodsWithPDBViolation.
func splitByBudget(pods []*engine.Pod) (breaking, others []*engine.Pod) {
	spent := map[*engine.Budget]int{}
	for _, pod := range pods {
		breaks := false
		for _, budget := range pod.Template.Budgets {
			spent[budget]++
			breaks = breaks || spent[budget] > budget.Status().Allowed
		}
		if breaks {
			breaking = append(breaking, pod)
		} else {
			others = append(others, pod)
		}
	}
	return breaking, others
}

// byHarm models pickOneNodeForPreemption.
func byHarm(a, b candidate) int {
	return cmp.Or(
		cmp.Compare(a.brokenBudgets, b.brokenBudgets),
		cmp.Compare(a.victims[0].Priority(), b.victims[0].Priority()),
		cmp.Compare(a.prioritySum(), b.prioritySum()),
		cmp.Compare(len(a.victims), len(b.victims)),
		engine.ByAge(b.victims[0], a.victims[0]),
	)
}

// prioritySum makes every priority positive first, so that one more victim never lowers it.
func (c candidate) prioritySum() int64 {
	var sum int64
	for _, victim := range c.victims {
		sum += int64(victim.Priority()) - math.MinInt32
	}
	return sum
}
