package drain

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// unobservedBudgetWait is the Retry-After of a refusal by a budget whose status has never been worked out.
const unobservedBudgetWait = 10

// waitlist holds the evictions that one budget has refused. Only tries that might succeed go on the clock.
type waitlist struct {
	budget *engine.Budget
	// healthy pods need the budget to have one to spare. The others have rules of their own.
	healthy, unhealthy []retry
	// onClock counts the tries of healthy pods.
	onClock int32
	// isAwake is set once the budget's workloads have been looked at.
	isAwake bool
}

// retry is an eviction that has been refused so many times, and is next tried when it is due.
type retry struct {
	eviction *eviction
	due      float64
	podID    int32
	refusals int32
}

func (d *Drainer) waitlistOf(budget *engine.Budget) *waitlist {
	list := d.waitlists[budget]
	if list == nil {
		list = &waitlist{budget: budget}
		d.waitlists[budget] = list
	}
	return list
}

// waitlistOf remembers the last, as most workloads have one budget.
func (x *Disruption) waitlistOf(budget *engine.Budget) *waitlist {
	if x.lastWaitlist == nil || x.lastWaitlist.budget != budget {
		x.lastWaitlist = x.drainer.waitlistOf(budget)
	}
	return x.lastWaitlist
}

func (d *Drainer) refuse(e *eviction) {
	e.refusals++
	if e.refusals == 1 {
		e.drain.waiting++
		d.Recorder.NodePhase(e.drain.Node, Waiting)
		d.Recorder.Record(Event{Reason: EvictionRefused, Pod: e.pod})
	}
	budget := e.pod.Template.Budgets[0]
	wait := d.Rules.Retry(int(e.refusals))
	if budget.Status().Failed && budget.Declared.SyncFailed {
		wait = max(wait, unobservedBudgetWait)
	}
	next := retry{eviction: e, podID: e.pod.ID, refusals: e.refusals, due: d.run.Clock.Now + wait}
	list := e.disruption.waitlistOf(budget)
	if e.pod.Healthy() {
		list.healthy = append(list.healthy, next)
	} else {
		list.unhealthy = append(list.unhealthy, next)
	}
}

func (d *Drainer) tryAgain(e *eviction, refusals int32) {
	e.refusals = refusals
	d.evict(e)
}

// budgetChanged is told whether the pod that has changed it has just stopped being healthy.
func (d *Drainer) budgetChanged(list *waitlist, pod *engine.Pod, fell bool) {
	if fell {
		list.moveToUnhealthy(pod)
	}
	for i := range list.unhealthy {
		r := &list.unhealthy[i]
		d.skipFailingTries(r)
		d.run.Clock.At(r.due, func() { d.tryAgain(r.eviction, r.refusals) })
	}
	list.unhealthy = nil
	d.playSoonestTries(list)
	if d.OnBudgetChange != nil {
		d.OnBudgetChange(list.budget, pod)
	}
}

func (l *waitlist) moveToUnhealthy(pod *engine.Pod) {
	if i := slices.IndexFunc(l.healthy, func(r retry) bool { return r.podID == pod.ID }); i >= 0 {
		l.unhealthy = append(l.unhealthy, l.healthy[i])
		l.healthy = slices.Delete(l.healthy, i, i+1)
	}
}

// playSoonestTries plays as many as the budget has to spare.
func (d *Drainer) playSoonestTries(list *waitlist) {
	for len(list.healthy) > 0 && int(list.onClock) < list.budget.Allowed() {
		soonest := 0
		for i := range list.healthy {
			d.skipFailingTries(&list.healthy[i])
			if list.healthy[i].due < list.healthy[soonest].due-sameInstant {
				soonest = i
			}
		}
		r := list.healthy[soonest]
		list.healthy = slices.Delete(list.healthy, soonest, soonest+1)
		list.onClock++
		e := r.eviction
		refusals := r.refusals
		d.run.Clock.At(r.due, func() {
			list.onClock--
			d.tryAgain(e, refusals)
			d.playSoonestTries(list)
		})
	}
}

// sameInstant keeps the rounding of sums from settling which of two tries is first.
const sameInstant = 1e-6

// skipFailingTries counts those that come before the budget's status shows a change.
func (d *Drainer) skipFailingTries(r *retry) {
	shownAt := d.run.Clock.Now + d.run.Delays.Notice
	for r.due < shownAt {
		r.refusals++
		interval := d.Rules.Retry(int(r.refusals))
		if interval == d.Rules.Retry(int(r.refusals)+1) {
			r.due += interval * math.Ceil((shownAt-r.due)/interval)
		} else {
			r.due += interval
		}
	}
}
