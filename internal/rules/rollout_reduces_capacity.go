package rules

import (
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var rolloutReducesCapacity = Rule{
	ID: "rollout-reduces-capacity", Severity: result.Note, check: checkRolloutReducesCapacity,
	Doc: Doc{
		Summary: "A rollout takes pods away from customer traffic before their successors are ready.",
		Symptoms: []string{
			"latency or CPU rises during every deploy",
		},
		Why: "maxUnavailable defaults to 25%, rounded down, so from 4 replicas some old pods are deleted at once. A broken " +
			"release leaves the Deployment that short until someone acts.",
		Fires: "A Deployment that is exposed outside the cluster can surge, and may have some but not all of its pods " +
			"unavailable.",
		Quiet: "The Service is internal, an autoscaler owns the count, maxSurge is 0, or it cannot surge.",
		Fix: "Use maxUnavailable: 0, which needs room for the surge. On a full cluster, use maxSurge: 0 with " +
			"maxUnavailable: 1.",
	},
}

func checkRolloutReducesCapacity(p *pass) {
	for w, restart := range p.rollouts() {
		if !isRollingDeployment(w) || !w.Traffic.Exposed || w.Autoscaler != nil || w.CannotSurge() ||
			restart.MaxSurge < 1 || restart.MaxUnavailable < 1 || restart.MaxUnavailable >= w.Count.Value {
			continue
		}
		// A paused Deployment's forecast shows no dip yet.
		least := min(restart.MinServing, w.Count.Value-restart.MaxUnavailable)
		p.report(&w.Object, w.MaxUnavailable.Place, "%s serves with %d of %d pods during a rollout", name(&w.Object), least, w.Count.Value).
			limits(w, restart).traffic(w).help("set maxUnavailable: 0; the cluster then needs room for %s", words.Count(restart.MaxSurge, "extra pod")).
			fix(Strategy, "keep every pod until its successor is available", "the rollout takes more waves", keepEveryPod(w, restart)...)
	}
}
