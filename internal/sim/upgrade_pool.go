package sim

import (
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/result"
)

// poolForecast gathers the runs of one pool.
type poolForecast struct {
	upgrade  *upgradeForecast
	pool     *nodepool.Pool
	resolved result.Plan
	progress func(float64)

	summary result.Plan
	took    kubelet.Paced
	// The unlucky run has the scheduler's ties going badly.
	unluckyTook       float64
	unluckyMovedTwice int
}

// upgradeRun is one way to play a pool.
type upgradeRun struct {
	pace         kubelet.Pace
	ties         scheduler.Ties
	pastBlockers bool
	// read is shown the run before it is rolled back.
	read func(*nodepool.Upgrade, *explain.NodeLog)
}

func (p *poolForecast) playAll(ctx context.Context) (err error) {
	f := p.upgrade
	var notes []nodepool.Note
	p.resolved, notes, err = f.settings.Resolve(f.cluster.state.Cluster, p.pool)
	if err != nil {
		return err
	}
	f.note(explain.ProviderNote(p.pool.Provider))
	for _, note := range notes {
		f.note(explain.PoolNote(note))
	}
	known := len(f.report.out.Blockers)
	if err := p.play(ctx, 0, upgradeRun{read: p.readTypical}); err != nil {
		return err
	}
	rest := []upgradeRun{
		{ties: scheduler.ToOldest, read: p.readUnlucky},
		{pace: kubelet.Fast, read: func(u *nodepool.Upgrade, _ *explain.NodeLog) { p.took[kubelet.Fast] = u.FinishedAt }},
		{pace: kubelet.Slow, read: func(u *nodepool.Upgrade, _ *explain.NodeLog) { p.took[kubelet.Slow] = u.FinishedAt }},
	}
	if p.took[kubelet.Typical] == engine.Never {
		rest = []upgradeRun{{pastBlockers: true, read: func(u *nodepool.Upgrade, _ *explain.NodeLog) {
			f.report.addPassed(slices.Concat(u.Drainer.Passed, u.Blockers()), known)
		}}}
	}
	for i, run := range rest {
		if err := p.play(ctx, i+1, run); err != nil {
			return err
		}
	}
	return nil
}

// play takes the run's index, of which only the first keeps its steps.
func (p *poolForecast) play(ctx context.Context, index int, how upgradeRun) error {
	const runs = 4
	f := p.upgrade
	defer f.cluster.state.Rollback()
	run := f.cluster.newRun(how.pace, how.ties)
	log := explain.NewNodeLog(run, index == 0)
	log.StartsAt = f.report.endsAt
	u := nodepool.NewUpgrade(run, p.pool, f.settings, p.resolved, log)
	u.Drainer.Rules.PastBlockers = how.pastBlockers
	u.Progress = func(share float64) { p.progress((float64(index) + share) / runs) }
	if err := u.Play(ctx); err != nil {
		return err
	}
	how.read(u, log)
	return nil
}

func (p *poolForecast) readTypical(u *nodepool.Upgrade, log *explain.NodeLog) {
	f := p.upgrade
	p.summary = u.Plan
	p.took[kubelet.Typical] = u.FinishedAt
	f.report.addRun(u.Drainer, log, u.Blockers())
	f.report.endsAt += min(u.FinishedAt, log.Now())
	f.exposure.NodesAtOnce = max(f.exposure.NodesAtOnce, u.Drainer.MostAtOnce)
}

func (p *poolForecast) readUnlucky(u *nodepool.Upgrade, _ *explain.NodeLog) {
	p.unluckyTook = u.FinishedAt
	p.unluckyMovedTwice = u.Plan.PodsMovedTwice
	for _, disruption := range u.Drainer.Disruptions {
		if disruption.WentDown() {
			p.upgrade.exposure.DownIfUnlucky[disruption.Workload.Pods.Workload] = true
		}
	}
}

func (p *poolForecast) row() result.Pool {
	row := result.Pool{
		Name:           p.pool.Name,
		Provider:       p.pool.Provider.Name,
		Nodes:          len(p.pool.Nodes),
		Spot:           p.pool.Spot,
		Outcome:        result.Blocked,
		MaxSurge:       p.resolved.MaxSurge,
		MaxUnavailable: p.resolved.MaxUnavailable,
	}
	if took := p.took[kubelet.Typical]; took < engine.Never {
		row.Outcome = result.Complete
		row.Seconds = new(kubelet.Round(took))
	}
	return row
}
