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
	// Nodes are drained at once. Those that Labels picks go one at a time, as kubectl takes them.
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
	rehearsals, err := plan.rehearsals(c.state)
	if err != nil {
		return report.out, err
	}
	var slowest kubelet.Paced
	var nodes []*engine.Node
	for i, r := range rehearsals {
		took, err := r.playAll(ctx, c, report)
		if err != nil {
			return report.out, err
		}
		for pace := range took {
			slowest[pace] = max(slowest[pace], took[pace])
		}
		nodes = append(nodes, slices.Concat(r.inTurn, r.together)...)
		if plan.Progress != nil {
			plan.Progress(float64(i+1) / float64(len(rehearsals)))
		}
	}
	var seconds *result.Window
	if len(report.out.Blockers) == 0 {
		seconds = spanning(slowest)
	}
	atOnce := len(rehearsals[0].together) + min(len(rehearsals[0].inTurn), 1)
	return report.finish(c.state, nodes, seconds, drain.Exposure{NodesAtOnce: atOnce, InputPlacementHolds: true}), nil
}

// rehearsal is the kubectl commands that are run together on the cluster at rest.
type rehearsal struct {
	plan *DrainPlan
	// together have a command each, and inTurn share one. Both are in name order.
	together []*engine.Node
	inTurn   []*engine.Node
}

func (p *DrainPlan) rehearsals(state *engine.State) ([]rehearsal, error) {
	var selected []*engine.Node
	if p.Labels != nil || p.EachNode() {
		var err error
		selected, err = nodesMatching(state, "-l", p.Labels)
		if err != nil {
			return nil, err
		}
	}
	if p.EachNode() {
		var all []rehearsal
		for node := range slices.Chunk(selected, 1) {
			all = append(all, rehearsal{plan: p, together: node})
		}
		return all, nil
	}
	named, err := nodesNamed(state, p.Nodes)
	named = slices.Compact(named)
	selected = slices.DeleteFunc(selected, func(node *engine.Node) bool { return slices.Contains(named, node) })
	return []rehearsal{{plan: p, together: named, inTurn: selected}}, err
}

// playAll reports the typical run, and returns the time at each pace, which is 0 where it is blocked.
func (r rehearsal) playAll(ctx context.Context, c simulated, report *maintenanceReport) (took kubelet.Paced, err error) {
	known := len(report.out.Blockers)
	for _, pace := range paces {
		seconds, err := r.play(ctx, c, pace, false, func(drainer *drain.Drainer, log *explain.NodeLog) {
			if pace == kubelet.Typical {
				report.addRun(drainer, log, drainer.Blockers())
			}
		})
		if err != nil {
			return took, err
		}
		if seconds == engine.Never {
			break
		}
		took[pace] = seconds
	}
	// A drain that is under way has met its blockers already.
	if len(report.out.Blockers) == known || r.plan.UnderWay != nil {
		return took, nil
	}
	// Which of several commands gets a budget's last eviction is a race, so this run lets the others win.
	r.together = slices.Clone(r.together)
	slices.Reverse(r.together)
	_, err = r.play(ctx, c, kubelet.Typical, true, func(drainer *drain.Drainer, _ *explain.NodeLog) { report.addPassed(drainer.Passed, known) })
	return took, err
}

// play returns the time taken, which is Never if it is blocked. It shows the run to read before it rolls that back.
func (r rehearsal) play(ctx context.Context, c simulated, pace kubelet.Pace, pastBlockers bool, read func(*drain.Drainer, *explain.NodeLog)) (float64, error) {
	defer c.state.Rollback()
	p := r.plan
	run := c.newRun(pace, scheduler.ToNewest)
	log := explain.NewNodeLog(run, pace == kubelet.Typical && !p.EachNode() && !pastBlockers)
	rules := drain.Rules{Force: p.Force, DeleteEmptyDir: p.DeleteEmptyDir, Retry: drain.KubectlRetry, UnderWay: p.UnderWay, PastBlockers: pastBlockers}
	drainer := drain.New(run, rules, log)
	if p.UnderWay != nil {
		drainer.WakeUnsettled()
		run.Queue.Wake()
	}
	togetherEnds := 0.0
	if len(r.together) > 0 {
		togetherEnds = engine.Never
		drainer.Drain(r.together, func() { togetherEnds = run.Clock.Now })
	}
	inTurnEnds := engine.Never
	drainer.DrainInTurn(r.inTurn, func() { inTurnEnds = run.Clock.Now })
	if err := drainer.Play(ctx); err != nil {
		return engine.Never, err
	}
	drainer.Stop()
	read(drainer, log)
	return max(togetherEnds, inTurnEnds), nil
}
