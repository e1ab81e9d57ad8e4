package engine

import "github.com/rollcast/rollcast/internal/cluster"

// Refusal is why the API server turns a new pod down. One of Rule, Gate and Demand.Quota is set.
type Refusal struct {
	Template *PodTemplate
	// Rule holds of every pod of the template.
	Rule *cluster.Refusal
	// Gate is a webhook with no ready backend.
	Gate   *Gate
	Demand QuotaDemand
}

// awaits is what may lift the refusal, or nil.
func (r *Refusal) awaits() any {
	switch {
	case r.Gate != nil:
		return r.Gate
	case r.Demand.Quota != nil:
		return r.Demand.Quota
	default:
		return nil
	}
}

// QuotaDemand is what one more pod asks of a quota.
type QuotaDemand struct {
	Quota  *cluster.Quota
	Used   int64
	Needed int64
}

// Fits reports whether the pod would be admitted.
func (d QuotaDemand) Fits() bool { return d.Needed == 0 || d.Used+d.Needed <= d.Quota.Hard.Value }

// Gate counts the ready pods behind a webhook that fails closed.
type Gate struct {
	Declared *cluster.Gate
	ready    int
}

// AddGate must come before any template.
func (s *State) AddGate(declared *cluster.Gate) { s.gates = append(s.gates, &Gate{Declared: declared}) }

// NeedsLabels reports whether anything looks at a pod's labels.
func (s *State) NeedsLabels() bool { return s.HasNodes() || len(s.gates) > 0 }

func (s *State) joinGates(t *Traits, isAdmitted bool) {
	for _, gate := range s.gates {
		if gate.Declared.IsServedBy(t.Namespace, t.Labels) {
			t.serves = append(t.serves, gate)
		}
		if !isAdmitted && s.Cluster.WebhookSelects(gate.Declared.Webhook, t.Namespace, t.Labels) {
			t.checkedBy = append(t.checkedBy, gate)
		}
	}
}

func (r *Run) demandOn(quota *cluster.Quota, template *PodTemplate) QuotaDemand {
	return QuotaDemand{Quota: quota, Used: quota.InUse + r.quotaChange[quota], Needed: quota.Cost(template.App.Template)}
}

// SetQuotaUse replaces the use that the input shows, for this run.
func (r *Run) SetQuotaUse(quota *cluster.Quota, used int64) {
	r.changeQuotaUse(quota, used-quota.InUse-r.quotaChange[quota])
}

func (r *Run) changeQuotaUse(quota *cluster.Quota, amount int64) {
	if r.quotaChange == nil {
		r.quotaChange = map[*cluster.Quota]int64{}
	}
	r.quotaChange[quota] += amount
}

// MayRefuse reports whether a request for a pod of a template can be turned down.
func (r *Replicas) MayRefuse(template *PodTemplate) bool {
	return len(r.quotas) > 0 || template.isRefused || template.meetsGates && len(template.checkedBy) > 0
}

// Refused reports whether the last request for a pod was turned down.
func (r *Replicas) Refused() bool { return r.refusal != nil }

// Refusal is that of the last request, with its quota's use as it is now.
func (r *Replicas) Refusal() Refusal {
	refusal := *r.refusal
	if quota := refusal.Demand.Quota; quota != nil {
		refusal.Demand = r.run.demandOn(quota, refusal.Template)
	}
	return refusal
}

// admit charges a new pod to all its quotas, unless something refuses it.
func (r *Replicas) admit(template *PodTemplate) bool {
	refusal := r.findRefusal(template)
	if refusal != nil && r.refusal == nil {
		r.record(Event{Reason: PodRefused, Refusal: refusal})
	}
	r.refusal = refusal
	if refusal != nil {
		return false
	}
	for _, quota := range r.quotas {
		r.run.changeQuotaUse(quota, quota.Cost(template.App.Template))
	}
	return true
}

// findRefusal takes the quotas last, as the API server does.
func (r *Replicas) findRefusal(template *PodTemplate) *Refusal {
	if !r.MayRefuse(template) {
		return nil
	}
	if rule := template.Admission.Refusal; rule != nil {
		return &Refusal{Template: template, Rule: rule}
	}
	for _, gate := range template.checkedBy {
		if gate.ready == 0 {
			return &Refusal{Template: template, Gate: gate}
		}
	}
	for _, quota := range r.quotas {
		if demand := r.run.demandOn(quota, template); !demand.Fits() {
			return &Refusal{Template: template, Demand: demand}
		}
	}
	return nil
}

func (r *Replicas) releaseQuotas(template *PodTemplate) {
	for _, quota := range r.quotas {
		r.run.changeQuotaUse(quota, -quota.Cost(template.App.Template))
		r.run.mayAdmitAgain(quota)
	}
}

// mayAdmitAgain wakes no controller: each that a quota or a gate refused only retries when its back-off ends.
func (r *Run) mayAdmitAgain(quotaOrGate any) {
	for _, waiting := range r.refused[quotaOrGate] {
		waiting.playNextRetry()
	}
	delete(r.refused, quotaOrGate)
}
