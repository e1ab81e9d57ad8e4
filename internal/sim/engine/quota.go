package engine

import "github.com/rollcast/rollcast/internal/cluster"

// quotaUse is a quota's use during a run.
type quotaUse struct {
	used int64
	// refused are the controllers whose last request it turned down.
	refused []*Backoff
}

// QuotaDemand is what one more pod asks of a quota.
type QuotaDemand struct {
	Quota  *cluster.Quota
	Used   int64
	Needed int64
}

// Fits reports whether the pod would be admitted.
func (d QuotaDemand) Fits() bool { return d.Used+d.Needed <= d.Quota.Hard.Value }

// DemandOn is what a pod of a template would ask of a quota now.
func (r *Run) DemandOn(quota *cluster.Quota, template *PodTemplate) QuotaDemand {
	return QuotaDemand{Quota: quota, Used: r.useOf(quota).used, Needed: quota.Cost(template.App.Template)}
}

// SetQuotaUse replaces the use that the input shows, for this run.
func (r *Run) SetQuotaUse(quota *cluster.Quota, used int64) { r.useOf(quota).used = used }

func (r *Run) useOf(quota *cluster.Quota) *quotaUse {
	if r.quotas == nil {
		r.quotas = map[*cluster.Quota]*quotaUse{}
	}
	if r.quotas[quota] == nil {
		r.quotas[quota] = &quotaUse{used: quota.InUse}
	}
	return r.quotas[quota]
}

// UnderQuota reports whether a request for a pod can be refused.
func (r *Replicas) UnderQuota() bool { return len(r.Workload.Declared.Quotas) > 0 }

// chargeQuotas charges a new pod to all its quotas, unless one has no room.
func (r *Replicas) chargeQuotas(template *PodTemplate) bool {
	quotas := r.Workload.Declared.Quotas
	for _, quota := range quotas {
		demand := r.run.DemandOn(quota, template)
		if demand.Fits() {
			continue
		}
		if r.RefusedBy == nil {
			r.record(Event{Reason: QuotaExceeded, Quota: demand})
		}
		r.RefusedBy = quota
		return false
	}
	for _, quota := range quotas {
		r.run.useOf(quota).used += quota.Cost(template.App.Template)
	}
	r.RefusedBy = nil
	return true
}

// releaseQuotas wakes no controller: each only retries when its back-off ends.
func (r *Replicas) releaseQuotas(template *PodTemplate) {
	for _, quota := range r.Workload.Declared.Quotas {
		use := r.run.useOf(quota)
		use.used -= quota.Cost(template.App.Template)
		for _, waiting := range use.refused {
			waiting.playNextRetry()
		}
		use.refused = nil
	}
}
