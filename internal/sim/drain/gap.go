package drain

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// GapCause is a hole in a workload's protection.
type GapCause int

// Each comment names the field of the Gap that is set.
const (
	DeletedAtTimeout   GapCause = iota
	DeletedByScheduler          //
	SinglePod                   //
	SelectorMisses              // Missed
	NoBudget                    //
	BudgetAllowsAll             // Budget
	BudgetShared                // Budget
	NoReadinessProbe            // Budget
	TooFewHealthy               //
	MinReadySeconds             //
)

// Gap is why one of a workload's counts falls to 0.
type Gap struct {
	Cause  GapCause
	Budget *engine.Budget
	Missed *NearMiss
}

// NearMiss is a budget that selects nothing, and how it misses the workload that it was probably meant for.
type NearMiss struct {
	Budget *cluster.Budget
	How    []string
}

// Exposure is what makes a workload's fate a matter of placement.
type Exposure struct {
	// NodesAtOnce is how many nodes are drained together.
	NodesAtOnce int
	// InputPlacementHolds is set when pods are drained from where the input has them, and not from where they moved.
	InputPlacementHolds bool
	// DownIfUnlucky holds the workloads that go down when the scheduler's ties go against them.
	DownIfUnlucky map[*engine.Workload]bool
	NearMisses    map[*cluster.Workload]*NearMiss
}

// NearMisses finds, for each budget that selects nothing, the workload that it was probably meant for.
func NearMisses(c *cluster.Cluster) map[*cluster.Workload]*NearMiss {
	missed := map[*cluster.Workload]*NearMiss{}
	for _, budget := range c.Budgets {
		if len(budget.Selected) > 0 || budget.OtherPods > 0 {
			continue
		}
		if nearest, how := c.NearestTo(budget); nearest != nil && len(how) > 0 {
			missed[nearest] = &NearMiss{Budget: budget, How: how}
		}
	}
	return missed
}

// Gaps says why a workload's counts fall to 0, or could with other luck. The cluster must be at rest.
func (x Exposure) Gaps(owner *engine.Workload, impact *Impact) (gaps []Gap, byLuck bool) {
	figures := &impact.Figures
	if figures.Evictions == 0 && !impact.Preempted && !impact.ForcedOut || !mustStayUp(owner) {
		return nil, false
	}
	gap, unprotected := x.findGap(owner, impact)
	// Drained one at a time, nodes never hold two pods that may not share one.
	keptApart := x.NodesAtOnce < figures.Replicas && owner.Declared.SelfAntiAffinity() != nil
	placementKnown := x.InputPlacementHolds && owner.Pods[0].Source != nil
	stayedUp := !figures.Down && figures.MinServing > 0
	byLuck = stayedUp && (x.DownIfUnlucky[owner] || unprotected && !keptApart && !placementKnown)
	if unprotected && (figures.Down || byLuck) {
		gaps = append(gaps, gap)
	}
	if figures.MinAvailable == 0 && figures.MinReady > 0 && owner.Declared.MinReady.Value > 0 {
		gaps = append(gaps, Gap{Cause: MinReadySeconds})
	}
	return gaps, byLuck
}

// findGap reports false if a budget keeps a pod of the workload serving.
func (x Exposure) findGap(owner *engine.Workload, impact *Impact) (Gap, bool) {
	declared := owner.Declared
	example := owner.Pods[max(slices.IndexFunc(owner.Pods, (*engine.Pod).Active), 0)]
	budgets := example.Template.Budgets
	switch {
	case impact.ForcedOut:
		return Gap{Cause: DeletedAtTimeout}, true
	case impact.Preempted:
		return Gap{Cause: DeletedByScheduler}, true
	case impact.Figures.Replicas == 1:
		return Gap{Cause: SinglePod}, true
	case len(budgets) == 0 && x.NearMisses[declared] != nil:
		return Gap{Cause: SelectorMisses, Missed: x.NearMisses[declared]}, true
	case len(budgets) == 0:
		return Gap{Cause: NoBudget}, true
	}
	budget := budgets[0]
	allowsAll := budget.Status().Allowed >= owner.AtRest.Ready
	main := declared.App.Main
	switch {
	case allowsAll && budget.IsShared():
		return Gap{Cause: BudgetShared, Budget: budget}, true
	case allowsAll:
		return Gap{Cause: BudgetAllowsAll, Budget: budget}, true
	case main != nil && !main.ProbedForReady() && declared.App.Times(main).Startup.Max > 0:
		return Gap{Cause: NoReadinessProbe, Budget: budget}, true
	default:
		return Gap{Cause: TooFewHealthy}, impact.Figures.Down
	}
}
