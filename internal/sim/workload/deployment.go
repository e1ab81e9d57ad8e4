package workload

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// deployment models syncDeployment.
type deployment struct {
	workload *Managed
	deadline progressDeadline
	// sets are in the order they were created.
	sets []*replicaSet
	// maxSurge and maxUnavailable are the spec's, as counts.
	maxSurge       int
	maxUnavailable int
}

func newDeployment(workload *Managed) Controller {
	d := &deployment{workload: workload, deadline: newProgressDeadline(workload)}
	d.resolveLimits()
	return d
}

func (d *deployment) Adopt(pod *engine.Pod) {
	rs := d.ensureSet(pod.Revision)
	if pod.Active() {
		rs.pods = append(rs.pods, pod)
		rs.size++
	}
	d.deadline.noteCounts()
}

// adoptUntouched takes so many running pods of the latest revision, and looks at each only when it changes.
func (d *deployment) adoptUntouched(count int) {
	w := d.workload
	rs := d.ensureSet(w.Latest)
	rs.size = count
	rs.untouched = count
	w.resting = rs
	w.Pods.AddUntouched(count, w.Latest, func(pod *engine.Pod) {
		w.Pods.Add(pod, w.Latest)
		rs.pods = append(rs.pods, pod)
		rs.untouched--
	})
	d.deadline.noteCounts()
}

func (d *deployment) restore(progress Progress) { d.deadline.restore(progress) }

func (d *deployment) SpecChanged() {
	d.resolveLimits()
	d.deadline.specChanged()
}

func (d *deployment) PodChanged(pod *engine.Pod, before engine.PodState) {
	d.setOf(pod.Revision).podChanged(pod, before)
}

func (d *deployment) AvailableAfter() float64 { return d.workload.Pods.MinReadyWait() }

func (d *deployment) Status() Status {
	settings := &d.workload.Settings
	return Status{
		MaxSurge:         d.maxSurge,
		MaxUnavailable:   d.maxUnavailable,
		Complete:         d.complete(),
		MostlyReady:      settings.Strategy != manifest.Recreate && d.workload.Latest.Tally.Ready >= d.minAvailable(),
		DeadlineExceeded: d.deadline.exceeded,
	}
}

// Sync takes one step: a pause comes first, then a change of replicas, then the rollout.
func (d *deployment) Sync() {
	w := d.workload
	var changed bool
	switch {
	case w.Settings.Paused || d.isScalingEvent():
		changed = d.scale()
	case w.Settings.Strategy == manifest.Recreate:
		changed = d.recreate()
	default:
		changed = d.scaleUpNew() || d.scaleDownOld()
	}
	d.deadline.sync(d.complete())
	switch {
	case changed:
		w.syncAfter(w.run.Delays.Step)
	case w.Narrator != nil:
		d.narrateWait()
	}
}

func (d *deployment) resolveLimits() {
	settings := &d.workload.Settings
	if settings.Strategy == manifest.Recreate {
		d.maxSurge = 0
		d.maxUnavailable = settings.Replicas
		return
	}
	d.maxSurge, d.maxUnavailable = settings.fenceposts()
}

func (d *deployment) replicas() int     { return d.workload.Settings.Replicas }
func (d *deployment) maxTotal() int     { return d.replicas() + d.maxSurge }
func (d *deployment) minAvailable() int { return d.replicas() - d.maxUnavailable }

// requested sums the sets' sizes. Terminating pods are in no size, so the real total can pass the surge limit.
func (d *deployment) requested() int { return requestedBy(d.sets) }

func (d *deployment) complete() bool {
	w := d.workload
	replicas := d.replicas()
	return !w.Settings.Paused && w.Pods.Tally.Active == replicas && w.Latest.Tally.Available == replicas && d.requested() == replicas
}

func (d *deployment) setOf(revision *engine.Revision) *replicaSet { return setOf(d.sets, revision) }

// ensureSet returns a revision's set, and makes it, empty, if there is none.
func (d *deployment) ensureSet(revision *engine.Revision) *replicaSet {
	rs := d.setOf(revision)
	if rs == nil {
		rs = newReplicaSet(d.workload, revision)
		d.sets = append(d.sets, rs)
		d.annotate(rs)
	}
	return rs
}

// newSet is the set of the latest template. It is made when first needed, as in getNewReplicaSet.
func (d *deployment) newSet() *replicaSet {
	if d.setOf(d.workload.Latest) == nil {
		d.deadline.newSetCreated()
	}
	return d.ensureSet(d.workload.Latest)
}

// annotate models SetReplicasAnnotations.
func (d *deployment) annotate(rs *replicaSet) {
	rs.desiredReplicas = d.replicas()
	rs.maxReplicas = d.maxTotal()
}

// resize models scaleReplicaSet, and reports whether anything changed.
func (d *deployment) resize(rs *replicaSet, size int, why string, args ...any) bool {
	annotationChanges := rs.desiredReplicas != d.replicas()
	d.annotate(rs)
	if size != rs.size && d.workload.Narrator != nil {
		why = fmt.Sprintf(why, args...)
	}
	return rs.resize(size, why) || annotationChanges
}
