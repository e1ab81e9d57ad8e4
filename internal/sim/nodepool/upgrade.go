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

// Upgrade is the replacement of one pool, during one run.
type Upgrade struct {
	// Plan is as resolved, and gains the run's figures.
	Plan    result.Plan
	Pool    []*engine.Node
	Drainer *drain.Drainer
	// FinishedAt is Never unless it completes.
	BeganAt    float64
	FinishedAt float64
	// Progress, if set, is told how many nodes are replaced.
	Progress func(replaced int)

	run       *engine.Run
	pool      *Pool
	poolZones [][]*engine.Node
	settings  Settings
	// names are those of the nodes that were launched.
	names map[string]bool
	soak  float64
	// extraNodes counts those beyond the pool's size, the ones still starting included.
	extraNodes int
	// residentsOf keeps the DaemonSet and static pods of a removed node, for a copy that starts afterwards.
	residentsOf map[*engine.Node][]*engine.Pod
	// stopped is set once it is given up as blocked.
	stopped bool
	// passedOver, if set, names the pods that kept the provider from choosing their node.
	passedOver func() []drain.Blocker
}

// NewUpgrade takes over a drainer, which may have replaced other pools. The plan is what the settings resolve to.
func NewUpgrade(run *engine.Run, drainer *drain.Drainer, pool *Pool, settings Settings, plan result.Plan) *Upgrade {
	drainer.Reset(drain.Rules{
		Force:          true,
		DeleteEmptyDir: true,
		Timeout:        valueOr(plan.DrainTimeout, 0),
		AtTimeout:      plan.AtTimeout,
		Retry:          pool.Provider.retry,
		PastBlockers:   drainer.Rules.PastBlockers,
	})
	return &Upgrade{
		Plan:        plan,
		Pool:        pool.Nodes,
		Drainer:     drainer,
		BeganAt:     run.Clock.Now,
		FinishedAt:  engine.Never,
		run:         run,
		pool:        pool,
		settings:    settings,
		names:       map[string]bool{},
		soak:        plan.Soak,
		residentsOf: map[*engine.Node][]*engine.Pod{},
	}
}

// Play runs the clock until the pool is replaced, or nothing is left to happen. It returns what blocks it then.
func (u *Upgrade) Play(ctx context.Context) ([]drain.Blocker, error) {
	for _, node := range u.Pool {
		u.Drainer.Recorder.NodePhase(node, drain.Ready)
	}
	u.pool.Provider.start(u)
	if err := u.Drainer.Play(ctx); err != nil || u.FinishedAt < engine.Never {
		return nil, err
	}
	u.stopped = true
	blockers := u.Drainer.Blockers()
	switch {
	case u.Drainer.Failed():
		u.Plan.FailsAfter = new(kubelet.Round(u.Drainer.FailedAt))
	case u.passedOver != nil:
		blockers = append(blockers, u.passedOver()...)
	}
	return blockers, nil
}

func (u *Upgrade) complete() {
	if !u.Drainer.Failed() {
		u.FinishedAt = u.run.Clock.Now
		u.run.Pause()
	}
}
