package cluster

import (
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Quota is one limit of a ResourceQuota that pods count against.
type Quota struct {
	*manifest.Quota
	manifest.QuotaLimit
	// InUse is status.used, or else the sum of the namespace's workloads at their declared counts.
	InUse int64

	rules namespaceRules
}

// Cost is what one pod counts against the limit.
func (q *Quota) Cost(t *manifest.Template) int64 {
	if !q.rules.inScope(q.Quota, t) {
		return 0
	}
	requests, limits := q.rules.resources(t)
	switch name := q.Resource; {
	case name == "pods" || name == "count/pods":
		return manifest.Unit
	case strings.HasPrefix(name, "limits."):
		return limits[strings.TrimPrefix(name, "limits.")]
	default:
		return requests[strings.TrimPrefix(name, "requests.")]
	}
}

// costOf is what a number of pods count against the limit, capped so that sums cannot overflow.
func (q *Quota) costOf(t *manifest.Template, pods int) int64 {
	total := manifest.Resources{}
	total.Add(manifest.Resources{"": q.Cost(t)}, pods)
	return total[""]
}

// UseWith is the limit's use while a workload runs a number of pods of some template, in place of those that it is counted with.
func (q *Quota) UseWith(w *Workload, t *manifest.Template, pods int) int64 {
	counted := q.costOf(w.Template, w.DeclaredCount)
	if q.Used.Written && (w.Applied || len(w.Pods) > 0) { // the cluster has counted the pods that are there
		held := manifest.Resources{}
		for _, p := range w.Pods {
			if !p.Status.Finished() {
				held.Add(manifest.Resources{"": q.Cost(p.Template)}, 1)
			}
		}
		counted = held[""]
		if len(w.Pods) == 0 && w.Replaces != nil {
			counted = q.costOf(w.Replaces.Template, w.Replaces.Replicas.Value)
		}
	}
	return max(q.InUse-counted, 0) + q.costOf(t, pods)
}

// UseAtSurge is the limit's use with the workload at rest, and with the first pod of a rollout added.
func (q *Quota) UseAtSurge(w *Workload) (atRest, surging int64) {
	running := w.Template
	if w.Before != nil {
		running = w.Before.Template
	}
	atRest = q.UseWith(w, running, w.Count.Value)
	return atRest, atRest + q.costOf(w.Template, 1)
}

// Format writes an amount of the limit's resource.
func (q *Quota) Format(amount int64) string { return manifest.FormatAmount(q.Resource, amount) }

// FullQuota finds a limit that has no room for one more pod, or returns nil.
func (w *Workload) FullQuota() *Quota {
	for _, q := range w.Quotas {
		if _, surging := q.UseAtSurge(w); surging > q.Hard.Value {
			return q
		}
	}
	return nil
}

func (c *Cluster) joinQuotas() {
	c.quotas = map[quotaKey]*Quota{}
	for _, quota := range c.Set.Quotas {
		for _, w := range joined(c, &quota.Object, c.InNamespace(quota.Namespace)) {
			c.applyQuota(quota, w)
		}
	}
	for _, w := range c.Foreign {
		for _, quota := range joined(c, &w.Object, c.quotasByNamespace.get(w.Namespace, "")) {
			c.applyQuota(quota, w)
		}
	}
}

// applyQuota gives a workload the limits that its pods count against.
func (c *Cluster) applyQuota(quota *manifest.Quota, w *Workload) {
	for i, limit := range quota.Limits {
		// A quota is shared within one namespace, and by one variant of each workload.
		key := quotaKey{quota: quota, limit: i, namespace: w.Namespace, file: nil}
		if quota.Namespace != "" {
			key.namespace = quota.Namespace
		}
		if c.HasVariants() {
			key.file = w.At.File
		}
		q := c.quotas[key]
		if q == nil {
			q = &Quota{Quota: quota, QuotaLimit: limit, InUse: limit.Used.Value, rules: c.rulesFor(&w.Object)}
			if !limit.Used.Written {
				q.InUse = c.declaredUse(q, key.namespace, w)
			}
			c.quotas[key] = q
		}
		if q.Cost(w.Template) > 0 {
			w.Quotas = append(w.Quotas, q)
		}
	}
}

type quotaKey struct {
	quota     *manifest.Quota
	limit     int
	namespace string
	file      *document.File
}

func (c *Cluster) declaredUse(q *Quota, namespace string, near *Workload) int64 {
	use := manifest.Resources{}
	for _, w := range Environment(c, &near.Object, c.InNamespace(namespace)) {
		if !w.IsBatch() && !w.Status.Finished() && c.folders.meet(&q.Object, &w.Object) {
			use.Add(manifest.Resources{"": q.Cost(w.Template)}, w.DeclaredCount)
		}
	}
	return use[""]
}
