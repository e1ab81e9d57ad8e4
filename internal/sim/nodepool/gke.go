package nodepool

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var gke = Provider{
	Name:         "gke",
	Title:        "GKE",
	Assumed:      "zones and nodes go in name order, and " + retriedAsKubectl,
	DrainTimeout: hour,
	AtTimeout:    drain.Force,
	limits:       gkeLimits,
	retry:        drain.KubectlRetry,
	start:        startGKE,
}

const gkeMostAtOnce = 100

func gkeLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	return countOf(asked.Surge, one, pool), min(countOf(asked.Unavailable, none, pool), gkeMostAtOnce)
}

// gkeUpgrade takes one zone at a time. Within it, surge slots add a node before they drain one, and unavailable slots after.
type gkeUpgrade struct {
	upgrade *Upgrade
	zones   [][]*engine.Node
	// surge is that of the zone under way.
	surge int
}

func startGKE(u *Upgrade) {
	g := &gkeUpgrade{upgrade: u, zones: zonesOf(u.Pool)}
	g.nextZone()
}

func (g *gkeUpgrade) nextZone() {
	if len(g.zones) == 0 {
		g.upgrade.complete()
		return
	}
	zone := g.zones[0]
	g.zones = g.zones[1:]
	surge, unavailable := gkeLimits(g.upgrade.asked, zone, manifest.DefaultVersion)
	g.surge = surge
	slots := &window{waiting: zone, work: g.replace, then: g.nextZone}
	slots.open(min(surge+unavailable, gkeMostAtOnce))
}

func (g *gkeUpgrade) replace(slot int, node *engine.Node, done func()) {
	u := g.upgrade
	only := []*engine.Node{node}
	if slot < g.surge {
		u.launch(only, func() { u.retire(only, done) })
	} else {
		u.retire(only, func() { u.launch(only, done) })
	}
}
