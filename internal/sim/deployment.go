package sim

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// deployment is the Deployment controller. It also stands in for owners that are not modelled.
type deployment struct {
	f *fleet
	// sets are in the order they were created.
	sets []*replicaSet
	progress
	resolved resolved
}

// resolved is a spec's percentages as counts, which every step asks for.
type resolved struct {
	spec                         *manifest.Workload
	replicas, surge, unavailable int
}

func newDeployment(f *fleet) *deployment {
	return &deployment{f: f, progress: progress{settled: true}}
}

func (d *deployment) setOf(rev *revision) *replicaSet {
	if i := slices.IndexFunc(d.sets, func(rs *replicaSet) bool { return rs.revision == rev }); i >= 0 {
		return d.sets[i]
	}
	return nil
}

// ensure returns a revision's set, and makes it, empty, if there is none.
func (d *deployment) ensure(rev *revision) *replicaSet {
	rs := d.setOf(rev)
	if rs == nil {
		rs = newReplicaSet(d.f, rev)
		d.sets = append(d.sets, rs)
		d.stamp(rs)
	}
	return rs
}

func (d *deployment) adopt(p *pod) {
	if rs := d.ensure(p.revision); p.active() {
		rs.pods, rs.size = append(rs.pods, p), rs.size+1
	}
	d.seen = d.status()
}

func (d *deployment) specChanged() {}

func (d *deployment) podChanged(p *pod, before state) { d.setOf(p.revision).podChanged(p, before) }

func (d *deployment) availableAfter() float64 { return d.f.minReadyWait() }

// limits rounds surge up and unavailable down, as ResolveFenceposts does.
func (d *deployment) limits() (surge, unavailable int) {
	spec, known := &d.f.spec, &d.resolved
	if spec.Strategy.Value == manifest.Recreate {
		return 0, spec.Replicas
	}
	if known.spec != spec.Workload || known.replicas != spec.Replicas {
		*known = resolved{spec.Workload, spec.Replicas, spec.MaxSurge.Value.Up(spec.Replicas), spec.MaxUnavailable.Value.Down(spec.Replicas)}
	}
	surge, unavailable = known.surge, known.unavailable
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	return surge, min(unavailable, spec.Replicas)
}

func (d *deployment) complete() bool {
	f := d.f
	return !f.paused && f.count == f.spec.Replicas && f.latest.available == f.spec.Replicas && d.requested() == f.spec.Replicas
}

// requested sums the sizes. Terminating pods are in no size, so the real total can pass the surge limit.
func (d *deployment) requested() int {
	total := 0
	for _, rs := range d.sets {
		total += rs.size
	}
	return total
}

// sync takes one step, as syncDeployment does: a pause comes first, then a change of replicas, then the rollout.
func (d *deployment) sync() {
	f := d.f
	var moved bool
	switch {
	case f.paused || slices.ContainsFunc(d.sets, func(rs *replicaSet) bool { return rs.size > 0 && rs.desired != f.spec.Replicas }):
		moved = d.scale()
	case f.spec.Strategy.Value == manifest.Recreate:
		moved = d.recreate()
	default:
		moved = d.grow() || d.shrink()
	}
	d.noteProgress()
	if moved {
		f.syncAfter(stepDelay[f.pace])
	} else if f.timeline != nil {
		d.explainWait()
	}
}

func (d *deployment) stamp(rs *replicaSet) {
	surge, _ := d.limits()
	rs.desired, rs.ceiling = d.f.spec.Replicas, d.f.spec.Replicas+surge
}

// resize sets a size and reports whether anything changed.
func (d *deployment) resize(rs *replicaSet, size int, why string, args ...any) bool {
	from, stale := rs.size, rs.desired != d.f.spec.Replicas
	d.stamp(rs)
	if size == from {
		return stale
	}
	rs.size = size
	rs.wakeSoon()
	if d.f.timeline == nil {
		return true
	}
	direction := "up"
	if size < from {
		direction = "down"
	}
	d.f.log("scale", nil).say("Scaled %s replica set %s from %d to %d", direction, rs.name(), from, size).because(why, args...)
	return true
}

// newSet is the set of the latest template. It is made when first needed.
func (d *deployment) newSet() *replicaSet {
	if d.setOf(d.f.latest) == nil {
		d.noteNewSet()
	}
	return d.ensure(d.f.latest)
}

// grow adds new pods while the surge has room, as NewRSNewReplicas does. Readiness plays no part.
func (d *deployment) grow() bool {
	rs, replicas := d.newSet(), d.f.spec.Replicas
	if rs.size > replicas {
		return d.resize(rs, replicas, "only %d are wanted", replicas)
	}
	surge, _ := d.limits()
	total := d.requested()
	add := min(replicas+surge-total, replicas-rs.size)
	if add <= 0 {
		return false
	}
	if total == 0 {
		return d.resize(rs, rs.size+add, "there is no old pod, so all start together")
	}
	return d.resize(rs, rs.size+add, "surge has room: %d of %d", total, replicas+surge)
}

// shrink removes old pods, as reconcileOldReplicaSets does: first those that are not available, then
// as many others as leave enough available.
func (d *deployment) shrink() bool {
	newSet := d.newSet()
	_, unavailable := d.limits()
	floor := d.f.spec.Replicas - unavailable
	allowance := d.requested() - newSet.size + newSet.staying() - floor
	if allowance <= 0 {
		return false
	}
	moved, available := false, 0
	for _, rs := range d.sets {
		if drop := min(allowance, rs.size-rs.staying()); rs != newSet && drop > 0 {
			moved, allowance = d.resize(rs, rs.size-drop, "old pods that are not available go first"), allowance-drop
		}
		available += rs.staying()
	}
	surplus := available - floor
	for _, rs := range d.sets {
		if drop := min(surplus, rs.size); rs != newSet && drop > 0 {
			moved, surplus = d.resize(rs, rs.size-drop, "%d available, and %d must stay", available, floor), surplus-drop
		}
	}
	return moved
}

// recreate starts the new pods only when every old one is gone.
func (d *deployment) recreate() bool {
	f, moved := d.f, false
	for _, rs := range d.sets {
		if rs.revision != f.latest && rs.size > 0 {
			moved = d.resize(rs, 0, "Recreate stops every old pod first")
		}
	}
	if moved || f.count+f.terminating > f.latest.count+f.latest.terminating {
		return moved
	}
	return d.resize(d.newSet(), f.spec.Replicas, "no old pod is left")
}

func (d *deployment) explainWait() {
	f := d.f
	replicas, total, rs := f.spec.Replicas, d.requested(), d.setOf(f.latest)
	surge, unavailable := d.limits()
	waiting := func(format string, args ...any) string { return "Waiting: " + fmt.Sprintf(format, args...) }
	switch {
	case d.complete() || f.count != total && f.refusal == nil: // requests are still on their way
	case f.paused:
		if f.count > f.latest.count {
			f.wait("Deployment is paused", "no rollout step is taken until it is resumed")
		}
	case rs == nil || f.spec.Strategy.Value == manifest.Recreate && rs.size < replicas:
		f.wait(waiting("%d old replicas are pending termination", f.terminating), "Recreate waits until they are gone")
	case rs.size < replicas:
		f.wait(waiting("%d out of %d new replicas have been updated", rs.count, replicas),
			"surge is full: %d of %d; %d available, and %d must stay", total, replicas+surge, f.available, replicas-unavailable)
	case total > rs.size:
		f.wait(waiting("%d old replicas are pending termination", total-rs.size), "%d available, and %d must stay", f.available, replicas-unavailable)
	default:
		f.wait(waiting("%d of %d updated replicas are available", rs.available, replicas), "every new pod has been asked for")
	}
}
