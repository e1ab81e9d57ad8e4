package drain

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/workload"
)

// Disruption is what maintenance does to one workload, during one run.
type Disruption struct {
	Workload *workload.Managed
	AtStart  engine.Tally
	Extremes *engine.Extremes

	Evictions  int
	ForcedOut  int
	MovedTwice int
	// HoldsFor is the time for which drains waited on its pods.
	HoldsFor float64

	drainer *Drainer
	// unreplaced are the evicted pods that still lack a replacement.
	unreplaced []*engine.Pod
}

// Disrupt starts a workload's controller when it is first needed, with the pods that it has.
func (d *Drainer) Disrupt(owner *engine.Workload) *Disruption {
	if known := d.disruptionOf[owner]; known != nil {
		return known
	}
	state := d.run.State
	spec, replicas := specAtRest(owner)
	settings := workload.SettingsOf(spec, replicas, state.Cluster.Options.Version)
	w := workload.Manage(d.run, owner, settings, workload.NewTemplate(state, owner, spec, owner.Declared.App, 1))
	w.Latest.Created = len(owner.Pods)
	for _, pod := range owner.Pods {
		w.Adopt(pod, w.Latest)
		d.carryOn(w.Pods, pod)
	}
	disruption := &Disruption{Workload: w, AtStart: w.Pods.Tally, Extremes: engine.ObserveExtremes(w.Pods), drainer: d}
	w.Pods.Observe(disruption)
	d.disruptionOf[owner] = disruption
	d.Disruptions = append(d.Disruptions, disruption)
	return disruption
}

// specAtRest makes a workload's controller keep the pods that it has, whatever rollout they are part of.
func specAtRest(owner *engine.Workload) (spec *manifest.Workload, replicas int) {
	spec = new(*owner.Declared.Workload)
	spec.Strategy.Value = manifest.RollingUpdate
	spec.Paused.Value = false
	spec.Deadline.Value = 0
	switch {
	case owner.Kind.StaysOnDrain || owner.Kind.Bare:
		spec.Kind = manifest.PodKind // nothing replaces its pods
	case owner.Kind.Ordinals && !owner.Declared.Foreign:
		return spec, min(owner.Scale, engine.MaxPods)
	default:
		spec.Kind = manifest.Deployment // any other owner replaces a pod as a ReplicaSet does
	}
	return spec, owner.AtRest.Active
}

// carryOn plays what a pod of the input was in the middle of.
func (d *Drainer) carryOn(pods *engine.Replicas, pod *engine.Pod) {
	if d.Rules.UnderWay != nil && pod.Source != nil && !pod.Finished {
		if moment := d.Rules.UnderWay(pod.Source); moment.Stage != engine.Unplaced {
			pods.Continue(pod, moment)
			return
		}
	}
	switch {
	case pod.Terminating:
		pods.ShutDown(pod)
	case pod.Active() && !pod.Started:
		d.run.Queue.Add(pod)
	}
}

// WakeUnsettled starts the controllers of the workloads that are not at rest.
func (d *Drainer) WakeUnsettled() {
	for _, owner := range d.run.State.Workloads {
		if owner.AtRest.Ready < owner.AtRest.Active || owner.AtRest.Terminating > 0 {
			d.Disrupt(owner)
		}
	}
}

// ForceDelete removes a pod at once, as when its node goes.
func (d *Drainer) ForceDelete(pod *engine.Pod) {
	d.Disrupt(pod.Workload).Workload.Pods.ForceDelete(pod)
}

// Stop ends the counting, once the run has been played.
func (d *Drainer) Stop() {
	for _, disruption := range d.Disruptions {
		disruption.Extremes.Stop()
	}
}

// PodChanged implements engine.Observer.
func (x *Disruption) PodChanged(pod *engine.Pod, before engine.PodState) {
	d := x.drainer
	for _, budget := range pod.Template.Budgets {
		d.budgetChanged(budget)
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
	x.Evictions++
	x.unreplaced = append(x.unreplaced, pod)
	if pod.Moves == 1 {
		x.MovedTwice++
	}
	if reason == PodForcedOut {
		x.ForcedOut++
	}
}

// noteReplacement ties a new pod to the one that it replaces.
func (x *Disruption) noteReplacement(pod *engine.Pod) {
	byOrdinal := x.Workload.Settings.Kind.Ordinals
	i := slices.IndexFunc(x.unreplaced, func(old *engine.Pod) bool { return !byOrdinal || old.Ordinal == pod.Ordinal })
	if i < 0 {
		return
	}
	pod.Replaces = x.unreplaced[i].Original()
	pod.Moves = x.unreplaced[i].Moves + 1
	x.unreplaced = slices.Delete(x.unreplaced, i, i+1)
}

// WentDown reports whether a workload that should always serve had no pod that did.
func (x *Disruption) WentDown() bool {
	return x.Extremes.LeastServing.Value == 0 && x.AtStart.Serving > 0 && mustStayUp(x.Workload.Pods.Workload)
}

func mustStayUp(owner *engine.Workload) bool { return !owner.Kind.Bare && !owner.Kind.HasNoScale() }

// IsDisplaced reports whether a pod stands for one that was evicted.
func IsDisplaced(pod *engine.Pod) bool { return pod.Active() && pod.Replaces != nil }
