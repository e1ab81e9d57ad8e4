package nodepool

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

var gke = &Provider{
	Name:         "gke",
	Title:        "GKE",
	Assumed:      "zones and nodes go in name order, and " + retriedAsKubectl,
	DrainTimeout: hour,
	AtTimeout:    drain.Force,
	poolLabel:    "cloud.google.com/gke-nodepool",
	spotLabels:   map[string]string{"cloud.google.com/gke-spot": "true", "cloud.google.com/gke-preemptible": "true"},
	adjust:       adjustGKE,
	limits:       gkeLimits,
	retry:        drain.KubectlRetry,
	start:        startGKE,
}

const gkeMostAtOnce = 100

func gkeLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	return countOf(asked.Surge, one, pool), min(countOf(asked.Unavailable, none, pool), gkeMostAtOnce)
}

func adjustGKE(_ *cluster.Cluster, pool *Pool, _ Settings, _ *result.Plan) []Note {
	if pool.Spot {
		return []Note{{Cause: SpotWithoutWait, Pool: pool.Name}}
	}
	return nil
}

// gkeUpgrade takes one zone at a time. Within it, surge slots add a node before they drain one, and unavailable slots after.
type gkeUpgrade struct {
	upgrade *Upgrade
	zones   [][]*engine.Node
	// surge is that of the zone under way.
	surge int
}

func startGKE(u *Upgrade) {
	g := &gkeUpgrade{upgrade: u, zones: u.zones()}
	g.nextZone()
}

func (g *gkeUpgrade) nextZone() {
	if len(g.zones) == 0 {
		g.upgrade.complete()
		return
	}
	zone := g.zones[0]
	g.zones = g.zones[1:]
	surge, unavailable := gkeLimits(g.upgrade.settings.Limits, zone, manifest.DefaultVersion)
	g.surge = surge
	slots := &window{waiting: zone, work: g.replace, then: g.nextZone}
	slots.open(min(surge+unavailable, gkeMostAtOnce))
}

func (g *gkeUpgrade) replace(slot int, node *engine.Node, done func()) {
	u := g.upgrade
	only := []*engine.Node{node}
	switch {
	case slot >= g.surge:
		u.retire(only, func() { u.launch(only, done) })
	case u.pool.Spot:
		oneDone := whenAllDone(2, done)
		u.launch(only, oneDone)
		u.retire(only, oneDone)
	default:
		u.launch(only, func() { u.retire(only, done) })
	}
}
