package sim

import (
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/result"
)

// DrainRetry is how many seconds kubectl waits after a refused eviction.
const DrainRetry = drain.KubectlRetrySeconds

// DrainPlan is one `kubectl drain --ignore-daemonsets` for each of some nodes.
type DrainPlan struct {
	// Nodes, and those that Labels picks, are drained at once.
	Nodes          []string
	Labels         *manifest.Selector
	Force          bool
	DeleteEmptyDir bool
	// UnderWay, if set, says how far each Pod has come, for a drain that has already begun.
	UnderWay func(*cluster.Pod) Moment
	// Progress, if set, is told how much is done, from 0 to 1.
	Progress func(float64)
}

// EachNode reports whether no node is picked, so that every one is rehearsed on its own.
func (p DrainPlan) EachNode() bool { return len(p.Nodes) == 0 && p.Labels == nil }

// Drain rehearses a drain at each pace.
func (s *Simulator) Drain(ctx context.Context, plan DrainPlan) (result.Maintenance, error) {
	report := newMaintenanceReport()
	c, err := s.wholeCluster()
	if err != nil {
		return report.out, err
	}
	nodes, err := plan.pick(c.state)
	if err != nil {
		return report.out, err
	}
	rehearsals := [][]*engine.Node{nodes}
	if plan.EachNode() {
		rehearsals = slices.Collect(slices.Chunk(nodes, 1))
	}
	var slowest kubelet.Paced
	for i, together := range rehearsals {
		for _, pace := range paces {
			took, err := plan.play(ctx, c, together, pace, report)
			if err != nil {
				return report.out, err
			}
			if took == engine.Never {
				break
			}
			slowest[pace] = max(slowest[pace], took)
		}
		if plan.Progress != nil {
			plan.Progress(float64(i+1) / float64(len(rehearsals)))
		}
	}
	var seconds *result.Window
	if len(report.out.Blockers) == 0 {
		seconds = spanning(slowest)
	}
	return report.finish(c.state, nodes, seconds, drain.Exposure{NodesAtOnce: len(rehearsals[0]), InputPlacementHolds: true}), nil
}

// pick returns the nodes that the plan drains, in name order.
func (p DrainPlan) pick(state *engine.State) ([]*engine.Node, error) {
	var selected []*engine.Node
	if p.Labels != nil || p.EachNode() {
		var err error
		selected, err = nodesMatching(state, "-l", p.Labels)
		if err != nil {
			return nil, err
		}
	}
	named, err := nodesNamed(state, p.Nodes)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(selected, named)
	slices.SortStableFunc(all, engine.ByName)
	return slices.Compact(all), nil
}

// play drains some nodes at once, and returns the time taken, which is Never if it is blocked. Only the typical run is reported.
func (p DrainPlan) play(ctx context.Context, c simulated, nodes []*engine.Node, pace kubelet.Pace, report *maintenanceReport) (float64, error) {
	defer c.state.Rollback()
	run := c.newRun(pace, scheduler.ToNewest)
	log := explain.NewNodeLog(run, pace == kubelet.Typical && !p.EachNode())
	rules := drain.Rules{Force: p.Force, DeleteEmptyDir: p.DeleteEmptyDir, Retry: drain.KubectlRetry, UnderWay: p.UnderWay}
	drainer := drain.New(run, rules, log)
	if p.UnderWay != nil {
		drainer.WakeUnsettled()
		run.Queue.Wake()
	}
	took := engine.Never
	drainer.Drain(nodes, func() { took = run.Clock.Now })
	if err := run.Play(ctx); err != nil {
		return took, err
	}
	drainer.Stop()
	if pace == kubelet.Typical {
		report.addRun(drainer, log, drainer.Blockers())
	}
	return took, nil
}
