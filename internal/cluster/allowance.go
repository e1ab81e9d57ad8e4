package cluster

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Census is what the disruption controller counts among a budget's pods.
type Census struct {
	// Pods includes those that are terminating or not ready.
	Pods    int
	Healthy int
	// Scale sums the replicas of their owners. Pods without an owner add nothing.
	Scale int
	// Unscalable is set when an owner has no replica count, as a Job and a DaemonSet do not.
	Unscalable bool
}

// Allowance is a budget's status.
type Allowance struct {
	Census
	Expected int
	Desired  int
	Allowed  int
	// Failed is set when the controller cannot work the budget out, and so allows nothing.
	Failed bool
}

// Limit is all of a budget that its allowance depends on.
type Limit struct {
	count manifest.Count
	// isMaximum is set for maxUnavailable.
	isWritten, isMaximum bool
}

// LimitOf reads a budget.
func LimitOf(b *manifest.Budget) Limit {
	return Limit{count: b.Limit().Value, isWritten: b.Limit().Written, isMaximum: b.MaxUnavailable.Written}
}

// Allow works out a budget, as getExpectedPodCount does in the disruption controller.
func (l Limit) Allow(census Census) Allowance {
	a := Allowance{Census: census}
	switch {
	case !l.isWritten:
	case !l.isMaximum && !l.count.Percent:
		a.Expected = census.Pods
		a.Desired = l.count.Up(0)
	case census.Unscalable:
		a.Failed = true
	case l.isMaximum:
		a.Expected = census.Scale
		a.Desired = max(census.Scale-l.count.Up(census.Scale), 0)
	default:
		a.Expected = census.Scale
		a.Desired = l.count.Up(census.Scale)
	}
	if a.Expected > 0 {
		a.Allowed = max(census.Healthy-a.Desired, 0)
	}
	return a
}

// AtRest is the budget's status with every replica healthy and no Job running, unless it covers only Jobs.
func (b *Budget) AtRest() Allowance {
	census := Census{Pods: b.OtherPods, Scale: b.OtherPods}
	b.addSelected(&census, false)
	if census.Pods == 0 {
		b.addSelected(&census, true)
	}
	if pods := b.DescribedPods(); pods > 0 {
		census = Census{Pods: pods, Scale: pods}
	}
	census.Healthy = census.Pods
	return LimitOf(b.Budget).Allow(census)
}

// DescribedPods is the number that `kubectl describe` gave, where the input has none of them.
func (b *Budget) DescribedPods() int {
	if b.Partial == nil || len(b.Selected)+b.OtherPods > 0 {
		return 0
	}
	return b.Partial.Pods
}

// addSelected counts either the batch workloads or the others.
func (b *Budget) addSelected(census *Census, batch bool) {
	for _, w := range b.Selected {
		kind := w.Descriptor()
		if kind.Batch != batch || w.Count.Value == 0 {
			continue
		}
		census.Pods += w.Count.Value
		if kind.Scales {
			census.Scale += w.Count.Value
		}
		if b.CannotCount(w) {
			census.Unscalable = true
		}
	}
}

// Sum shows how the allowance follows from the budget.
func (a Allowance) Sum(b *manifest.Budget) string {
	limit := b.Limit()
	required := fmt.Sprintf("%d required", a.Desired)
	switch {
	case !limit.Written:
		return "with neither minAvailable nor maxUnavailable, a budget allows nothing"
	case a.Failed:
		return fmt.Sprintf("%s: %s needs a replica count, which Jobs, DaemonSets and custom owners without a scale lack, so the budget allows nothing", limit.Key(), limit.Value)
	case b.MaxUnavailable.Written && limit.Value.Percent:
		required += fmt.Sprintf(" (%d less %s, rounded up)", a.Expected, limit.Value)
	case b.MaxUnavailable.Written:
		required += fmt.Sprintf(" (%d less %s)", a.Expected, limit.Value)
	case limit.Value.Percent:
		required += fmt.Sprintf(" (%s of %d, rounded up)", limit.Value, a.Expected)
	}
	return fmt.Sprintf("%d healthy - %s leaves %d to evict", a.Healthy, required, a.Allowed)
}

// AllowsNoneAsWritten reports whether the budget blocks at any replica count: maxUnavailable 0, or minAvailable 100%.
func (b *Budget) AllowsNoneAsWritten() bool {
	if b.MaxUnavailable.Written {
		return b.MaxUnavailable.Value.Number == 0
	}
	return b.MinAvailable.Value == manifest.Count{Number: 100, Percent: true}
}
