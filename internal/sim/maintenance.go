package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/result"
)

// wholeCluster is the one environment of the input, with every pod on a node.
func (s *Simulator) wholeCluster() (simulated, error) {
	input := s.cluster
	if first, second := input.FirstVariants(); first != nil {
		return simulated{}, fmt.Errorf("%s is defined at both %s and %s; give one environment at a time", first.ID(), first.At, second.At)
	}
	if !s.HasNodes() && len(input.NodeNamesOfPods()) == 0 {
		return simulated{}, errors.New("the input has no Nodes; give a dump (rollcast snapshot), --live or --node-count")
	}
	pods := 0
	for _, w := range slices.Concat(input.Workloads, input.Foreign) {
		pods += w.Running
	}
	if err := checkSize(pods, 0); err != nil {
		return simulated{}, err
	}
	return s.placedCluster(nil)
}

// NotPlayed is the report of maintenance that could not be simulated.
func NotPlayed(reason string) result.Maintenance {
	out := newMaintenanceReport().out
	out.Outcome = result.NotForecast
	out.Reason = reason
	return out
}

// maintenanceReport gathers the typical runs of a drain or an upgrade.
type maintenanceReport struct {
	out     result.Maintenance
	impacts drain.Impacts
}

func newMaintenanceReport() *maintenanceReport {
	return &maintenanceReport{
		impacts: drain.Impacts{},
		out: result.Maintenance{
			Outcome:         result.Complete,
			Blockers:        []result.Blocker{},
			BlockersAtFloor: []result.Blocker{},
			Doubts:          []result.Doubt{},
			Lost:            []result.Blocker{},
			Workloads:       []result.Disruption{},
			Nodes:           []result.Node{},
			Timeline:        []result.NodeStep{},
		},
	}
}

// addRun must come before the run is rolled back.
func (r *maintenanceReport) addRun(drainer *drain.Drainer, log *explain.NodeLog, blockers []drain.Blocker) {
	out := &r.out
	wording := explain.Blockers{Pace: kubelet.Typical, Live: drainer.Rules.UnderWay != nil}
	out.Blockers = append(out.Blockers, wording.All(blockers)...)
	out.Lost = append(out.Lost, wording.All(drainer.Losses(blockers))...)
	for _, disruption := range drainer.Disruptions {
		out.Evictions += disruption.Evictions
	}
	out.Nodes = append(out.Nodes, log.Nodes(drainer.Drains)...)
	out.Timeline = append(out.Timeline, log.Steps...)
	r.impacts.Add(drainer)
}

// addPassed adds what a run that went past its blockers found beyond those that are known. It must come before that run is rolled back.
func (r *maintenanceReport) addPassed(blockers []drain.Blocker, known int) {
	type podID struct{ namespace, name, cause string }
	type causeID struct {
		object   result.Object
		workload string
		cause    string
	}
	reported := map[podID]bool{}
	reasons := map[causeID]string{}
	idOf := func(b result.Blocker) podID {
		if b.Pod == "" || b.Cause == "pool-limit" { // its pod is only an example
			return podID{name: b.Object.Name, cause: b.Cause}
		}
		return podID{namespace: b.Namespace, name: b.Pod}
	}
	for _, blocker := range r.out.Blockers[known:] {
		reported[idOf(blocker)] = true
		reasons[causeID{blocker.Object, blocker.Workload, blocker.Cause}] = blocker.Reason
	}
	// A pod that was forced on to a new node would not have come there.
	onNewNode := func(blocker drain.Blocker) bool { return blocker.Where().Generation > 0 }
	for _, blocker := range (explain.Blockers{Pace: kubelet.Typical}).All(slices.DeleteFunc(blockers, onNewNode)) {
		own := idOf(blocker)
		own.cause = blocker.Cause
		if reported[idOf(blocker)] || reported[own] {
			continue
		}
		reported[own] = true
		// Past a blocker, the counts are ones that the budget would never allow, so the first account of a cause stands.
		id := causeID{blocker.Object, blocker.Workload, blocker.Cause}
		reasons[id] = cmp.Or(reasons[id], blocker.Reason)
		blocker.Reason = reasons[id]
		r.out.Blockers = append(r.out.Blockers, blocker)
	}
}

// finish adds what needs the cluster back at rest. Nil seconds are maintenance that is blocked.
func (r *maintenanceReport) finish(state *engine.State, nodes []*engine.Node, seconds *result.Window, exposure drain.Exposure) result.Maintenance {
	out := r.out
	out.Seconds = seconds
	if seconds == nil {
		out.Outcome = result.Blocked
	}
	out.BlockersAtFloor = explain.Blockers{}.All(drain.BlockersAtFloor(nodes))
	exposure.NearMisses = drain.NearMisses(state.Cluster)
	for _, owner := range state.Workloads {
		isStatic := owner.Kind.Name == manifest.NodeKind
		if owner.AtRest.Active == 0 || isStatic || !state.Cluster.Reports(&owner.Declared.Object) {
			continue
		}
		impact := r.impacts.Of(owner)
		gaps, byLuck := exposure.Gaps(owner, impact)
		figures := impact.Figures
		figures.HoldsFor = kubelet.Round(figures.HoldsFor)
		figures.Luck = byLuck
		declared := owner.Declared
		explain.Traffic(figures.Traffic, explain.Served{
			Cluster: state.Cluster, Traffic: &declared.Traffic, Stopping: declared.App, Starting: declared.App, IsEvicted: true,
		})
		for _, gap := range gaps {
			figures.Causes = append(figures.Causes, explain.Gap(gap, owner, &figures))
		}
		out.Workloads = append(out.Workloads, figures)
	}
	return out
}
