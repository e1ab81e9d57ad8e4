package drain

import (
	"math"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// gonePoll is how often a drain looks whether an evicted pod is gone.
const gonePoll = 1

// eviction is one pod's part in a drain.
type eviction struct {
	pod   *engine.Pod
	drain *NodeDrain
	// disruption is its workload's, from the first try on.
	disruption *Disruption
	tier       int
	// refusals counts the tries so far.
	refusals int32
	tried    bool
	granted  bool
	forced   bool
	// seenGone is set at the poll that finds the pod gone.
	seenGone bool
}

// isHeld reports whether an eviction that is not granted has been refused, or would be.
func (d *Drainer) isHeld(e *eviction) bool {
	return e.tried && len(e.pod.Template.Budgets) > 0 || d.spares(e.pod) || !d.MayEvict(e.pod)
}

// MayEvict is the eviction API's answer now. It models Create of EvictionREST.
func (d *Drainer) MayEvict(pod *engine.Pod) bool {
	budgets := pod.Template.Budgets
	switch {
	case !pod.Active() || len(budgets) == 0 || len(budgets) == 1 && !budgets[0].IsSpent() || d.inPhasePending(pod):
		return true
	case len(budgets) > 1 || pod.Ready:
		return false
	}
	status := budgets[0].Status()
	alwaysAllow := budgets[0].Declared.UnhealthyPolicy.Value == manifest.AlwaysAllow
	enoughHealthy := status.Desired > 0 && status.Healthy >= status.Desired
	return alwaysAllow || enoughHealthy
}

// NeedsOneToSpare reports whether a pod may be evicted exactly while its budget is not spent.
func (d *Drainer) NeedsOneToSpare(pod *engine.Pod) bool {
	return pod.Healthy() && len(pod.Template.Budgets) == 1 && !d.inPhasePending(pod)
}

func (d *Drainer) inPhasePending(pod *engine.Pod) bool {
	staysAsDumped := pod.Source != nil && pod.RunsAt == 0
	return d.run.Clock.Now < pod.RunsAt || staysAsDumped && pod.Source.Status.Phase == "Pending"
}

func (d *Drainer) evict(e *eviction) {
	if e.granted || d.Failed() {
		return
	}
	pod := e.pod
	if e.refusals == 0 {
		d.wakeFor(e)
	}
	switch {
	case d.spares(pod):
		d.unlessDone(e.drain, d.Rules.SparedUntil(pod), func() { d.evict(e) })
	case d.MayEvict(pod):
		d.grant(e, PodEvicted)
	case len(pod.Template.Budgets) > 1:
		d.Recorder.Record(Event{Reason: EvictionRefused, Pod: pod}) // kubectl does not retry this
	default:
		d.refuse(e)
	}
}

// grant deletes the pod, for the reason PodEvicted or PodForcedOut.
func (d *Drainer) grant(e *eviction, reason Reason) {
	pod := e.pod
	n := e.drain
	disruption := e.disruption
	if disruption == nil {
		disruption = d.Disrupt(pod.Workload)
	}
	e.granted = true
	n.Evicted++
	if e.refusals > 0 {
		n.waiting--
		if n.waiting == 0 {
			d.Recorder.NodePhase(n.Node, Draining)
		}
	}
	if pod.Active() {
		disruption.noteEviction(pod, reason)
		d.noteLosses(pod, reason)
		d.Recorder.Record(Event{Reason: reason, Pod: pod})
	}
	disruption.Workload.Pods.Delete(pod, "")

	untilPoll := 0.0
	if pod.Present {
		untilPoll = gonePoll * max(1, math.Ceil((pod.GoneAt-d.run.Clock.Now)/gonePoll))
	}
	d.run.Clock.After(untilPoll, func() { d.seeGone(e) })
}

func (d *Drainer) seeGone(e *eviction) {
	n := e.drain
	e.seenGone = true
	if !Stays(e.pod) {
		n.lastToLeave = e.pod
	}
	n.left--
	switch {
	case n.Done || d.Failed():
	case n.left == 0:
		d.finish(n)
	case d.Rules.Tier != nil:
		d.evictNextTier(n)
	}
}
