package workload

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
)

// scaleUpNew adds new pods while the surge has room, as NewRSNewReplicas does. Readiness plays no part.
func (d *deployment) scaleUpNew() bool {
	rs := d.newSet()
	replicas := d.replicas()
	if rs.size > replicas {
		return d.resize(rs, replicas, "only %d are wanted", replicas)
	}
	total := d.requested()
	add := min(d.maxTotal()-total, replicas-rs.size)
	switch {
	case add <= 0:
		return false
	case total == 0:
		return d.resize(rs, rs.size+add, "there is no old pod, so all start together")
	default:
		return d.resize(rs, rs.size+add, "surge has room: %d of %d", total, d.maxTotal())
	}
}

// scaleDownOld removes old pods, as reconcileOldReplicaSets does: first those that are not available,
// then as many others as leave enough available.
func (d *deployment) scaleDownOld() bool {
	newSet := d.newSet()
	newUnavailable := newSet.size - newSet.available()
	mayGo := d.requested() - newUnavailable - d.minAvailable()
	if mayGo <= 0 {
		return false
	}
	changed := false
	available := 0
	for _, rs := range d.sets {
		if drop := min(mayGo, rs.size-rs.available()); rs != newSet && drop > 0 {
			changed = d.resize(rs, rs.size-drop, "old pods that are not available go first")
			mayGo -= drop
		}
		available += rs.available()
	}
	surplus := available - d.minAvailable()
	for _, rs := range d.sets {
		if drop := min(surplus, rs.size); rs != newSet && drop > 0 {
			changed = d.resize(rs, rs.size-drop, "%d available, and %d must stay", available, d.minAvailable())
			surplus -= drop
		}
	}
	return changed
}

// recreate starts the new pods only when every old one is gone, as rolloutRecreate does.
func (d *deployment) recreate() bool {
	w := d.workload
	changed := false
	for _, rs := range d.sets {
		if rs.revision != w.Latest && rs.size > 0 {
			changed = d.resize(rs, 0, "Recreate stops every old pod first")
		}
	}
	if changed || w.Pods.Tally.Present() > w.Latest.Tally.Present() {
		return changed
	}
	return d.resize(d.newSet(), d.replicas(), "no old pod is left")
}

// narrateWait says what `kubectl rollout status` would.
func (d *deployment) narrateWait() {
	w := d.workload
	pods := w.Pods.Tally
	replicas := d.replicas()
	total := d.requested()
	newSet := d.setOf(w.Latest)
	requestsUnderWay := pods.Active != total && !w.Pods.Refused()
	availability := fmt.Sprintf("%d available, and %d must stay", pods.Available, d.minAvailable())
	wait := func(why, format string, args ...any) { w.Narrator.Wait("Waiting: "+fmt.Sprintf(format, args...), why) }
	switch {
	case d.complete() || requestsUnderWay:
	case w.Settings.Paused:
		if w.OldPods() > 0 {
			w.Narrator.Wait("Deployment is paused", "no rollout step is taken until it is resumed")
		}
	case newSet == nil || w.Settings.Strategy == manifest.Recreate && newSet.size < replicas:
		wait("Recreate waits until they are gone", "%d old replicas are pending termination", pods.Terminating)
	case newSet.size < replicas:
		why := fmt.Sprintf("surge is full: %d of %d; %s", total, d.maxTotal(), availability)
		wait(why, "%d out of %d new replicas have been updated", w.Latest.Tally.Active, replicas)
	case total > newSet.size:
		wait(availability, "%d old replicas are pending termination", total-newSet.size)
	default:
		wait("every new pod has been asked for", "%d of %d updated replicas are available", w.Latest.Tally.Available, replicas)
	}
}
