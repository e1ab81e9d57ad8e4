package drain

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

// Losses lists what does not come back, once the run has been played. With blockers, a replacement that is
// missing is left out if its workload is already among them.
func (d *Drainer) Losses(blockers []Blocker) []Blocker {
	all := slices.Clone(d.lost)
	for _, disruption := range d.Disruptions {
		for _, failure := range disruption.Workload.FailedJobs {
			all = append(all, Blocker{Cause: JobFailed, Pod: failure.Pod, Job: failure})
		}
	}
	blocked := map[*engine.Workload]bool{}
	for _, blocker := range blockers {
		if blocker.Pod != nil {
			blocked[blocker.Pod.Workload] = true
		}
		if blocker.Other != nil {
			blocked[blocker.Other.Workload] = true
		}
	}
	for _, loss := range slices.Concat(d.leftPending(), d.leftRefused()) {
		if !blocked[loss.Pod.Workload] {
			all = append(all, loss)
		}
	}
	return all
}

func (d *Drainer) leftPending() []Blocker {
	var all []Blocker
	diagnoses := map[*engine.PodTemplate]scheduler.Diagnosis{}
	for _, pod := range d.run.Queue.Pending {
		if !IsDisplaced(pod) {
			continue
		}
		if _, known := diagnoses[pod.Template]; !known || len(pod.Volumes()) > 0 {
			diagnoses[pod.Template] = scheduler.Diagnose(d.run.State, pod)
		}
		all = append(all, Blocker{Cause: LeftPending, Pod: pod, Diagnosis: diagnoses[pod.Template]})
	}
	return all
}

func (d *Drainer) leftRefused() []Blocker {
	var all []Blocker
	for _, disruption := range d.Disruptions {
		pods := disruption.Workload.Pods
		if !pods.Refused() {
			continue
		}
		for _, left := range disruption.unreplaced {
			all = append(all, Blocker{Cause: LeftRefused, Pod: left.pod, Refusal: pods.Refusal()})
		}
	}
	return all
}

// noteLosses is told of each running pod that is evicted or forced out.
func (d *Drainer) noteLosses(pod *engine.Pod, reason Reason) {
	switch {
	case pod.Moves > 0: // the first move has been reported
	case Stays(pod): // it is the node's own
	case IsBare(pod):
		d.lost = append(d.lost, Blocker{Cause: BarePodLost, Pod: pod})
	case hasLocalData(pod):
		d.lost = append(d.lost, Blocker{Cause: LocalDataLost, Pod: pod})
	}
	if reason == PodForcedOut {
		overridden := d.WhyHeld(pod)
		overridden.ForcedOut = true
		d.lost = append(d.lost, overridden)
	}
}

// preempt is the scheduler deleting a pod, which no budget prevents.
func (d *Drainer) preempt(victim, by *engine.Pod) {
	disruption := d.Disrupt(victim.Workload)
	disruption.Preempted++
	disruption.awaitReplacement(victim)
	d.lost = append(d.lost, Blocker{Cause: Preempted, Pod: victim, Other: by})
	d.Recorder.Record(Event{Reason: PodPreempted, Pod: victim, Other: by})
	disruption.Workload.Pods.Delete(victim, "")
}

// Orphan leaves the pods that were not evicted on a node that is about to be removed. They stop serving, and
// stay Ready until the garbage collector deletes them, so many seconds later.
func (d *Drainer) Orphan(node *engine.Node, seconds float64) {
	for _, pod := range node.PodsByAge() {
		if !pod.Active() || Stays(pod) {
			continue
		}
		d.lost = append(d.lost, Blocker{Cause: Orphaned, Pod: pod})
		disruption := d.Disrupt(pod.Workload)
		disruption.ForcedOut++
		next := pod.PodState
		next.Serving = false
		disruption.Workload.Pods.Update(pod, next)
		d.orphans[pod] = true
		d.run.Clock.After(seconds, func() {
			delete(d.orphans, pod)
			d.ForceDelete(pod)
		})
	}
}

// NotRecreated notes a DaemonSet's pod whose like is refused on a new node.
func (d *Drainer) NotRecreated(pod *engine.Pod, refusal engine.Refusal) {
	d.lost = append(d.lost, Blocker{Cause: LeftRefused, Pod: pod, Refusal: refusal})
}
