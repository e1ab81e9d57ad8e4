package drain

import (
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/workload"
)

// Disruption is what maintenance does to one workload, during one run.
type Disruption struct {
	// What each eviction looks at comes first.
	drainer      *Drainer
	lastWaitlist *waitlist
	Workload     *workload.Managed
	// unreplaced are the evicted pods that still lack a replacement. In a StatefulSet, that goes byOrdinal.
	unreplaced []departure
	byOrdinal  bool
	Evictions  int
	Extremes   engine.Extremes
	MovedTwice int

	AtStart engine.Tally
	// Requests is nil if it gets none, and at the other paces.
	Requests  *requests.Watch
	ForcedOut int
	Preempted int
	// HoldsFor is the time for which drains waited on its pods.
	HoldsFor float64
}

// departure is a pod that has left. Its replacement may come much later, and needs no look at it.
type departure struct {
	engine.Succession
	pod *engine.Pod
}

func (x *Disruption) awaitReplacement(pod *engine.Pod) {
	x.unreplaced = append(x.unreplaced, departure{Succession: pod.Succession(), pod: pod})
}

// Disrupt starts a workload's controller when it is first needed, with the pods that it has.
func (d *Drainer) Disrupt(owner *engine.Workload) *Disruption {
	if known := d.disruptionOf[owner]; known != nil {
		return known
	}
	w := workload.AsItIs(d.run, owner, d.Rules.UnderWay)
	disruption := &Disruption{Workload: w, AtStart: w.Pods.Tally, Extremes: engine.ExtremesOf(w.Pods), drainer: d, byOrdinal: owner.Kind.Ordinals}
	w.Pods.Observe(disruption)
	if d.run.Pace == kubelet.Typical {
		disruption.Requests = requests.ObserveServed(d.run, w.Pods, owner.Declared.Workload)
	}
	d.disruptionOf[owner] = disruption
	d.Disruptions = append(d.Disruptions, disruption)
	return disruption
}

// WakeUnsettled starts the controllers of the workloads that are not at rest.
func (d *Drainer) WakeUnsettled() { d.wake(d.run.State.Unsettled()) }

func (d *Drainer) wake(workloads []*engine.Workload) {
	for _, owner := range workloads {
		d.Disrupt(owner)
	}
}

// wakeFor starts the controllers that may have pods under way which change the answer to an eviction.
func (d *Drainer) wakeFor(e *eviction) {
	e.disruption = d.Disrupt(e.pod.Workload)
	for _, budget := range e.pod.Template.Budgets {
		if list := e.disruption.waitlistOf(budget); !list.isAwake {
			list.isAwake = true
			d.wake(budget.Unsettled)
		}
	}
}

// ForceDelete removes a pod at once, as when its node goes. An orphan stays until it is collected.
func (d *Drainer) ForceDelete(pod *engine.Pod) {
	if d.orphans[pod] {
		return
	}
	disruption := d.Disrupt(pod.Workload)
	if pod.Active() && !Stays(pod) {
		disruption.awaitReplacement(pod)
	}
	disruption.Workload.Pods.ForceDelete(pod)
}

// PodChanged implements engine.Observer.
func (x *Disruption) PodChanged(pod *engine.Pod, before engine.PodState) {
	d := x.drainer
	x.Extremes.PodChanged(pod, before)
	for _, budget := range pod.Template.Budgets {
		d.budgetChanged(x.waitlistOf(budget), pod, before.Healthy() && !pod.Healthy())
	}
	switch {
	case pod.Present && !before.Present:
		x.noteReplacement(pod)
		d.run.Clock.After(0, func() { d.checkPlaced(pod) }) // by then the scheduler has had its turn
	case pod.Healthy() && !before.Ready && pod.Replaces != nil:
		d.Recorder.Record(Event{Reason: ReplacementReady, Pod: pod})
	}
}

func (d *Drainer) checkPlaced(pod *engine.Pod) {
	if pod.Started || !pod.Active() {
		return
	}
	d.Recorder.Record(Event{Reason: ReplacementPending, Pod: pod})
	if d.OnPending != nil {
		d.OnPending()
	}
}

func (x *Disruption) noteEviction(pod *engine.Pod, reason Reason) {
	if Stays(pod) {
		return // it goes with its node, and the successor has one already
	}
	x.Evictions++
	x.awaitReplacement(pod)
	if pod.Moves == 1 {
		x.MovedTwice++
	}
	if reason == PodForcedOut {
		x.ForcedOut++
	}
}

// noteReplacement ties a new pod to the one that it replaces.
func (x *Disruption) noteReplacement(pod *engine.Pod) {
	i := slices.IndexFunc(x.unreplaced, func(old departure) bool {
		if pod.Replaces != nil {
			return old.Original == pod.Replaces
		}
		return !x.byOrdinal || old.pod.Ordinal == pod.Ordinal
	})
	if i < 0 {
		return
	}
	pod.Succeed(x.unreplaced[i].Succession)
	x.unreplaced = slices.Delete(x.unreplaced, i, i+1)
}

// WentDown reports whether a workload that should always serve had no pod that did.
func (x *Disruption) WentDown() bool {
	return x.Extremes.LeastServing.Value == 0 && x.AtStart.Serving > 0 && mustStayUp(x.Workload.Pods.Workload)
}

func mustStayUp(owner *engine.Workload) bool { return !owner.Kind.Bare && !owner.Kind.HasNoScale() }

// IsDisplaced reports whether a pod stands for one that was evicted.
func IsDisplaced(pod *engine.Pod) bool { return pod.Active() && pod.Replaces != nil }
