package nodepool

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var eks = &Provider{
	Name:         "eks",
	Title:        "EKS",
	Assumed:      "nodes go in name order, " + retriedAsKubectl + ", and a drain does not wait for the last node's successor",
	DrainTimeout: 15 * minute,
	AtTimeout:    drain.Fail,
	Soak:         minute,
	poolLabel:    "eks.amazonaws.com/nodegroup",
	spotLabels:   map[string]string{"eks.amazonaws.com/capacityType": "SPOT"},
	limits:       eksLimits,
	retry:        drain.KubectlRetry,
	start:        startEKS,
}

const (
	eksSurgePerZone    = 2
	eksMostUnavailable = 100
)

func eksLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	unavailable = min(countOf(asked.Unavailable, one, pool), eksMostUnavailable)
	defaultSurge := manifest.Count{Number: max(unavailable, eksSurgePerZone*len(zonesOf(pool)))}
	return countOf(asked.Surge, defaultSurge, pool), unavailable
}

// eksUpgrade grows the group, cordons every old node at once, and drains a few at a time.
// The group starts a successor for each that goes, until it has as many new nodes as it had old.
type eksUpgrade struct {
	upgrade *Upgrade
	// unreplaced are the nodes for which no successor has been started.
	unreplaced nodeQueue
	// outstanding counts the successors that are starting, and the draining as one more.
	outstanding int
}

func startEKS(u *Upgrade) {
	e := &eksUpgrade{upgrade: u, unreplaced: u.Pool, outstanding: 1}
	u.launch(e.unreplaced.take(u.Plan.MaxSurge), e.drainAll)
}

func (e *eksUpgrade) drainAll() {
	u := e.upgrade
	for _, node := range u.Pool {
		u.Drainer.Cordon(node)
	}
	slots := &window{waiting: u.Pool, work: e.replace, then: e.partDone}
	slots.open(max(u.Plan.MaxUnavailable, 1))
}

func (e *eksUpgrade) replace(_ int, node *engine.Node, done func()) {
	e.upgrade.retire([]*engine.Node{node}, func() {
		e.outstanding++
		e.upgrade.launch(e.unreplaced.take(1), e.partDone)
		done()
	})
}

func (e *eksUpgrade) partDone() {
	e.outstanding--
	if e.outstanding == 0 {
		e.upgrade.complete()
	}
}
