package nodepool

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var generic = &Provider{
	Name:      "generic",
	Title:     "A generic upgrade",
	AtTimeout: drain.Fail,
	limits:    genericLimits,
	retry:     drain.KubectlRetry,
	start:     startGeneric,
}

func genericLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	return countOf(asked.Surge, one, pool), countOf(asked.Unavailable, none, pool)
}

// genericUpgrade adds the surge, drains that many old nodes and the unavailable ones together, and deletes them.
type genericUpgrade struct {
	upgrade *Upgrade
	waiting nodeQueue
}

func startGeneric(u *Upgrade) {
	g := &genericUpgrade{upgrade: u, waiting: u.Pool}
	g.nextBatch(nil)
}

// nextBatch starts the successors of the last batch's unavailable nodes along with its own surge.
func (g *genericUpgrade) nextBatch(unreplaced []*engine.Node) {
	u := g.upgrade
	surged := g.waiting.take(u.Plan.MaxSurge)
	unavailable := g.waiting.take(u.Plan.MaxUnavailable)
	batch := slices.Concat(surged, unavailable)
	u.launch(slices.Concat(unreplaced, surged), func() {
		if len(batch) == 0 {
			u.complete()
			return
		}
		u.retire(batch, func() { g.nextBatch(unavailable) })
	})
}
