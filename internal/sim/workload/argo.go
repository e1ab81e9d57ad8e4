package workload

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var (
	// argoMoveDelay is from one write of the controller to its next, which waits for the first to come back.
	argoMoveDelay = kubelet.Paced{0.15, 0.05, 0.4}
	// wholeSecondsLoss is how early a wait ends, as it counts from a timestamp of whole seconds.
	wholeSecondsLoss = kubelet.Paced{0.5, 1, 0}
)

// argoRollout models rolloutCanary and rolloutBlueGreen of Argo Rollouts 1.9.
type argoRollout struct {
	workload *Managed
	deadline progressDeadline
	// sets are in the order they were created. Stable is the last one promoted, and nil before a first install.
	sets   []*replicaSet
	stable *replicaSet

	// target is the revision that the steps are being taken for, and steps are those.
	target *engine.Revision
	steps  []manifest.Step
	step   int
	// waitEndsAt is when the step's wait is over, once that has begun.
	waitEndsAt float64
	waiting    bool
	aborted    bool
	// goesAt is when a set that takes no traffic is scaled down.
	goesAt map[*replicaSet]float64
}

func newArgoRollout(workload *Managed) Controller {
	a := &argoRollout{workload: workload, deadline: newProgressDeadline(workload), goesAt: map[*replicaSet]float64{}}
	a.target = workload.Latest
	a.steps = a.spec().Steps
	a.step = len(a.steps)
	return a
}

func (a *argoRollout) spec() *manifest.Argo { return a.workload.Settings.Argo }
func (a *argoRollout) replicas() int        { return a.workload.Settings.Replicas }

func (a *argoRollout) Adopt(pod *engine.Pod) {
	rs := a.ensureSet(pod.Revision)
	if a.stable == nil {
		a.stable = rs
	}
	if pod.Active() {
		rs.pods = append(rs.pods, pod)
		rs.size++
	}
	a.deadline.noteCounts()
}

func (a *argoRollout) restore(progress Progress) {
	a.deadline.restore(progress)
	a.stable = nil
	if progress.Stable != nil {
		a.stable = a.ensureSet(progress.Stable)
	}
	if a.takesSteps() {
		a.step = progress.Step
	}
	if a.step < len(a.steps) && progress.StepFor > 0 {
		a.waitUntil(a.steps[a.step].Seconds - progress.StepFor)
	}
}

// SpecChanged starts over for another template or other steps, as resetRolloutStatus does.
func (a *argoRollout) SpecChanged() {
	a.deadline.specChanged()
	sameSteps := slices.EqualFunc(a.steps, a.spec().Steps, func(x, y manifest.Step) bool {
		return x.Kind == y.Kind && x.Size == y.Size && (x.Seconds == y.Seconds || x.Kind == manifest.AnalysisStep)
	})
	a.steps = a.spec().Steps
	if a.target == a.workload.Latest && sameSteps {
		return
	}
	a.target = a.workload.Latest
	a.aborted = false
	delete(a.goesAt, a.setOf(a.target))
	if a.takesSteps() {
		a.goToStep(0)
	} else {
		a.goToStep(len(a.steps))
	}
}

// takesSteps is false for a first install, and for a way back to the stable set or within the rollbackWindow.
func (a *argoRollout) takesSteps() bool {
	if a.stable == nil || a.stable.revision == a.target {
		return false
	}
	target := slices.Index(a.sets, a.setOf(a.target))
	back := slices.Index(a.sets, a.stable) - target
	return target < 0 || back < 0 || back > a.spec().RollbackWindow
}

func (a *argoRollout) PodChanged(pod *engine.Pod, before engine.PodState) {
	a.setOf(pod.Revision).podChanged(pod, before)
}

func (a *argoRollout) AvailableAfter() float64 { return a.workload.Pods.MinReadyWait() }

func (a *argoRollout) Status() Status {
	status := Status{
		Complete:         a.healthy(),
		DeadlineExceeded: a.deadline.exceeded,
		Aborted:          a.aborted,
		Step:             a.step,
	}
	status.MaxSurge, status.MaxUnavailable = a.limits()
	if a.waiting && a.steps[a.step].NeverEnds() {
		status.HeldBy = &a.steps[a.step]
	}
	return status
}

// limits are the spec's, or what they amount to where they are ignored.
func (a *argoRollout) limits() (maxSurge, maxUnavailable int) {
	if a.spec().Switches {
		return a.replicas(), 0
	}
	return a.workload.Settings.fenceposts()
}

// healthy is the phase for which `kubectl argo rollouts status` waits.
func (a *argoRollout) healthy() bool {
	w := a.workload
	if w.Settings.Paused || w.Settings.InvalidSpec != nil || a.stable == nil || a.stable.revision != w.Latest {
		return false
	}
	return a.stable.hasAvailable(a.replicas()) && w.Latest.Tally.Active == a.replicas() && (a.spec().Switches || w.OldPods() == 0)
}

// Sync sizes one set, or else takes one step. Unlike a Deployment, a Rollout does not even scale under spec.paused.
func (a *argoRollout) Sync() {
	w := a.workload
	if w.Settings.Paused || w.Settings.InvalidSpec != nil {
		return
	}
	if a.setOf(w.Latest) == nil {
		a.deadline.restart()
	}
	newSet := a.ensureSet(w.Latest)
	var changed bool
	if a.spec().Switches {
		changed = a.moveSwitched(newSet)
	} else {
		changed = a.moveWithinLimits(newSet)
	}
	changed = changed || a.advance(newSet)
	if a.syncDeadline() || changed {
		w.syncAfter(argoMoveDelay[w.run.Pace])
	}
}

// syncDeadline reports whether it has aborted the rollout.
func (a *argoRollout) syncDeadline() bool {
	if a.aborted || a.waiting {
		return false
	}
	a.deadline.ignoresNewReady = a.workload.Settings.Strategy == manifest.BlueGreen && a.step < len(a.steps)
	a.deadline.sync(a.healthy())
	return a.deadline.exceeded && a.spec().AbortsAtDeadline && a.abort("progressDeadlineAbort is set")
}

func (a *argoRollout) setOf(revision *engine.Revision) *replicaSet { return setOf(a.sets, revision) }

func (a *argoRollout) ensureSet(revision *engine.Revision) *replicaSet {
	rs := a.setOf(revision)
	if rs == nil {
		rs = newReplicaSet(a.workload, revision)
		a.sets = append(a.sets, rs)
	}
	return rs
}

func (a *argoRollout) narrate(action, why, format string, args ...any) {
	if narrator := a.workload.Narrator; narrator != nil {
		narrator.Step(action, fmt.Sprintf(format, args...), why)
	}
}
