package nodepool

import (
	"slices"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// nodePoolNamed returns nil if the input lacks it. Nodes without Karpenter's label belong to the only one, if there is just one.
func nodePoolNamed(c *cluster.Cluster, name string) *manifest.NodePool {
	pools := c.Set.NodePools
	if name == "" && len(pools) == 1 {
		return pools[0]
	}
	if i := slices.IndexFunc(pools, func(pool *manifest.NodePool) bool { return pool.Name == name }); i >= 0 {
		return pools[i]
	}
	return nil
}

func adjustKarpenter(c *cluster.Cluster, pool *Pool, settings Settings, plan *result.Plan) []Note {
	notes := followNodePool(c, pool, settings, plan)
	together := startTogether(len(pool.Nodes), kubelet.Typical)
	if together < max(plan.MaxSurge, plan.MaxUnavailable) && !pool.Nodes[0].Assumed {
		notes = append(notes, Note{Cause: BelowBudget, Pool: pool.Name, Nodes: together})
	}
	return notes
}

// followNodePool puts the NodePool's standing budgets and grace period in place of the defaults.
func followNodePool(c *cluster.Cluster, pool *Pool, settings Settings, plan *result.Plan) (notes []Note) {
	declared := nodePoolNamed(c, pool.Name)
	if declared == nil {
		return nil
	}
	if settings.DrainTimeout == nil && declared.GracePeriod.Written {
		if len(c.Set.NodeClaims) == 0 {
			notes = append(notes, Note{Cause: GraceFromNodePool, NodePool: declared})
		}
		if period := gracePeriods(c, declared)(pool.Nodes[0]); period > 0 {
			plan.DrainTimeout = &period
			plan.AtTimeout = drain.Force
		}
	}
	if settings.Limits != (Limits{}) {
		return notes
	}
	plan.MaxSurge = len(pool.Nodes)
	for i, budget := range declared.Budgets {
		if budget.Schedule == "" {
			plan.MaxSurge = min(plan.MaxSurge, budget.Nodes.Value.Up(len(pool.Nodes)))
		} else {
			notes = append(notes, Note{Cause: ScheduledBudget, NodePool: declared, Budget: &declared.Budgets[i], Start: c.Now()})
		}
	}
	return notes
}

// disruptionBudget says how many of a pool's nodes may be disrupted at once. It models GetAllowedDisruptionsByReason.
type disruptionBudget struct {
	// declared is nil if the input lacks it, or a flag replaces its budgets.
	declared *manifest.NodePool
	nodes    int
	// standing is what holds at all times.
	standing  int
	scheduled []scheduledBudget
	// start is the time of day at which the run begins.
	start time.Time
}

type scheduledBudget struct {
	manifest.NodeBudget
	schedule cron.Schedule
}

func newDisruptionBudget(u *Upgrade) *disruptionBudget {
	c := u.run.State.Cluster
	b := &disruptionBudget{nodes: len(u.Pool), standing: max(u.Plan.MaxSurge, u.Plan.MaxUnavailable), start: c.Now()}
	if u.settings.Limits == (Limits{}) {
		b.declared = nodePoolNamed(c, u.pool.Name)
	}
	if b.declared == nil || b.start.IsZero() {
		return b
	}
	for _, budget := range b.declared.Budgets {
		if schedule, err := cron.ParseStandard(budget.Schedule); err == nil {
			b.scheduled = append(b.scheduled, scheduledBudget{NodeBudget: budget, schedule: schedule})
		}
	}
	return b
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

// activeUntil is the end of the window that is open at a time of the run, or that time if none is.
func (b *disruptionBudget) activeUntil(budget scheduledBudget, at float64) float64 {
	const mostWindows = 2000 // if so many touch, it never closes
	for range mostWindows {
		now := b.start.UTC().Add(seconds(at))
		hit := budget.schedule.Next(now.Add(-seconds(budget.Duration)))
		if hit.IsZero() || hit.After(now) {
			return at
		}
		at = hit.Sub(b.start).Seconds() + budget.Duration
	}
	return engine.Never
}

func (b *disruptionBudget) allowed(at float64) int {
	allowed := b.standing
	for _, budget := range b.scheduled {
		if b.activeUntil(budget, at) > at {
			allowed = min(allowed, budget.Nodes.Value.Up(b.nodes))
		}
	}
	return allowed
}

// nextRelease is when the next window closes. Windows that take turns for a month are taken to do so for ever.
func (b *disruptionBudget) nextRelease(at float64) float64 {
	const month = 31 * 24 * hour
	next := engine.Never
	for _, budget := range b.scheduled {
		if until := b.activeUntil(budget, at); until > at && at < month {
			next = min(next, until)
		}
	}
	return next
}

// usedUpBy names the budget that some nodes that are not ready leave no room in, or returns nil.
func (b *disruptionBudget) usedUpBy(notReady []string, at float64) *drain.PoolLimit {
	allowed := b.allowed(at)
	if allowed > len(notReady) {
		return nil
	}
	limit := &drain.PoolLimit{NodePool: b.declared, NotReady: notReady, Budget: document.Field[manifest.Count]{Value: manifest.Count{Number: allowed}}}
	if b.declared == nil {
		return limit
	}
	for _, budget := range b.declared.Budgets {
		if budget.Nodes.Value.Up(b.nodes) == allowed {
			limit.Budget = budget.Nodes
			break
		}
	}
	return limit
}
