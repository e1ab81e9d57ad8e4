package sim

import (
	"context"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/result"
)

// UpgradePlan is how a pool of nodes is replaced. A nil setting takes the provider's default.
type UpgradePlan struct {
	Provider Provider
	// Pool picks the nodes by their labels; nil picks all.
	Pool         *manifest.Selector
	Surge        *manifest.Count
	Unavailable  *manifest.Count
	NodeStartup  *float64
	DrainTimeout *float64
	Soak         *float64
	// Progress, if set, is told how much is done, from 0 to 1.
	Progress func(float64)
}

// upgradeRuns are the typical run, the same with the scheduler's ties going badly, and the ends of the window.
var upgradeRuns = []struct {
	pace kubelet.Pace
	ties scheduler.Ties
}{
	{kubelet.Typical, scheduler.ToNewest},
	{kubelet.Typical, scheduler.ToOldest},
	{kubelet.Fast, scheduler.ToNewest},
	{kubelet.Slow, scheduler.ToNewest},
}

// upgradeForecast gathers the runs of one plan.
type upgradeForecast struct {
	cluster  simulated
	pool     []*engine.Node
	settings nodepool.Settings
	resolved result.Plan
	progress func(float64)

	summary  result.Plan
	report   *maintenanceReport
	took     kubelet.Paced
	exposure drain.Exposure
}

// Upgrade plays a plan.
func (s *Simulator) Upgrade(ctx context.Context, plan UpgradePlan) (result.Plan, result.Maintenance, error) {
	f := &upgradeForecast{report: newMaintenanceReport(), progress: plan.Progress}
	if err := f.resolve(s, plan); err != nil {
		return f.resolved, f.report.out, err
	}
	for i := range upgradeRuns {
		if err := f.play(ctx, i); err != nil {
			return f.summary, f.report.out, err
		}
		if f.took[kubelet.Typical] == engine.Never {
			break
		}
	}
	return f.summary, f.report.finish(f.cluster.state, f.pool, spanning(f.took), f.exposure), nil
}

func (f *upgradeForecast) resolve(s *Simulator, plan UpgradePlan) (err error) {
	f.cluster, err = s.wholeCluster()
	if err != nil {
		return err
	}
	f.pool, err = nodesMatching(f.cluster.state, "--pool", plan.Pool)
	if err != nil {
		return err
	}
	f.settings = nodepool.Settings{
		Provider:     plan.Provider,
		Limits:       nodepool.Limits{Surge: plan.Surge, Unavailable: plan.Unavailable},
		NodeStartup:  plan.NodeStartup,
		DrainTimeout: plan.DrainTimeout,
		Soak:         plan.Soak,
	}
	f.resolved, err = f.settings.Resolve(f.pool, s.cluster.Options.Version)
	if err != nil {
		return err
	}
	return checkSize(0, len(f.cluster.state.Nodes))
}

// play takes the index of a run in upgradeRuns. Only the first is reported.
func (f *upgradeForecast) play(ctx context.Context, index int) error {
	defer f.cluster.state.Rollback()
	variant := upgradeRuns[index]
	run := f.cluster.newRun(variant.pace, variant.ties)
	log := explain.NewNodeLog(run, index == 0)
	u := nodepool.NewUpgrade(run, f.pool, f.settings, f.resolved, log)
	if f.progress != nil {
		u.Progress = func(share float64) { f.progress((float64(index) + share) / float64(len(upgradeRuns))) }
	}
	if err := u.Play(ctx); err != nil {
		return err
	}
	if variant.ties == scheduler.ToOldest {
		f.noteUnlucky(u)
		return nil
	}
	f.took[variant.pace] = u.FinishedAt
	if index == 0 {
		f.report.addRun(u.Drainer, log, u.Blockers())
		f.summary = u.Plan
		f.exposure.NodesAtOnce = u.Drainer.MostAtOnce
	}
	return nil
}

func (f *upgradeForecast) noteUnlucky(u *nodepool.Upgrade) {
	f.exposure.DownIfUnlucky = map[*engine.Workload]bool{}
	for _, disruption := range u.Drainer.Disruptions {
		f.exposure.DownIfUnlucky[disruption.Workload.Pods.Workload] = disruption.WentDown()
	}
	unlucky := &result.Unlucky{Outcome: result.Blocked, PodsMovedTwice: u.Plan.PodsMovedTwice}
	if u.FinishedAt < engine.Never {
		unlucky.Outcome = result.Complete
		unlucky.Seconds = new(kubelet.Round(u.FinishedAt))
	}
	f.summary.Unlucky = unlucky
}
