package sim

import (
	"fmt"
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
)

// quotaUse is a quota's use during a run.
type quotaUse struct {
	used int64
	// refused are the controllers whose last request it turned down.
	refused []*backOff
}

func (r *run) useOf(q *cluster.Quota) *quotaUse {
	if r.quotas[q] == nil {
		if r.quotas == nil {
			r.quotas = map[*cluster.Quota]*quotaUse{}
		}
		r.quotas[q] = &quotaUse{used: q.InUse}
	}
	return r.quotas[q]
}

// admit charges a new pod to its quotas, unless one has no room.
func (f *fleet) admit(rev *revision) bool {
	template := rev.shape.app.Template
	for _, q := range f.workload.Quotas {
		if f.useOf(q).used+q.Cost(template) > q.Hard.Value {
			if f.refusal == nil {
				f.log("refuse", nil).say("Error creating a pod: exceeded quota").because("%s", f.quotaReason(q, rev))
			}
			f.refusal = q
			return false
		}
	}
	for _, q := range f.workload.Quotas {
		f.useOf(q).used += q.Cost(template)
	}
	f.refusal = nil
	return true
}

func (f *fleet) quotaReason(q *cluster.Quota, rev *revision) string {
	return fmt.Sprintf("ResourceQuota %q allows %s=%s, %s is used and a pod needs %s", q.Name,
		q.Resource, q.Format(q.Hard.Value), q.Format(f.useOf(q).used), q.Format(q.Cost(rev.shape.app.Template)))
}

// release gives back a pod's quota. That wakes no controller: each only retries when its back-off ends.
func (f *fleet) release(p *pod) {
	for _, q := range f.workload.Quotas {
		use := f.useOf(q)
		use.used -= q.Cost(p.shape.app.Template)
		for _, waiting := range use.refused {
			waiting.arm(f.run)
		}
		use.refused = nil
	}
}

// A work queue retries a failed item after 5 ms, and doubles that with every failure up to 1000 s.
const (
	firstRetry   = 0.005
	longestRetry = 1000
)

// backOff is a controller's retry timer. Retries that could only fail again are counted rather than
// played, so that a refusal that lasts for ever still lets the run end.
type backOff struct {
	retry    func()
	failures int
	// due is the next retry, or 0 if the last attempt succeeded.
	due   float64
	armed bool
}

func (b *backOff) failed(f *fleet) {
	b.catchUp(f.now)
	// The queue keeps the earlier of two times for one item.
	if next := f.now + b.delay(); b.due <= f.now || next < b.due {
		b.due = next
	}
	b.failures++
	use := f.useOf(f.refusal)
	use.refused = append(without(use.refused, b), b)
}

func (b *backOff) succeeded() { b.failures, b.due = 0, 0 }

func (b *backOff) delay() float64 {
	const beyondLongest = 20
	return min(math.Ldexp(firstRetry, min(b.failures, beyondLongest)), longestRetry)
}

// catchUp counts the retries that have failed unseen.
func (b *backOff) catchUp(now float64) {
	for b.due > 0 && b.due < now {
		if b.delay() == longestRetry {
			b.due += longestRetry * math.Ceil((now-b.due)/longestRetry)
			return
		}
		b.due += b.delay()
		b.failures++
	}
}

// arm plays the next retry, now that it might succeed.
func (b *backOff) arm(r *run) {
	if b.catchUp(r.now); b.armed || b.due == 0 {
		return
	}
	b.armed = true
	r.at(b.due, func() {
		b.armed = false
		b.retry()
	})
}
