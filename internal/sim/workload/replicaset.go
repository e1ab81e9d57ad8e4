package workload

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// replicaSet keeps a number of pods of one revision. It models syncReplicaSet.
type replicaSet struct {
	workload *Managed
	revision *engine.Revision
	client   *engine.Client
	// mayBeRefused is set if a quota, a webhook or a rule can turn a pod down.
	mayBeRefused bool
	// size is the requested count, whether or not the pods exist.
	size int
	// pods are the active ones that are not about to be deleted, oldest first until they are ranked.
	pods []*engine.Pod
	// untouched counts more of them, in a set that is never scaled down.
	untouched int
	// creating counts the requests on their way, and leavingAvailable the available pods about to go.
	creating         int
	leavingAvailable int
	// ranking is nil if one of the pods has changed since they were put in order.
	ranking *ranking
	// reportedAt is when the last status update takes effect.
	reportedAt float64

	syncTimer engine.Timer
	backoff   *engine.Backoff
	// statusTimer is the sync that follows the set's own status update. It matters only if pods may be refused.
	statusTimer engine.Timer

	// desiredReplicas and maxReplicas are the Deployment's annotations, from when it last sized the set.
	desiredReplicas int
	maxReplicas     int
}

func newReplicaSet(workload *Managed, revision *engine.Revision) *replicaSet {
	run := workload.run
	rs := &replicaSet{workload: workload, revision: revision, client: run.Client(manifest.DeploymentController)}
	rs.mayBeRefused = workload.Pods.MayRefuse(revision.Template)
	sync := rs.sync
	rs.backoff = workload.Pods.NewBackoff(sync)
	rs.syncTimer = run.Clock.NewTimer(sync)
	rs.statusTimer = run.Clock.NewTimer(sync)
	return rs
}

func (rs *replicaSet) name() string { return revisionName(rs.workload.Name, rs.revision.Number) }

// available counts the available pods that the set will keep.
func (rs *replicaSet) available() int {
	return min(rs.revision.Tally.Available-rs.leavingAvailable, rs.size)
}

// hasAvailable reports whether the set is of that size, and all its pods are available.
func (rs *replicaSet) hasAvailable(size int) bool { return rs.size == size && rs.available() == size }

// resize reports whether the size changes.
func (rs *replicaSet) resize(size int, why string) bool {
	from := rs.size
	if size == from {
		return false
	}
	rs.size = size
	rs.wake()
	if narrator := rs.workload.Narrator; narrator != nil {
		direction := "up"
		if size < from {
			direction = "down"
		}
		narrator.Step("scale", fmt.Sprintf("Scaled %s replica set %s from %d to %d", direction, rs.name(), from, size), why)
	}
	return true
}

// setOf returns nil if the revision has no set.
func setOf(sets []*replicaSet, revision *engine.Revision) *replicaSet {
	if i := slices.IndexFunc(sets, func(rs *replicaSet) bool { return rs.revision == revision }); i >= 0 {
		return sets[i]
	}
	return nil
}

func requestedBy(sets []*replicaSet) (total int) {
	for _, rs := range sets {
		total += rs.size
	}
	return total
}

func (rs *replicaSet) podChanged(pod *engine.Pod, before engine.PodState) {
	if !pod.DeleteRequested {
		rs.ranking = nil
	}
	switch {
	case pod.DeleteRequested:
		if before.Active() && before.Available {
			rs.leavingAvailable--
		}
		if isAvailable(pod) {
			rs.leavingAvailable++
		}
	case before.Active() && !pod.Active():
		rs.pods = engine.Without(rs.pods, pod)
	}
	rs.wake()
	// Reporting its status takes a share of the controller's request rate.
	if before.Healthy() != pod.Healthy() && rs.workload.run.Clock.Now >= rs.reportedAt {
		rs.reportedAt = rs.client.Reserve(1)
	}
}

func (rs *replicaSet) wake() {
	rs.syncTimer.Start(0)
	if rs.mayBeRefused && rs.workload.Pods.Refused() { // a refusal in that second sync lengthens the back-off
		rs.statusTimer.Start(2 * rs.workload.run.Delays.Request)
	}
}

// expectReports wakes the set when a new pod is reported as placed and as running. That matters
// only if pods may be refused, where each is another attempt.
func (rs *replicaSet) expectReports(pod *engine.Pod) {
	if !rs.mayBeRefused || !pod.Started {
		return
	}
	run := rs.workload.run
	run.Clock.After(run.Delays.Notice, rs.wake)
	run.Clock.After(4*run.Delays.Notice+pod.Template.Kubelet().FirstReport(run.Pace), rs.wake)
}

// sync creates or deletes pods, as manageReplicas does.
func (rs *replicaSet) sync() {
	missing := rs.size - len(rs.pods) - rs.untouched - rs.creating
	switch {
	case missing > 0:
		rs.createPods(missing)
	case missing < 0:
		rs.deletePods(min(-missing, len(rs.pods)))
	case rs.creating == 0 && rs.mayBeRefused:
		rs.backoff.Succeeded()
	}
}

// createPods models slowStartBatch: batches of 1, 2, 4 and so on, each after the replies to the last.
func (rs *replicaSet) createPods(count int) {
	if rs.mayBeRefused {
		if rs.creating == 0 {
			rs.createBatch(1, count)
		}
		return
	}
	// Nothing can be refused, so every batch is booked now.
	for i := range count {
		batch := bits.Len(uint(i + 1))
		rs.requestPod(float64(batch), func(bool) {})
	}
}

// createBatch books one batch at a time, as a refusal ends the pass, and what is not sent takes no token.
func (rs *replicaSet) createBatch(batch, left int) {
	size := min(batch, left)
	replies := 0
	refused := false
	for range size {
		rs.requestPod(1, func(admitted bool) {
			refused = refused || !admitted
			replies++
			switch {
			case replies < size:
			case refused:
				rs.backoff.Failed()
			case left > size:
				rs.createBatch(2*batch, left-size)
			}
		})
	}
}

func (rs *replicaSet) requestPod(roundTrips float64, reply func(admitted bool)) {
	w := rs.workload
	rs.creating++
	w.run.Clock.At(rs.client.Reserve(roundTrips), func() {
		rs.creating--
		if len(rs.pods)+rs.untouched >= rs.size { // the set shrank while the request waited
			reply(true)
			return
		}
		why := ""
		if w.Narrator != nil {
			why = fmt.Sprintf("%s wants %d and has %d", rs.name(), rs.size, len(rs.pods))
		}
		pod := w.create(rs.revision, rs.revision.Created, nil, why)
		if pod != nil {
			rs.pods = append(rs.pods, pod)
			rs.expectReports(pod)
		}
		reply(pod != nil)
	})
}

func (rs *replicaSet) deletePods(count int) {
	w := rs.workload
	rs.rankForDeletion(count)
	why := ""
	if w.Narrator != nil {
		why = fmt.Sprintf("%s is down to %d", rs.name(), rs.size)
	}
	kept := len(rs.pods) - count
	for _, pod := range slices.Backward(rs.pods[kept:]) {
		pod.DeleteRequested = true
		if pod.Available {
			rs.leavingAvailable++
		}
		rs.client.Send(func() { w.Pods.Delete(pod, why) })
	}
	rs.pods = rs.pods[:kept]
}
