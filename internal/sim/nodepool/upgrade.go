package nodepool

import (
	"context"
	"errors"
	"fmt"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// DefaultNodeStartup is within the 2 to 5 minutes that providers give for a new node.
const DefaultNodeStartup = 180

// retriedAsKubectl is assumed of a provider that does not say how it evicts.
var retriedAsKubectl = fmt.Sprintf("evictions are retried every %ds", drain.KubectlRetrySeconds)

// Settings are how a pool is to be replaced. A nil one takes the provider's default.
type Settings struct {
	Limits       Limits
	NodeStartup  *float64
	DrainTimeout *float64
	Soak         *float64
}

// Resolve turns the settings into counts and times.
func (s Settings) Resolve(c *cluster.Cluster, pool *Pool) (result.Plan, []Note, error) {
	provider := pool.Provider
	plan := result.Plan{
		Provider:    provider.Name,
		PoolNodes:   len(pool.Nodes),
		AtTimeout:   drain.Wait,
		NodeStartup: valueOr(s.NodeStartup, DefaultNodeStartup),
		Soak:        valueOr(s.Soak, provider.Soak),
	}
	if timeout := valueOr(s.DrainTimeout, provider.DrainTimeout); timeout > 0 {
		plan.DrainTimeout = &timeout
		plan.AtTimeout = provider.AtTimeout
	}
	plan.MaxSurge, plan.MaxUnavailable = provider.limits(s.Limits, pool.Nodes, c.Options.Version)
	if plan.MaxSurge == 0 && plan.MaxUnavailable == 0 {
		return plan, nil, errors.New("--max-surge and --max-unavailable cannot both be 0: no node could be replaced")
	}
	if provider.adjust == nil {
		return plan, nil, nil
	}
	notes := provider.adjust(c, pool, s, &plan)
	return plan, notes, nil
}

func valueOr(given *float64, byDefault float64) float64 {
	if given != nil {
		return *given
	}
	return byDefault
}

// Upgrade is one run of a plan.
type Upgrade struct {
	// Plan is as resolved, and gains the run's figures.
	Plan    result.Plan
	Pool    []*engine.Node
	Drainer *drain.Drainer
	// FinishedAt is Never unless it completes.
	FinishedAt float64
	// Progress, if set, is told the share of the pool that is replaced.
	Progress func(float64)

	run       *engine.Run
	pool      *Pool
	poolZones [][]*engine.Node
	settings  Settings
	// names are those of the nodes that were launched.
	names map[string]bool
	soak  float64
	// extraNodes counts those beyond the pool's size, the ones still starting included.
	extraNodes int
	generation int
	// residentsOf keeps the DaemonSet and static pods of a removed node, for a copy that starts afterwards.
	residentsOf map[*engine.Node][]*engine.Pod
	// passedOver, if set, names the pods that kept the provider from choosing their node.
	passedOver func() []drain.Blocker
}

// NewUpgrade takes the plan that the settings resolve to.
func NewUpgrade(run *engine.Run, pool *Pool, settings Settings, plan result.Plan, recorder drain.Recorder) *Upgrade {
	rules := drain.Rules{
		Force:          true,
		DeleteEmptyDir: true,
		Timeout:        valueOr(plan.DrainTimeout, 0),
		AtTimeout:      plan.AtTimeout,
		Retry:          pool.Provider.retry,
	}
	return &Upgrade{
		Plan:        plan,
		Pool:        pool.Nodes,
		Drainer:     drain.New(run, rules, recorder),
		FinishedAt:  engine.Never,
		run:         run,
		pool:        pool,
		settings:    settings,
		names:       map[string]bool{},
		soak:        plan.Soak,
		residentsOf: map[*engine.Node][]*engine.Pod{},
	}
}

// Play runs the upgrade until nothing is left to happen.
func (u *Upgrade) Play(ctx context.Context) error {
	for _, node := range u.Pool {
		u.Drainer.Recorder.NodePhase(node, drain.Ready)
	}
	u.Drainer.WakeUnsettled() // a pod that is Pending now may fit on a new node
	u.pool.Provider.start(u)
	if err := u.Drainer.Play(ctx); err != nil {
		return err
	}
	for _, disruption := range u.Drainer.Disruptions {
		u.Plan.PodsMovedTwice += disruption.MovedTwice
	}
	if u.Drainer.Failed() {
		u.Plan.FailsAfter = new(kubelet.Round(u.Drainer.FailedAt))
		u.FinishedAt = engine.Never
	}
	return nil
}

func (u *Upgrade) complete() { u.FinishedAt = u.run.Clock.Now }

// Blockers names what kept the upgrade from completing.
func (u *Upgrade) Blockers() []drain.Blocker {
	if u.FinishedAt < engine.Never {
		return nil
	}
	blockers := u.Drainer.Blockers()
	if u.passedOver != nil && !u.Drainer.Failed() {
		blockers = append(blockers, u.passedOver()...)
	}
	return blockers
}
