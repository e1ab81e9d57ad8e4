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
	// healthy pods need the budget to have one to spare. The others have rules of their own.
	healthy, unhealthy []*eviction
	// onClock counts the tries of healthy pods.
	onClock int
}

func (d *Drainer) refuse(e *eviction) {
	e.refusals++
	if e.refusals == 1 {
		e.drain.waiting++
		d.Recorder.NodePhase(e.drain.Node, Waiting)
		d.Recorder.Record(Event{Reason: EvictionRefused, Pod: e.pod})
	}
	budget := e.pod.Template.Budgets[0]
	wait := d.Rules.Retry(e.refusals)
	if budget.Declared.SyncFailed && budget.Status().Failed {
		wait = max(wait, unobservedBudgetWait)
	}
	e.due = d.run.Clock.Now + wait
	if d.refused[budget] == nil {
		d.refused[budget] = &waitlist{}
	}
	list := d.refused[budget]
	if e.pod.Healthy() {
		list.healthy = append(list.healthy, e)
	} else {
		list.unhealthy = append(list.unhealthy, e)
	}
}

// budgetChanged is told whether the pod that has changed it has just stopped being healthy.
func (d *Drainer) budgetChanged(budget *engine.Budget, pod *engine.Pod, fell bool) {
	if list := d.refused[budget]; list != nil {
		if fell {
			list.moveToUnhealthy(pod)
		}
		for _, e := range list.unhealthy {
			d.skipFailingTries(e)
			d.run.Clock.At(e.due, func() { d.evict(e) })
		}
		list.unhealthy = nil
		d.playSoonestTries(budget, list)
	}
	if d.OnBudgetChange != nil {
		d.OnBudgetChange(budget, fell)
	}
}

func (l *waitlist) moveToUnhealthy(pod *engine.Pod) {
	if i := slices.IndexFunc(l.healthy, func(e *eviction) bool { return e.pod == pod }); i >= 0 {
		l.unhealthy = append(l.unhealthy, l.healthy[i])
		l.healthy = slices.Delete(l.healthy, i, i+1)
	}
}

// playSoonestTries plays as many as the budget has to spare.
func (d *Drainer) playSoonestTries(budget *engine.Budget, list *waitlist) {
	for len(list.healthy) > 0 && list.onClock < budget.Status().Allowed {
		soonest := 0
		for i, e := range list.healthy {
			d.skipFailingTries(e)
			if e.due < list.healthy[soonest].due-sameInstant {
				soonest = i
			}
		}
		e := list.healthy[soonest]
		list.healthy = slices.Delete(list.healthy, soonest, soonest+1)
		list.onClock++
		d.run.Clock.At(e.due, func() {
			list.onClock--
			d.evict(e)
			d.playSoonestTries(budget, list)
		})
	}
}

// sameInstant keeps the rounding of sums from settling which of two tries is first.
const sameInstant = 1e-6

// skipFailingTries counts those that come before the budget's status shows a change.
func (d *Drainer) skipFailingTries(e *eviction) {
	shownAt := d.run.Clock.Now + d.run.Delays.Notice
	for e.due < shownAt {
		e.refusals++
		interval := d.Rules.Retry(e.refusals)
		if interval == d.Rules.Retry(e.refusals+1) {
			e.due += interval * math.Ceil((shownAt-e.due)/interval)
		} else {
			e.due += interval
		}
	}
}
