package rules

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var rolloutDowntime = Rule{
	ID: "rollout-downtime", Severity: result.Warning, check: checkRolloutDowntime,
	Doc: Doc{
		Summary: "Every rollout leaves the Service without a ready pod.",
		Symptoms: []string{
			"503 Service Temporarily Unavailable or \"no healthy upstream\" on every deploy",
			"no endpoints available for service",
		},
		Why: "The pods that may be unavailable are deleted at once, before any new one is ready. Recreate deletes them " +
			"all, and also waits for them to exit.",
		Fires: "A served Deployment's maxUnavailable comes to all its replicas, or it uses Recreate with 2 or more.",
		Quiet: "It uses Recreate with 1 replica, or it cannot surge: it has a single-node volume, a host port, anti-affinity " +
			"to itself or a full quota.",
		Fix: "Start a new pod before an old one goes. Keep Recreate only when two versions cannot run together.",
		Example: `strategy:
  type: RollingUpdate
  rollingUpdate: {maxSurge: 1, maxUnavailable: 0}`,
	},
}

func checkRolloutDowntime(p *pass) {
	for w, restart := range p.rollouts() {
		mayGoDown := w.RolledBy(manifest.DeploymentController) || isRollingDeployment(w) && restart.MinReady == 0
		if !mayGoDown || !w.Traffic.Served || w.CannotSurge() || restart.MaxUnavailable < w.Count.Value {
			continue
		}
		const message = "%s has no ready pod during a rollout"
		var f *finding
		switch {
		case isRollingDeployment(w):
			f = p.report(&w.Object, w.MaxUnavailable.Place, message, name(&w.Object)).limits(w, restart).
				help("set maxUnavailable: 0 and maxSurge: 1").
				fix(Strategy, "start a new pod before an old one goes", "the cluster needs room for the extra pod", keepEveryPod(w, restart)...)
		case w.Count.Value > 1:
			f = p.report(&w.Object, w.Strategy.Place, message, name(&w.Object)).count(w).
				help("use type: RollingUpdate with maxUnavailable: 0 and maxSurge: 1, unless two versions cannot run together").
				needs("to know whether two versions can run together; if they can, use RollingUpdate")
		default:
			continue
		}
		f.traffic(w)
		if restart.Outcome == result.Complete {
			f.note("the gap lasts about %s, plus any image pull", words.Seconds(max(restart.Seconds.Typical-float64(w.MinReady.Value), 0)))
		}
	}
}

// keepEveryPod sets maxUnavailable to 0, and keeps any surge that there is.
func keepEveryPod(w *cluster.Workload, restart *result.Rollout) []manifest.Edit {
	if restart.MaxSurge > 0 {
		return []manifest.Edit{w.Set(w.MaxUnavailable.Place, 0)}
	}
	return setLimits(w, 1, 0)
}
