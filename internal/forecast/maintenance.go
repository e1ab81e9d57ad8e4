package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Drain rehearses a drain.
func (f *Forecaster) Drain(ctx context.Context, plan sim.DrainPlan) (*result.Drain, error) {
	played, err := f.sim.Drain(ctx, plan)
	if err != nil {
		return nil, f.withOmissions(err)
	}
	out := &result.Drain{EachNode: plan.EachNode(), Maintenance: played}
	out.Header = f.maintenanceHeader(&out.Maintenance)
	f.reachOfDrain(out).qualify(&out.Header)
	return out, nil
}

// Upgrade plays a plan, or compares it at several surges.
func (f *Forecaster) Upgrade(ctx context.Context, plan sim.UpgradePlan, surges []manifest.Count) (*result.Upgrade, error) {
	var out result.Upgrade
	var comparisons []result.Comparison
	progress := plan.Progress
	best := -1
	for i := range max(len(surges), 1) {
		if len(surges) > 0 {
			plan.Surge = &surges[i]
		}
		if progress != nil {
			plan.Progress = func(share float64) { progress((float64(i) + share) / float64(max(len(surges), 1))) }
		}
		played, err := f.sim.Upgrade(ctx, plan)
		if err != nil {
			return nil, f.withOmissions(err)
		}
		if i == 0 {
			out = played
		}
		if len(surges) < 2 {
			break
		}
		row, keepsServing := comparisonRow(surges[i], played.Plan, played.Maintenance)
		if keepsServing && (best < 0 || row.Seconds.Typical < comparisons[best].Seconds.Typical) {
			out = played
			best = i
		}
		comparisons = append(comparisons, row)
	}
	if best >= 0 {
		comparisons[best].Recommended = true
	}
	out.Comparisons = comparisons
	aboutPools := out.Assumptions
	if len(out.Pools) > 1 {
		aboutPools = append(aboutPools, "The pools go one after another, in name order.")
	}
	out.Header = f.maintenanceHeader(&out.Maintenance)
	f.reachOfUpgrade(&out, plan.Pool).qualify(&out.Header)
	out.Assumptions = append(aboutPools, out.Assumptions...)
	if plan.NodeStartup == nil {
		out.Assumptions = append(out.Assumptions, fmt.Sprintf("A new node takes %s. Give its real time with --node-startup.", words.Seconds(out.NodeStartup)))
	}
	return &out, nil
}

func comparisonRow(surge manifest.Count, plan result.Plan, played result.Maintenance) (row result.Comparison, keepsServing bool) {
	row = result.Comparison{
		Surge: surge.String(), MaxSurge: plan.MaxSurge, Outcome: played.Outcome, Seconds: played.Seconds,
		ExtraNodes: plan.ExtraNodes, PodsMovedTwice: plan.PodsMovedTwice, Down: []result.Object{}, Lucky: []result.Object{},
	}
	keepsServing = played.Outcome == result.Complete
	for _, w := range played.Workloads {
		if w.Down {
			row.Down = append(row.Down, w.Object)
			keepsServing = keepsServing && w.Replicas == 1
		} else if w.Luck {
			row.Lucky = append(row.Lucky, w.Object)
		}
	}
	return row, keepsServing
}

// UnreadHeader is the header alone, if some input could not be read. That may be why no forecast can be made.
func (f *Forecaster) UnreadHeader() (result.Header, bool) {
	h := f.header()
	h.Coverage = result.Coverage{NotAnalysed: h.Coverage.Forecast + h.Coverage.NotAnalysed}
	return h, len(f.cluster.Unread) > 0
}

func (f *Forecaster) maintenanceHeader(played *result.Maintenance) result.Header {
	h := f.header()
	// An owner whose pods are in the input takes part, under the assumption below.
	takesPart := map[result.Object]bool{}
	evicted := map[result.Object]bool{}
	for _, w := range played.Workloads {
		takesPart[w.Object] = true
		evicted[w.Object] = w.Evictions > 0
	}
	h.NotAnalysed = slices.DeleteFunc(h.NotAnalysed, func(n result.NotAnalysed) bool { return takesPart[n.Object] })
	h.Coverage.Forecast += h.Coverage.NotAnalysed - len(h.NotAnalysed)
	h.Coverage.NotAnalysed = len(h.NotAnalysed)
	all := slices.Concat(f.cluster.Workloads, f.cluster.Foreign)
	assume := func(s sentence, applies func(*cluster.Workload) bool) {
		if names := nameSome(all, applies); names != "" {
			h.Assumptions = append(h.Assumptions, s.about(names))
		}
	}
	assume(assumedPlacement, func(w *cluster.Workload) bool { return w.NeedsPlacing() && w.Running > 0 })
	assume(idleJobs, func(w *cluster.Workload) bool { return w.IsBatch() && w.UID == "" && len(w.Pods) == 0 })
	assume(foreignOwner, func(w *cluster.Workload) bool { return w.Foreign && evicted[w.Ref()] })
	assume(staysUnready, func(w *cluster.Workload) bool {
		return slices.ContainsFunc(w.ActivePods(), func(p *cluster.Pod) bool {
			return p.Status.Phase != "" && !p.Status.Ready && p.Template.NodeName.Written
		})
	})
	assume(volumesLeftOut, func(w *cluster.Workload) bool {
		return evicted[w.Ref()] && (len(w.Template.Claims) > 0 || len(w.Pods) > 0 && len(w.Pods[0].Template.Claims) > 0)
	})
	h.Assumptions = append(h.Assumptions, f.dumpAssumptions()...)
	for _, w := range f.cluster.Workloads {
		if len(w.Placeholders()) > 0 {
			played.Unknown = append(played.Unknown, w.Ref())
		}
	}
	moved := slices.DeleteFunc(slices.Clone(all), func(w *cluster.Workload) bool { return !evicted[w.Ref()] })
	played.LowerBound = slices.ContainsFunc(moved, func(w *cluster.Workload) bool { return w.App.StartUnknown() && len(w.Budgets) > 0 })
	h.Assumptions = append(h.Assumptions, timeAssumptions(moved, "replacements then serve sooner than they really would")...)
	h.Assumptions = append(h.Assumptions, trafficAssumptions(moved)...)
	switch {
	case len(f.cluster.Set.Nodes) > 0:
	case f.cluster.Options.NodeCount > 0:
		h.Assumptions = append(h.Assumptions, f.assumedNodes())
	default:
		h.Assumptions = append(h.Assumptions, "The input has no Nodes, so those that its Pods name are assumed, each holding 110 pods of any size.")
	}
	return h
}
