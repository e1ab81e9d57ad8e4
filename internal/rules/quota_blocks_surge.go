package rules

import (
	"github.com/rollcast/rollcast/result"
)

var quotaBlocksSurge = Rule{
	ID: "quota-blocks-surge", Severity: result.Error, check: checkQuotaBlocksSurge,
	Doc: Doc{
		Summary: "A ResourceQuota has no room for the pod that a rollout must add first.",
		Symptoms: []string{
			"Error creating: pods \"web-...\" is forbidden: exceeded quota",
			"ReplicaFailure FailedCreate, and no new pod appears",
		},
		Why: "When no pod may be unavailable, the first step is an extra pod. The quota refuses it, so nothing moves. The " +
			"error is on the ReplicaSet, not on any pod.",
		Fires: "A RollingUpdate Deployment's maxUnavailable comes to 0, and one more of its pods would pass a " +
			"quota. Use is the quota's status, or else the sum of the namespace's workloads.",
		Quiet: "One more pod fits, or a pod may be unavailable.",
		Fix:   "Raise the quota by one pod, or roll in place.",
		Example: `strategy:
  rollingUpdate: {maxSurge: 0, maxUnavailable: 1}`,
	},
}

func checkQuotaBlocksSurge(p *pass) {
	for w, restart := range p.rollouts() {
		quota := w.FullQuota()
		if quota == nil || !isRollingDeployment(w) || restart.MaxUnavailable > 0 {
			continue
		}
		used, needed := quota.UseAtSurge(w)
		f := p.report(&w.Object, w.MaxUnavailable.Place, "%s can never roll out: quota %q has no room for an extra pod", name(&w.Object), quota.Name).
			limits(w, restart).label(quota.Hard.Place, "the limit").
			note("%s in use + %s for one pod = %s %s, above %s",
				quota.Format(used), quota.Format(needed-used), quota.Format(needed), quota.Resource, quota.Format(quota.Hard.Value)).
			help("raise %s to %s, or roll in place with maxSurge: 0 and maxUnavailable: 1", quota.Resource, quota.Format(needed)).
			fixInPlace(w)
		if quota.Used.Written {
			f.label(quota.Used.Place, "in use")
		}
	}
}
