package sim

import (
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/result"
)

// UpgradePlan is how a cluster's nodes are replaced. A nil setting takes each pool's own.
type UpgradePlan struct {
	Provider *Provider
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

// upgradeForecast gathers the runs of one plan. In each, the pools go one after another.
type upgradeForecast struct {
	cluster  simulated
	settings nodepool.Settings
	pools    []*nodepool.Pool
	// plans are what the settings resolve to for each pool.
	plans    []result.Plan
	nodes    []*engine.Node
	progress func(float64)

	out      result.Upgrade
	report   *maintenanceReport
	took     kubelet.Paced
	exposure drain.Exposure
}

// Upgrade plays a plan. Of the result's header, it gives only the assumptions about providers and pools.
func (s *Simulator) Upgrade(ctx context.Context, plan UpgradePlan) (result.Upgrade, error) {
	f, err := s.newUpgradeForecast(plan)
	if err != nil {
		return result.Upgrade{}, err
	}
	if err := f.play(ctx, 0, upgradeRun{read: f.readTypical}); err != nil {
		return result.Upgrade{}, err
	}
	rest := []upgradeRun{
		{ties: scheduler.ToOldest, read: f.readUnlucky},
		{pace: kubelet.Fast, read: func(p playedUpgrade) { f.took[kubelet.Fast] = p.took() }},
		{pace: kubelet.Slow, read: func(p playedUpgrade) { f.took[kubelet.Slow] = p.took() }},
	}
	if f.took[kubelet.Typical] == engine.Never {
		rest = []upgradeRun{{pastBlockers: true, read: f.readPastBlockers}}
	}
	for i, run := range rest {
		if err := f.play(ctx, i+1, run); err != nil {
			return result.Upgrade{}, err
		}
	}
	f.out.Maintenance = f.report.finish(f.cluster.state, f.nodes, spanning(f.took), f.exposure)
	return f.out, nil
}

func (s *Simulator) newUpgradeForecast(plan UpgradePlan) (*upgradeForecast, error) {
	c, err := s.wholeCluster()
	if err != nil {
		return nil, err
	}
	nodes, err := nodesMatching(c.state, "--pool", plan.Pool)
	if err != nil {
		return nil, err
	}
	pools, leftAlone := nodepool.FindPools(nodes, plan.Provider)
	if len(pools) == 0 {
		return nil, errors.New("every node is a Fargate, hybrid or virtual one, which no upgrade drains")
	}
	f := &upgradeForecast{
		cluster:  c,
		pools:    pools,
		progress: plan.Progress,
		out:      result.Upgrade{LeftAlone: []string{}},
		report:   newMaintenanceReport(),
		settings: nodepool.Settings{
			Limits:       nodepool.Limits{Surge: plan.Surge, Unavailable: plan.Unavailable},
			NodeStartup:  plan.NodeStartup,
			DrainTimeout: plan.DrainTimeout,
			Soak:         plan.Soak,
		},
	}
	for _, node := range leftAlone {
		f.out.LeftAlone = append(f.out.LeftAlone, node.Name)
	}
	for _, pool := range pools {
		resolved, notes, err := f.settings.Resolve(s.cluster, pool)
		if err != nil {
			return nil, err
		}
		f.plans = append(f.plans, resolved)
		f.nodes = append(f.nodes, pool.Nodes...)
		f.assume(explain.ProviderNote(pool.Provider))
		for _, note := range notes {
			f.assume(explain.PoolNote(note))
		}
	}
	return f, checkSize(0, c.state.Nodes.Len())
}

func (f *upgradeForecast) assume(sentence string) {
	if sentence != "" && !slices.Contains(f.out.Assumptions, sentence) {
		f.out.Assumptions = append(f.out.Assumptions, sentence)
	}
}
