package sim

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Census is what the disruption controller counts among a budget's pods.
type Census struct {
	// Pods includes those that are terminating or not ready.
	Pods, Healthy int
	// Scale sums the replicas of their owners. Pods without an owner add nothing.
	Scale int
	// Unscalable is set when an owner has no replica count, as a Job and a DaemonSet do not.
	Unscalable bool
}

// Allowance is a budget's status.
type Allowance struct {
	Census
	Expected, Desired, Allowed int
	// Failed is set when the controller cannot work the budget out, and so allows nothing.
	Failed bool
}

// allow works out a budget, as getExpectedPodCount does in the disruption controller.
func allow(b *manifest.Budget, census Census) Allowance {
	a, limit := Allowance{Census: census}, b.Limit()
	switch {
	case !limit.Written:
	case !b.MaxUnavailable.Written && !limit.Value.Percent:
		a.Expected, a.Desired = census.Pods, limit.Value.Up(0)
	case census.Unscalable:
		a.Failed = true
	case b.MaxUnavailable.Written:
		a.Expected, a.Desired = census.Scale, max(census.Scale-limit.Value.Up(census.Scale), 0)
	default:
		a.Expected, a.Desired = census.Scale, limit.Value.Up(census.Scale)
	}
	if a.Expected > 0 {
		a.Allowed = max(census.Healthy-a.Desired, 0)
	}
	return a
}

// AtRest is a budget's status with every replica healthy and no Job running, unless it covers only Jobs.
func AtRest(b *cluster.Budget) Allowance {
	census := Census{Pods: b.OtherPods, Scale: b.OtherPods}
	add := func(batch bool) {
		for _, w := range b.Selected {
			if w.IsBatch() != batch || w.Count.Value == 0 {
				continue
			}
			census.Pods += w.Count.Value
			if w.Scales() {
				census.Scale += w.Count.Value
			}
			census.Unscalable = census.Unscalable || unscalable(w)
		}
	}
	if add(false); census.Pods == 0 {
		add(true)
	}
	census.Healthy = census.Pods
	return allow(b.Budget, census)
}

func unscalable(w *cluster.Workload) bool {
	return w.IsBatch() || w.Kind == manifest.DaemonSet || w.Kind == mirrorOwner
}

// budget keeps a running census of a PodDisruptionBudget's pods.
type budget struct {
	*manifest.Budget
	declared      *cluster.Budget
	pods, healthy int
	// owners counts the pods of each workload; scale and unscalable sum over those workloads.
	owners            map[*group]int
	scale, unscalable int
}

func (b *budget) status() Allowance {
	return allow(b.Budget, Census{Pods: b.pods, Healthy: b.healthy, Scale: b.scale, Unscalable: b.unscalable > 0})
}

func (b *budget) count(p *pod, sign int) {
	if !p.present {
		return
	}
	if b.owners == nil {
		b.owners = map[*group]int{}
	}
	b.pods += sign
	if before := b.owners[p.group]; before == 0 || before+sign == 0 {
		b.scale += sign * p.group.scale
		if unscalable(p.group.workload) {
			b.unscalable += sign
		}
	}
	bump(b.owners, p.group, sign)
	if p.healthy() {
		b.healthy += sign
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
		return fmt.Sprintf("%s: %s needs a replica count, which Job and DaemonSet pods lack, so the budget allows nothing", limit.Key(), limit.Value)
	case b.MaxUnavailable.Written && limit.Value.Percent:
		required += fmt.Sprintf(" (%d less %s, rounded up)", a.Expected, limit.Value)
	case b.MaxUnavailable.Written:
		required += fmt.Sprintf(" (%d less %s)", a.Expected, limit.Value)
	case limit.Value.Percent:
		required += fmt.Sprintf(" (%s of %d, rounded up)", limit.Value, a.Expected)
	}
	return fmt.Sprintf("%d healthy - %s leaves %d to evict", a.Healthy, required, a.Allowed)
}
