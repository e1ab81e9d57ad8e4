package rules

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var quotaNeedsRequests = Rule{
	ID: "quota-needs-requests", Severity: result.Error, check: checkQuotaNeedsRequests,
	Doc: Doc{
		Summary: "A ResourceQuota counts a request or limit that a container does not state, so no pod is created.",
		Symptoms: []string{
			"Error creating: pods \"web-...\" is forbidden: failed quota: team: must specify limits.memory for: web",
			"the Deployment is created, and stays at 0 pods",
		},
		Why: "When a quota names CPU or memory, as requests or limits, every container and init container must state that " +
			"value. The workload is accepted, and each of its pods is refused however much room there is. Pods that " +
			"are older than the quota keep running, and are not replaced.",
		Fires: "A quota whose scopes match the pod counts CPU or memory requests or limits that a container leaves unset.",
		Quiet: "A LimitRange or the pod's own resources supply it; a limit stands in for the request; the workload runs no " +
			"pods; or its running pods show defaults from a LimitRange that is not in the input.",
		Fix: "Give the container the values that the finding names, or the namespace a LimitRange with defaults. If the " +
			"cluster has one, add it to the input.",
		Example: `resources:
  requests: {cpu: 100m, memory: 128Mi}
  limits: {memory: 128Mi}`,
	},
}

func checkQuotaNeedsRequests(p *pass) {
	if p.Cluster.Options.Live.Omits("LimitRange") {
		return
	}
	for _, w := range p.Cluster.Workloads {
		refusal := p.Cluster.Admit(w, w.Template).Refusal
		if refusal == nil || refusal.Cause != cluster.OmitsQuotaResource || !makesPods(w) {
			continue
		}
		var fields []string
		for _, key := range refusal.Resources {
			if !strings.Contains(key, ".") {
				key = "requests." + key
			}
			fields = append(fields, key)
		}
		missing := words.List(slices.Compact(slices.Sorted(slices.Values(fields))), len(fields))
		f := p.report(&w.Object, refusal.At, "no pod of %s can be created: quota %q needs %s on container %q",
			name(&w.Object), refusal.By.Name, missing, refusal.Container.Name).
			help("set %s in the resources of every container, or add a LimitRange with defaults", missing)
		f.label(refusal.By.At, "counts %s", words.List(refusal.Resources, len(refusal.Resources)))
		f.about = append(f.about, refusal.By)
	}
}

// makesPods is false at 0 replicas, and for a Job that has run.
func makesPods(w *cluster.Workload) bool {
	hasRun := w.Kind == manifest.Job && len(w.Pods) > 0 && len(w.ActivePods()) == 0
	return w.Count.Value > 0 && !hasRun
}
