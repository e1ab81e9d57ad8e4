package sim

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/result"
)

// upgradeRun is one way to play an upgrade.
type upgradeRun struct {
	pace         kubelet.Pace
	ties         scheduler.Ties
	pastBlockers bool
	// read is shown the run before it is rolled back.
	read func(playedUpgrade)
}

// playedUpgrade is a run that has ended.
type playedUpgrade struct {
	pools    []*nodepool.Upgrade
	drainer  *drain.Drainer
	log      *explain.NodeLog
	blockers []drain.Blocker
}

// took is Never if any pool is blocked.
func (p playedUpgrade) took() float64 {
	took := 0.0
	for _, pool := range p.pools {
		took = max(took, pool.FinishedAt)
	}
	return took
}

func (p playedUpgrade) movedTwice() int {
	count := 0
	for _, disruption := range p.drainer.Disruptions {
		count += disruption.MovedTwice
	}
	return count
}

// play takes the run's index, of which only the first has a log. A pool that is blocked does not hold up the next.
func (f *upgradeForecast) play(ctx context.Context, index int, how upgradeRun) error {
	const runs = 4
	defer f.cluster.state.Rollback()
	run := f.cluster.newRun(how.pace, how.ties)
	var p playedUpgrade
	var recorder drain.Recorder = drain.Unrecorded{}
	if index == 0 {
		p.log = explain.NewNodeLog(run, true)
		recorder = p.log
	}
	p.drainer = drain.New(run, drain.Rules{PastBlockers: how.pastBlockers}, recorder)
	p.drainer.WakeUnsettled() // a pod that is Pending now may fit on a new node
	nodesBefore := 0
	for i, pool := range f.pools {
		u := nodepool.NewUpgrade(run, p.drainer, pool, f.settings, f.plans[i])
		if f.progress != nil {
			u.Progress = func(replaced int) {
				f.progress((float64(index) + float64(nodesBefore+replaced)/float64(len(f.nodes))) / runs)
			}
		}
		blockers, err := u.Play(ctx)
		if err != nil {
			return err
		}
		p.pools = append(p.pools, u)
		p.blockers = append(p.blockers, blockers...)
		nodesBefore += len(pool.Nodes)
	}
	if err := run.Play(ctx); err != nil { // the last replacements have yet to get ready
		return err
	}
	p.drainer.Stop()
	how.read(p)
	return nil
}

// readTypical takes the settings of the largest pool, and the totals of all.
func (f *upgradeForecast) readTypical(p playedUpgrade) {
	f.took[kubelet.Typical] = p.took()
	f.report.addRun(p.drainer, p.log, p.blockers)
	f.exposure.NodesAtOnce = p.drainer.MostAtOnce
	out := &f.out
	out.Plan = slices.MaxFunc(f.plans, func(a, b result.Plan) int { return cmp.Compare(a.PoolNodes, b.PoolNodes) })
	out.PoolNodes = len(f.nodes)
	out.PodsMovedTwice = p.movedTwice()
	for i, u := range p.pools {
		out.NodesReplaced += u.Plan.NodesReplaced
		out.ExtraNodes = max(out.ExtraNodes, u.Plan.ExtraNodes)
		out.FailsAfter = cmp.Or(out.FailsAfter, u.Plan.FailsAfter)
		out.Pools = append(out.Pools, poolRow(f.pools[i], u))
	}
}

func poolRow(pool *nodepool.Pool, u *nodepool.Upgrade) result.Pool {
	row := result.Pool{
		Name:           pool.Name,
		Provider:       pool.Provider.Name,
		Nodes:          len(pool.Nodes),
		Spot:           pool.Spot,
		Outcome:        result.Blocked,
		MaxSurge:       u.Plan.MaxSurge,
		MaxUnavailable: u.Plan.MaxUnavailable,
	}
	if u.FinishedAt < engine.Never {
		row.Outcome = result.Complete
		row.Seconds = new(kubelet.Round(u.FinishedAt - u.BeganAt))
	}
	return row
}

func (f *upgradeForecast) readUnlucky(p playedUpgrade) {
	f.exposure.DownIfUnlucky = map[*engine.Workload]bool{}
	for _, disruption := range p.drainer.Disruptions {
		f.exposure.DownIfUnlucky[disruption.Workload.Pods.Workload] = disruption.WentDown()
	}
	f.out.Unlucky = &result.Unlucky{Outcome: result.Blocked, PodsMovedTwice: p.movedTwice()}
	if took := p.took(); took < engine.Never {
		f.out.Unlucky.Outcome = result.Complete
		f.out.Unlucky.Seconds = new(kubelet.Round(took))
	}
}

func (f *upgradeForecast) readPastBlockers(p playedUpgrade) {
	f.report.addPassed(slices.Concat(p.drainer.Passed, p.blockers), 0)
}
