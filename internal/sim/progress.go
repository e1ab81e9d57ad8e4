package sim

import (
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
)

// deadlineLag is how late the controller notices that the deadline has passed.
var deadlineLag = kubelet.Paced{0.4, 0.2, 1}

// progress is a Deployment's Progressing condition.
type progress struct {
	seen status
	// movedAt is the last progress, which is what the deadline counts from.
	movedAt float64
	// settled is set from a rollout's completion to the next template change; the clock is off then.
	settled, timedOut bool
	// justCreated is set from the making of a replica set to the next progress.
	justCreated bool
	// checkAt is when the deadline is next looked at, or 0.
	checkAt float64
}

type status struct{ updated, old, ready, available int }

func (d *deployment) status() status {
	f := d.f
	return status{f.latest.count, f.count - f.latest.count, f.ready, f.available}
}

func (d *deployment) restartClock() {
	d.settled, d.timedOut, d.justCreated, d.movedAt = false, false, false, d.f.now
}

// noteNewSet restarts the clock, unless the last thing to do so was another new set: the condition
// is only rewritten when its reason changes.
func (d *deployment) noteNewSet() {
	if !d.justCreated || d.timedOut || d.settled {
		d.restartClock()
	}
	d.justCreated = true
}

// noteProgress keeps the clock, as syncRolloutStatus does.
func (d *deployment) noteProgress() {
	f, now, before := d.f, d.status(), d.seen
	d.seen = now
	switch {
	case f.paused || f.spec.Deadline.Value <= 0 || d.settled && now.old == 0:
		return
	case d.complete():
		d.settled, d.timedOut = true, false
		return
	case d.settled || now.updated > before.updated || now.old < before.old || now.ready > before.ready || now.available > before.available:
		d.restartClock()
	}
	due := d.movedAt + float64(f.spec.Deadline.Value) + deadlineLag[f.pace]
	switch {
	case d.timedOut:
	case f.now < due:
		if d.checkAt <= f.now || due < d.checkAt {
			d.checkAt = due
			f.at(due, func() { f.syncAfter(0) })
		}
	case !f.flapsWithin(float64(f.spec.Deadline.Value)):
		d.timedOut = true
		f.log("deadline", nil).say("Deployment %q exceeded its progress deadline", f.spec.Name).
			because("no progress for %ds; Kubernetes neither stops nor rolls back", f.spec.Deadline.Value)
	}
}

// flapsWithin reports whether some pod will go on turning ready, and so count as progress, at least that often.
func (f *fleet) flapsWithin(seconds float64) bool {
	return slices.ContainsFunc(f.members, func(p *pod) bool {
		if !p.active() || !p.started || p.available {
			return false
		}
		every := f.life(p.shape, f.pace).FlapsEvery
		return 0 < every && every < seconds
	})
}
