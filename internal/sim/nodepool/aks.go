package nodepool

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

var aks = &Provider{
	Name:         "aks",
	Title:        "AKS",
	Assumed:      "nodes go in name order, " + retriedAsKubectl + ", and a reimage takes as long as a new node",
	DrainTimeout: 30 * minute,
	AtTimeout:    drain.Fail,
	poolLabel:    "kubernetes.azure.com/agentpool",
	spotLabels:   map[string]string{"kubernetes.azure.com/priority": "spot", "kubernetes.azure.com/scalesetpriority": "spot"},
	adjust:       adjustAKS,
	limits:       aksLimits,
	retry:        drain.KubectlRetry,
	start:        startAKS,
}

// aksTenPercentFrom is the minor release from which the default surge is 10%, and not 1.
const aksTenPercentFrom = 32

func aksLimits(asked Limits, pool []*engine.Node, version manifest.Version) (surge, unavailable int) {
	if version.Minor < aksTenPercentFrom {
		return eitherLimit(asked, one, pool)
	}
	return eitherLimit(asked, tenPercent, pool)
}

// SpotNotice is the seconds between an eviction notice and the end of a spot machine.
const SpotNotice = 30

// adjustAKS gives a spot pool no surge, which AKS rejects there, and only an eviction notice in place of a drain.
func adjustAKS(_ *cluster.Cluster, pool *Pool, _ Settings, plan *result.Plan) []Note {
	if !pool.Spot {
		return nil
	}
	plan.MaxSurge = 0
	plan.MaxUnavailable = 1
	plan.DrainTimeout = new(float64(SpotNotice))
	plan.AtTimeout = drain.Force
	return []Note{{Cause: SpotWithoutSurge, Pool: pool.Name}}
}

// aksUpgrade adds the surge nodes once. Each batch is drained and reimaged, and is the spare room
// for the next. The surge nodes are drained and deleted last.
type aksUpgrade struct {
	upgrade *Upgrade
	waiting nodeQueue
	surge   []*engine.Node
}

func startAKS(u *Upgrade) {
	a := &aksUpgrade{upgrade: u, waiting: u.Pool}
	a.surge = u.copiesOf(u.Pool[:u.Plan.MaxSurge], "surge-")
	u.start(a.surge, u.Pool, a.nextBatch)
}

func (a *aksUpgrade) nextBatch() {
	u := a.upgrade
	batch := a.waiting.take(max(u.Plan.MaxSurge, u.Plan.MaxUnavailable))
	if len(batch) == 0 {
		u.soak = 0 // it comes before a reimage, and the surge nodes get none
		u.retire(a.surge, u.complete)
		return
	}
	u.retire(batch, func() { u.launch(batch, a.nextBatch) })
}
