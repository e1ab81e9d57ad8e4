package release

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
)

// autoscalerDelay is until an autoscaler's next look, which comes every 15 s.
var autoscalerDelay = kubelet.Paced{7.5, 0, 15}

// Item is one object during a release.
type Item struct {
	*whatif.Change
	// Run is the one that its pods are in.
	Run *engine.Run
	// Managed is nil until it has a controller, and Job unless that is a Job's.
	Managed  *workload.Managed
	Job      *workload.JobRun
	Extremes *engine.Extremes
	// Requests is nil unless they are counted.
	Requests *requests.Watch

	// AppliedAt is when it is sent or deleted, and DoneAt when its rollout or run ends. Both start as Never.
	AppliedAt, DoneAt float64
	// Restarted is set once a pod of a new template joins old ones.
	Restarted bool
	// ServedBefore is set if it had a pod that served.
	ServedBefore bool
	// Wave is its sync wave, if the tool has several.
	Wave *int
	// HeldBy is the last need that kept one of its pods waiting.
	HeldBy *whatif.Need

	sync *Sync
	// first is the revision that it had.
	first *engine.Revision
	// isUnobserved is set from an update until the controller has seen it.
	isUnobserved bool
	// onChange is the step that waits for it, and waiters the pods that do.
	onChange func()
	waiters  []func()
}

// NewItem returns one that has no pods.
func NewItem(change *whatif.Change, run *engine.Run) *Item {
	return &Item{Change: change, Run: run, AppliedAt: engine.Never, DoneAt: engine.Never}
}

func (i *Item) watch() {
	if i.Running != nil {
		i.first = i.Managed.Latest
		i.ServedBefore = i.Managed.Pods.Tally.Serving > 0
	}
	i.Extremes = engine.ObserveExtremes(i.Managed.Pods)
	i.Managed.Pods.Observe(i)
	i.Managed.AfterSync = i.afterSync
	if len(i.Needs) > 0 {
		i.Managed.Pods.HoldsBack = i.holdsBack
	}
	if i.Rolls() {
		i.sync.Services.watch(i.Managed.Pods)
	}
}

// PodChanged implements engine.Observer.
func (i *Item) PodChanged(pod *engine.Pod, before engine.PodState) {
	if !before.Present && i.PodsBefore > 0 && pod.Revision != i.first {
		i.Restarted = true
	}
}

func (i *Item) afterSync() {
	i.isUnobserved = false
	if i.AppliedAt != engine.Never && i.DoneAt == engine.Never && i.isDone() {
		i.DoneAt = i.Run.Clock.Now
	}
	i.resumeWaiters()
	if i.onChange != nil {
		i.onChange()
	}
}

func (i *Item) resumeWaiters() {
	if len(i.waiters) == 0 || !i.meetsNeeds() {
		return
	}
	waiters := i.waiters
	i.waiters = nil
	for _, resume := range waiters {
		resume()
	}
}

func (i *Item) isDone() bool {
	switch {
	case i.Job != nil:
		return i.Job.End != workload.Unfinished
	case i.IsDeleted:
		return i.Managed.Pods.Tally.Present() == 0
	default:
		return i.Managed.Status().Complete || i.isUpToDate()
	}
}

// isUpToDate is a rollout's end, without the tests of whether it is paused or updates on delete.
func (i *Item) isUpToDate() bool {
	m := i.Managed
	return m.Latest.Tally.Available == m.Settings.Replicas && m.Pods.Tally.Active == m.Settings.Replicas
}

// meetsNeeds reports whether those that need it may go on.
func (i *Item) meetsNeeds() bool {
	switch {
	case i.Runs:
		return i.Job != nil && i.Job.End == workload.Succeeded
	case i.Rolls():
		return i.Managed != nil && i.Managed.Pods.Tally.Ready > 0
	default:
		return i.AppliedAt != engine.Never
	}
}

// UnmetNeed is the first that it would wait for now, or nil.
func (i *Item) UnmetNeed() *whatif.Need {
	for n, need := range i.Needs {
		if need.On == nil || !i.sync.itemOf[need.On].meetsNeeds() {
			return &i.Needs[n]
		}
	}
	return nil
}

// Needed is the item that a need is on, or nil.
func (i *Item) Needed(need *whatif.Need) *Item { return i.sync.itemOf[need.On] }

func (i *Item) holdsBack(resume func()) bool {
	need := i.UnmetNeed()
	if need == nil {
		return false
	}
	i.HeldBy = need
	if needed := i.Needed(need); needed != nil {
		needed.waiters = append(needed.waiters, resume)
	}
	return true
}

func (i *Item) apply() {
	if i.Refusal != nil {
		return
	}
	i.AppliedAt = i.Run.Clock.Now
	switch {
	case i.Runs:
		i.Managed, i.Job = workload.StartJob(i.Run, i.Run.State.Workload(i.Workload), i.newTemplate(1), i.Runtime)
		i.watch()
	case i.Rolls() && i.Managed == nil:
		i.Managed = workload.Manage(i.Run, i.Run.State.Workload(i.Workload), i.settings(0), i.newTemplate(1))
		i.watch()
		i.specChanged()
	case i.Rolls():
		i.update()
	default:
		i.sync.Services.apply(i.Object)
		i.resumeWaiters()
	}
}

func (i *Item) newTemplate(revision int) *engine.PodTemplate {
	state := i.Run.State
	return workload.NewTemplate(state, state.Workload(i.Workload), i.Spec.Workload, i.Spec.App, revision)
}

// settings are those of the new spec. A DaemonSet's controller keeps its own count, of so many nodes so far.
func (i *Item) settings(nodes int) workload.Settings {
	settings := workload.SettingsOf(i.Spec.Workload, i.Spec.Replicas, i.Run.State.Cluster.Options.Version)
	if settings.Kind.OnEachNode {
		settings.Replicas = nodes
	}
	return settings
}

func (i *Item) update() {
	m := i.Managed
	settings := i.settings(m.Settings.Replicas)
	if !i.IsActive() && settings == m.Settings {
		i.DoneAt = i.AppliedAt
		return
	}
	m.Settings = settings
	if i.HasNewTemplate || i.IsRecreated {
		m.Latest = m.NewRevision(i.newTemplate(m.NextRevision()))
	}
	switch {
	case i.IsRecreated && settings.Kind.ReplacesInPlace():
		m.DeletePods()
	case i.IsRecreated: // its ReplicaSets go with it, which comes to the same
		m.Settings.Strategy = manifest.Recreate
	}
	i.specChanged()
	i.scaleIntoBounds()
}

func (i *Item) specChanged() {
	i.isUnobserved = true
	i.Managed.SpecChanged(i.Run.Delays.Request / 2)
}

// scaleIntoBounds is all that an autoscaler is known to do. It leaves a count of 0 alone.
func (i *Item) scaleIntoBounds() {
	m := i.Managed
	if i.Workload.Autoscaler == nil || m.Settings.Replicas == 0 || m.Settings.Replicas >= i.Workload.Count.Value {
		return
	}
	i.Run.Clock.After(autoscalerDelay[i.Run.Pace], func() {
		m.Settings.Replicas = i.Workload.Count.Value
		i.DoneAt = engine.Never
		i.specChanged()
	})
}

func (i *Item) remove() {
	i.AppliedAt = i.Run.Clock.Now
	i.sync.Services.remove(i.Object)
	if i.Managed != nil {
		i.Managed.Delete()
	}
}
