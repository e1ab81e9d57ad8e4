package rollcast

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

// DrainOptions say which nodes are drained. The zero value rehearses every node on its own.
type DrainOptions struct {
	// Nodes are drained at once. Those that the label selector NodeSelector picks go one at a time, as kubectl takes them.
	Nodes        []string
	NodeSelector string
	// Force and DeleteEmptyDirData are kubectl's flags of those names.
	Force, DeleteEmptyDirData bool
	// GroupBy is "namespace" or the key of a label, such as "team". It fills in the Group of each blocker, doubt and workload.
	GroupBy string
	// Progress, if set, is told now and then how much is done, from 0 to 1. It may use the same Manifests.
	Progress func(done float64)
}

// Drain rehearses `kubectl drain --ignore-daemonsets`.
func (m *Manifests) Drain(ctx context.Context, options DrainOptions) (drain *result.Drain, err error) {
	plan := sim.DrainPlan{Nodes: options.Nodes, Force: options.Force, DeleteEmptyDir: options.DeleteEmptyDirData}
	var grouping forecast.Grouping
	if err := parseFlag("-l", options.NodeSelector, &plan.Labels, optional(manifest.ParseSelector)); err != nil {
		return nil, err
	}
	if err := parseFlag("--group-by", options.GroupBy, &grouping, plain(forecast.ParseGrouping)); err != nil {
		return nil, err
	}
	m.withProgress(options.Progress, func(progress func(done float64)) {
		plan.Progress = progress
		drain, err = m.forecaster.Drain(ctx, plan)
		if err == nil {
			m.forecaster.Group(&drain.Maintenance, grouping)
		}
		if header, ok := m.explainedByUnread(ctx, err); ok {
			drain = &result.Drain{Header: header, Maintenance: sim.NotPlayed(err.Error())}
			err = nil
		}
	})
	return drain, err
}

// UpgradeOptions say how a pool of nodes is replaced. What is left empty takes the provider's default.
type UpgradeOptions struct {
	// Provider is generic, aks, gke, eks or karpenter. Empty takes each pool's from its nodes' labels.
	Provider string
	// Pool is a label selector, such as "agentpool=user". Empty means every worker.
	Pool string
	// MaxSurge and MaxUnavailable are counts or percentages. Several surges, as in "1,33%,100%", are compared.
	MaxSurge, MaxUnavailable string
	// NodeStartup, DrainTimeout and Soak are durations. A DrainTimeout of "0s" means none.
	NodeStartup, DrainTimeout, Soak string
	// GroupBy is "namespace" or the key of a label, such as "team". It fills in the Group of each blocker, doubt and workload.
	GroupBy string
	// Progress, if set, is told now and then how much is done, from 0 to 1. It may use the same Manifests.
	Progress func(done float64)
}

// Upgrade rehearses replacing every node of a pool.
func (m *Manifests) Upgrade(ctx context.Context, options UpgradeOptions) (upgrade *result.Upgrade, err error) {
	var plan sim.UpgradePlan
	var surges []manifest.Count
	var grouping forecast.Grouping
	plan.Provider, err = sim.FindProvider(options.Provider)
	if err != nil {
		return nil, fmt.Errorf("--provider: %w", err)
	}
	if err := errors.Join(
		parseFlag("--pool", options.Pool, &plan.Pool, optional(manifest.ParseSelector)),
		parseFlag("--max-surge", options.MaxSurge, &surges, plain(parseCounts)),
		parseFlag("--max-unavailable", options.MaxUnavailable, &plan.Unavailable, optional(manifest.ParseCount)),
		parseFlag("--node-startup", options.NodeStartup, &plan.NodeStartup, optional(config.ParseSeconds)),
		parseFlag("--drain-timeout", options.DrainTimeout, &plan.DrainTimeout, optional(config.ParseSeconds)),
		parseFlag("--soak", options.Soak, &plan.Soak, optional(config.ParseSeconds)),
		parseFlag("--group-by", options.GroupBy, &grouping, plain(forecast.ParseGrouping)),
	); err != nil {
		return nil, err
	}
	m.withProgress(options.Progress, func(progress func(done float64)) {
		plan.Progress = progress
		upgrade, err = m.forecaster.Upgrade(ctx, plan, surges)
		if err == nil {
			m.forecaster.Group(&upgrade.Maintenance, grouping)
		}
		if header, ok := m.explainedByUnread(ctx, err); ok {
			upgrade = &result.Upgrade{Header: header, Pools: []result.Pool{}, LeftAlone: []string{}, Maintenance: sim.NotPlayed(err.Error())}
			err = nil
		}
	})
	return upgrade, err
}

// explainedByUnread: the nodes that a forecast lacks may be in the input that could not be read, so that is what to report.
func (m *Manifests) explainedByUnread(ctx context.Context, err error) (result.Header, bool) {
	if err == nil || ctx.Err() != nil {
		return result.Header{}, false
	}
	return m.forecaster.UnreadHeader()
}

func parseCounts(text string) ([]manifest.Count, error) {
	var counts []manifest.Count
	for part := range strings.SplitSeq(text, ",") {
		count, err := manifest.ParseCount(strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		counts = append(counts, count)
	}
	return counts, nil
}
