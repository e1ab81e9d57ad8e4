package sim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// UpgradePlan is how a pool of nodes is replaced. A nil setting takes the provider's default.
type UpgradePlan struct {
	Provider Provider
	// Pool picks the nodes by their labels; nil picks all.
	Pool                            *manifest.Selector
	Surge, Unavailable              *manifest.Count
	NodeStartup, DrainTimeout, Soak *float64
	// Progress, if set, is told how much is done, from 0 to 1.
	Progress func(float64)
}

// upgrade is one run of a plan.
type upgrade struct {
	*maintenance
	result.Plan
	plan UpgradePlan
	pool []*node
	// extra counts the nodes beyond the pool's size, those still starting included.
	extra            int
	generation       int
	soak, finishedAt float64
	// skipped names the pods that kept a provider from choosing their node.
	skipped func() []result.Blocker
	// progress is told of each node that is replaced.
	progress func(float64)
}

// Upgrade plays a plan at each pace, and once more with the scheduler's ties going badly.
func (s *Simulator) Upgrade(ctx context.Context, plan UpgradePlan) (result.Plan, result.Maintenance, error) {
	out := emptyReport()
	w, err := s.wholeWorld()
	if err != nil {
		return result.Plan{}, out, err
	}
	pool, resolved, err := w.resolve(plan)
	if err != nil {
		return resolved, out, err
	}
	var summary result.Plan
	book, took := ledger{}, kubelet.Paced{}
	x := exposure{unlucky: map[*group]bool{}, placementKnown: func(*group) bool { return false }}
	runs := []kubelet.Pace{kubelet.Typical, kubelet.Typical, kubelet.Fast, kubelet.Slow}
	for i, pace := range runs {
		u := newUpgrade(w, plan, resolved, pool, pace, i == 0)
		u.unlucky = i == 1
		if plan.Progress != nil {
			u.progress = func(share float64) { plan.Progress((float64(i) + share) / float64(len(runs))) }
		}
		switch err = u.perform(ctx); {
		case err != nil:
		case i == 0:
			u.report(&out, u.obstacles())
			book.add(u.maintenance)
			summary, took[pace], x.atOnce = u.Plan, u.finishedAt, u.mostAtOnce
		case u.unlucky:
			summary.Unlucky = u.asUnlucky(x.unlucky)
		default:
			took[pace] = u.finishedAt
		}
		if u.restore(); err != nil {
			return summary, out, err
		}
		if took[kubelet.Typical] == never {
			break
		}
	}
	if out.Seconds = spanning(took); out.Seconds == nil {
		out.Outcome = result.Blocked
	}
	out.BlockersAtFloor, out.Workloads = w.blockersAtFloor(pool), w.disruptions(book, x)
	return summary, out, nil
}

// resolve picks the pool, and turns the plan's settings into counts and times.
func (w *world) resolve(plan UpgradePlan) ([]*node, result.Plan, error) {
	p := plan.Provider
	pool := slices.DeleteFunc(slices.SortedFunc(slices.Values(w.nodes), byName), func(n *node) bool { return plan.Pool != nil && !plan.Pool.Matches(n.Labels) })
	if len(pool) == 0 {
		return nil, result.Plan{}, w.noneSelected("--pool", plan.Pool)
	}
	setting := func(given *float64, fallback float64) float64 {
		if given != nil {
			return *given
		}
		return fallback
	}
	r := result.Plan{
		Provider: p.Name, PoolNodes: len(pool), AtTimeout: Wait,
		NodeStartup: setting(plan.NodeStartup, DefaultNodeStartup), Soak: setting(plan.Soak, p.Soak),
	}
	if timeout := setting(plan.DrainTimeout, p.DrainTimeout); timeout > 0 {
		r.DrainTimeout, r.AtTimeout = &timeout, p.AtTimeout
	}
	r.MaxSurge, r.MaxUnavailable = plan.counts(pool, w.cluster.Options.Version)
	if r.MaxSurge == 0 && r.MaxUnavailable == 0 {
		return nil, r, errors.New("--max-surge and --max-unavailable cannot both be 0: no node could be replaced")
	}
	return pool, r, checkSize(0, len(w.nodes))
}

func (plan UpgradePlan) counts(pool []*node, version manifest.Version) (surge, unavailable int) {
	p := plan.Provider
	if version.Minor < p.SurgeFrom {
		p.Surge = one()
	}
	if plan.Unavailable != nil {
		p.Unavailable = *plan.Unavailable
	}
	unavailable = min(p.Unavailable.Up(len(pool)), len(pool))
	if p.Most > 0 {
		unavailable = min(unavailable, p.Most)
	}
	switch {
	case plan.Surge != nil:
		p.Surge = *plan.Surge
	case p.SurgePerZone > 0:
		p.Surge = manifest.Count{Number: max(unavailable, p.SurgePerZone*len(zonesOf(pool)))}
	case p.OneLimit && unavailable > 0:
		p.Surge = manifest.Count{}
	}
	if surge = min(p.Surge.Up(len(pool)), len(pool)); p.OneLimit && surge > 0 {
		unavailable = 0
	}
	return surge, unavailable
}

// zonesOf divides nodes by zone, in name order. Those without one make a zone of their own.
func zonesOf(nodes []*node) [][]*node {
	byZone := map[string][]*node{}
	for _, n := range nodes {
		byZone[n.Labels[manifest.ZoneLabel]] = append(byZone[n.Labels[manifest.ZoneLabel]], n)
	}
	var zones [][]*node
	for _, zone := range slices.Sorted(maps.Keys(byZone)) {
		zones = append(zones, byZone[zone])
	}
	return zones
}

func (w *world) noneSelected(flag string, selector *manifest.Selector) error {
	const mostListed = 10
	pairs := map[string]bool{}
	for _, n := range w.nodes {
		for key, value := range n.Labels {
			if key != manifest.HostnameLabel {
				pairs[key+"="+value] = true
			}
		}
	}
	known := slices.Sorted(maps.Keys(pairs))
	hint := "the nodes have no label but their hostname"
	if nearest, likely := words.Nearest(selector.String(), known); likely {
		hint = "did you mean " + nearest + "?"
	} else if len(known) > 0 {
		hint = "their labels include " + words.List(known, mostListed)
	}
	return fmt.Errorf("%s %s selects none of the %s; %s", flag, selector, words.Count(len(w.nodes), "node"), hint)
}

func newUpgrade(w *world, plan UpgradePlan, resolved result.Plan, pool []*node, pace kubelet.Pace, logging bool) *upgrade {
	evicting := rules{force: true, deleteEmptyDir: true, atTimeout: resolved.AtTimeout, retry: plan.Provider.retry}
	if resolved.DrainTimeout != nil {
		evicting.timeout = *resolved.DrainTimeout
	}
	return &upgrade{maintenance: newMaintenance(w, pace, evicting, logging), Plan: resolved, plan: plan, pool: pool, soak: resolved.Soak, finishedAt: never}
}

func (u *upgrade) perform(ctx context.Context) error {
	nodes := slices.Clone(u.nodes)
	u.undo = append(u.undo, func() { u.nodes, u.fresh = nodes, false })
	for _, n := range u.pool {
		u.enter(n, "ready")
	}
	u.wakeUnsettled() // a pod that is Pending now may fit on a new node
	u.plan.Provider.order(u)
	if err := u.finish(ctx); err != nil {
		return err
	}
	for _, touched := range u.touched {
		u.PodsMovedTwice += touched.movedTwice
	}
	if u.gaveUpAt > 0 {
		u.FailsAfter, u.finishedAt = new(kubelet.Round(u.gaveUpAt)), never
	}
	return nil
}

func (u *upgrade) complete() { u.finishedAt = u.now }

func (u *upgrade) obstacles() []result.Blocker {
	switch {
	case u.gaveUpAt > 0:
		return u.blockedBy
	case u.finishedAt < never:
		return nil
	case u.skipped != nil:
		return append(u.blockers(), u.skipped()...)
	default:
		return u.blockers()
	}
}

func (u *upgrade) asUnlucky(down map[*group]bool) *result.Unlucky {
	for _, touched := range u.touched {
		down[touched.group] = touched.wentDown()
	}
	if u.finishedAt == never {
		return &result.Unlucky{Outcome: result.Blocked, PodsMovedTwice: u.PodsMovedTwice}
	}
	return &result.Unlucky{Outcome: result.Complete, Seconds: new(kubelet.Round(u.finishedAt)), PodsMovedTwice: u.PodsMovedTwice}
}
