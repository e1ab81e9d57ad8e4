package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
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

// upgradeForecast gathers the pools of one plan. Each is played on the cluster at rest, and their times are added up.
type upgradeForecast struct {
	cluster  simulated
	settings nodepool.Settings
	report   *maintenanceReport
	exposure drain.Exposure
	// notes are what is assumed of the providers and pools.
	notes []string
}

// Upgrade plays a plan. Of the result's header, it gives only the assumptions about providers and pools.
func (s *Simulator) Upgrade(ctx context.Context, plan UpgradePlan) (result.Upgrade, error) {
	c, err := s.wholeCluster()
	if err != nil {
		return result.Upgrade{}, err
	}
	nodes, err := nodesMatching(c.state, "--pool", plan.Pool)
	if err != nil {
		return result.Upgrade{}, err
	}
	pools, leftAlone := nodepool.FindPools(nodes, plan.Provider)
	if len(pools) == 0 {
		return result.Upgrade{}, errors.New("every node is a Fargate, hybrid or virtual one, which no upgrade drains")
	}
	if err := checkSize(0, len(c.state.Nodes)); err != nil {
		return result.Upgrade{}, err
	}
	f := &upgradeForecast{
		cluster:  c,
		report:   newMaintenanceReport(),
		exposure: drain.Exposure{DownIfUnlucky: map[*engine.Workload]bool{}},
		settings: nodepool.Settings{
			Limits:       nodepool.Limits{Surge: plan.Surge, Unavailable: plan.Unavailable},
			NodeStartup:  plan.NodeStartup,
			DrainTimeout: plan.DrainTimeout,
			Soak:         plan.Soak,
		},
	}
	var played []*poolForecast
	var replaced []*engine.Node
	for _, pool := range pools {
		p := &poolForecast{upgrade: f, pool: pool, progress: func(share float64) {
			if plan.Progress != nil {
				plan.Progress((float64(len(replaced)) + share*float64(len(pool.Nodes))) / float64(len(nodes)-len(leftAlone)))
			}
		}}
		if err := p.playAll(ctx); err != nil {
			return result.Upgrade{}, err
		}
		played = append(played, p)
		replaced = append(replaced, pool.Nodes...)
	}
	out := sumOf(played)
	out.Maintenance = f.report.finish(c.state, replaced, out.Seconds, f.exposure)
	out.Assumptions = f.notes
	out.LeftAlone = []string{}
	for _, node := range leftAlone {
		out.LeftAlone = append(out.LeftAlone, node.Name)
	}
	return out, nil
}

func (f *upgradeForecast) note(sentence string) {
	if sentence != "" && !slices.Contains(f.notes, sentence) {
		f.notes = append(f.notes, sentence)
	}
}

// sumOf has the settings of the largest pool, and the totals of all.
func sumOf(pools []*poolForecast) result.Upgrade {
	largest := slices.MaxFunc(pools, func(a, b *poolForecast) int { return cmp.Compare(a.summary.PoolNodes, b.summary.PoolNodes) })
	out := result.Upgrade{Plan: largest.resolved}
	out.PoolNodes = 0
	var took kubelet.Paced
	var unluckySeconds float64
	unlucky := result.Unlucky{Outcome: result.Blocked}
	for _, p := range pools {
		out.Pools = append(out.Pools, p.row())
		out.PoolNodes += p.summary.PoolNodes
		out.NodesReplaced += p.summary.NodesReplaced
		out.PodsMovedTwice += p.summary.PodsMovedTwice
		out.ExtraNodes = max(out.ExtraNodes, p.summary.ExtraNodes)
		if after := p.summary.FailsAfter; after != nil && took[kubelet.Typical] < engine.Never {
			out.FailsAfter = new(kubelet.Round(took[kubelet.Typical] + *after))
		}
		for pace := range took {
			took[pace] += p.took[pace]
		}
		unluckySeconds += p.unluckyTook
		unlucky.PodsMovedTwice += p.unluckyMovedTwice
	}
	out.Seconds = spanning(took)
	if unluckySeconds < engine.Never {
		unlucky.Outcome = result.Complete
		unlucky.Seconds = new(kubelet.Round(unluckySeconds))
	}
	if out.Seconds != nil {
		out.Unlucky = &unlucky
	}
	return out
}
