package release

import (
	"math"

	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// verdict is what a tool makes of an object at one moment.
type verdict int

const (
	waiting verdict = iota
	passed
	failed
)

func passedIf(condition bool) verdict {
	if condition {
		return passed
	}
	return waiting
}

// StepKind is what a tool waits for.
type StepKind int

// A Hook and a RolloutStatus are of one item.
const (
	Hook StepKind = iota
	Wait
	RolloutStatus
	Wave
)

// Step is one wait of a tool, which gets the whole timeout.
type Step struct {
	Kind  StepKind
	Phase whatif.Phase
	Items []*Item
	// To is Never while it lasts.
	From, To float64
	// Last is the item that passed last, or nil if none kept it waiting.
	Last   *Item
	lastAt float64

	test func(*Item) verdict
	// pollsEvery is 0 for a tool that watches.
	pollsEvery float64
	// failsFast is set if one failure ends the wait. If not, it ends once no item is left waiting.
	failsFast bool

	verdicts []verdict
	counts   [failed + 1]int
}

// await calls then when every item has passed, and otherwise ends the release.
func (s *Sync) await(step *Step, then func()) {
	step.From = s.clock.Now
	step.To = engine.Never
	s.Steps = append(s.Steps, step)
	hasEnded := func() bool { return step.To != engine.Never }
	look := s.clock.NewTimer(func() {
		if !hasEnded() {
			s.decide(step, then)
		}
	})
	step.verdicts = make([]verdict, len(step.Items))
	step.counts[waiting] = len(step.Items)
	for n, item := range step.Items {
		step.judge(n)
		item.onChange = func() {
			if hasEnded() || !step.judge(n) {
				return
			}
			if step.Last == nil || s.clock.Now > step.lastAt {
				step.Last = item
				step.lastAt = s.clock.Now
			}
			look.Start(step.untilNextLook(s.clock.Now))
		}
	}
	s.clock.AtUnless(step.From+s.timeoutOf(step), hasEnded, func() {
		step.To = s.clock.Now
		s.end(result.TimedOut, step.unfinished())
	})
	s.decide(step, then)
}

// timeoutOf is what is left of the whole sync's under Argo CD, and else the step's own.
func (s *Sync) timeoutOf(step *Step) float64 {
	if step.Kind == Wave {
		return s.StepTimeout() - (step.From - launchDelay)
	}
	return s.StepTimeout()
}

// judge reports whether an item's verdict has changed.
func (step *Step) judge(n int) bool {
	before := step.verdicts[n]
	now := waiting
	if item := step.Items[n]; !item.isUnobserved {
		now = step.test(item)
	}
	step.verdicts[n] = now
	step.counts[before]--
	step.counts[now]++
	return now != before
}

func (step *Step) untilNextLook(now float64) float64 {
	if step.pollsEvery == 0 {
		return 0
	}
	return step.pollsEvery - math.Mod(now-step.From, step.pollsEvery)
}

func (s *Sync) decide(step *Step, then func()) {
	switch isSettled := step.counts[waiting] == 0; {
	case step.counts[failed] > 0 && (isSettled || step.failsFast):
		step.To = s.clock.Now
		s.end(result.Failed, step.with(failed))
	case isSettled:
		step.To = s.clock.Now
		then()
	}
}

func (step *Step) with(wanted verdict) (items []*Item) {
	for n, item := range step.Items {
		if step.verdicts[n] == wanted {
			items = append(items, item)
		}
	}
	return items
}

// unfinished are those that have not passed, or else the one that did after the tool's last look.
func (step *Step) unfinished() []*Item {
	items := append(step.with(failed), step.with(waiting)...)
	if len(items) == 0 {
		return []*Item{step.Last}
	}
	return items
}

// inTurn does something for each of the items, which calls next when it is done.
func inTurn[T any](items []T, do func(item T, next func()), then func()) {
	if len(items) == 0 {
		then()
		return
	}
	do(items[0], func() { inTurn(items[1:], do, then) })
}

// LongestStep is the least timeout under which the steps so far would have ended as they did.
func (s *Sync) LongestStep() (longest float64) {
	for _, step := range s.Steps {
		from := step.From
		if step.Kind == Wave {
			from = launchDelay
		}
		longest = max(longest, step.To-from)
	}
	return longest
}

// CriticalPath goes back from the end: to what each step waited for last, and to what that needed.
func (s *Sync) CriticalPath() map[*Item]bool {
	path := map[*Item]bool{}
	until := s.EndedAt
	follow := func(item *Item) {
		for item != nil && !path[item] {
			path[item] = true
			until = min(until, item.AppliedAt)
			if item.HeldBy == nil {
				return
			}
			item = item.Needed(item.HeldBy)
		}
	}
	for _, culprit := range s.Culprits {
		follow(culprit)
	}
	for n := len(s.Steps) - 1; n >= 0; n-- {
		if step := s.Steps[n]; step.To <= until {
			follow(step.Last)
		}
	}
	return path
}
