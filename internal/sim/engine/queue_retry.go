package engine

import (
	"cmp"
	"slices"
)

// placePending is one retry round.
func (q *SchedulingQueue) placePending() {
	waiting := q.Pending
	areAlike := !q.isMixed
	q.Pending = nil
	q.isMixed = false
	if !areAlike {
		q.Pending = make([]*Pod, 0, len(waiting))
		slices.SortStableFunc(waiting, func(a, b *Pod) int { return cmp.Compare(b.Priority(), a.Priority()) })
	}
	q.run.State.retryRound++
	round := q.run.State.retryRound
	placedAny := false
	for i := 0; i < len(waiting); i++ {
		pod := waiting[i]
		if !pod.Active() {
			continue
		}
		worthTrying := !pod.standsForItsTemplate() || pod.Template.refusedIn != round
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
			pod.Template.refusedIn = round
			i += q.skipLikePods(pod, waiting[i+1:])
		}
	}
	if placedAny {
		q.Wake()
	}
}

// skipLikePods takes a Pod of the input that fits nowhere. It leaves those like it that come next Pending, and
// returns their number. Each has a template of its own, and would otherwise be tried after every change in the cluster.
func (q *SchedulingQueue) skipLikePods(refused *Pod, rest []*Pod) int {
	if refused.Source == nil || refused.Template.NamesNode {
		return 0
	}
	state := q.run.State
	nodeRules := state.NodeRulesID(refused.Template)
	count := 0
	for _, pod := range rest {
		isLike := pod.Source != nil && pod.Template.Traits == refused.Template.Traits && state.NodeRulesID(pod.Template) == nodeRules
		if !isLike || !pod.Active() || !pod.standsForItsTemplate() || pod.Template.refusedIn == state.retryRound {
			break
		}
		pod.Template.refusedIn = state.retryRound
		q.Add(pod)
		count++
	}
	q.run.Scheduler.SkipSearches(refused, count)
	return count
}
