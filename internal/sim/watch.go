package sim

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/result"
)

// HelmTimeout is the default of `helm --wait`.
const HelmTimeout = release.HelmTimeout

// rolloutWatch follows a rollout as `kubectl rollout status` and `helm --wait` do, and keeps its figures.
type rolloutWatch struct {
	run      *engine.Run
	workload *workload.Managed
	extremes *engine.Extremes
	waves    *waveCounter
	// timeline is nil unless one was asked for.
	timeline *explain.Timeline
	// requests is nil unless they are counted.
	requests *requests.Watch
	// terse leaves out the reason for the outcome.
	terse bool

	// startedAt is the time of the last command, and Never until then.
	startedAt float64
	out       result.Rollout
	// heldAt is when it came to the step that only a promotion ends, if it is at one.
	heldAt *float64
	// stepsAtOutcome is the length of the timeline when the outcome was known.
	stepsAtOutcome int
	// scaledWhilePaused counts the pods of an old template that were created during a pause.
	scaledWhilePaused int
	// others are the workloads whose pods it has preempted, and victims those pods.
	others  map[*engine.Workload]*workload.Managed
	victims []*engine.Pod
}

// watchRollout starts from the pods that the workload has now.
func watchRollout(run *engine.Run, w *workload.Managed) *rolloutWatch {
	watch := &rolloutWatch{
		run:       run,
		workload:  w,
		extremes:  engine.ObserveExtremes(w.Pods),
		waves:     observeWaves(w),
		startedAt: engine.Never,
		out:       result.Rollout{Helm: &result.HelmWait{Timeout: HelmTimeout}},
	}
	w.Pods.Observe(watch)
	w.AfterSync = watch.judge
	run.Queue.OnPreempt = watch.preempt
	return watch
}

// PodChanged implements engine.Observer.
func (r *rolloutWatch) PodChanged(pod *engine.Pod, before engine.PodState) {
	if !before.Present && r.workload.Settings.Paused && pod.Revision != r.workload.Latest {
		r.scaledWhilePaused++
	}
}

func (r *rolloutWatch) preempt(victim, _ *engine.Pod) {
	if r.others == nil {
		r.others = map[*engine.Workload]*workload.Managed{r.workload.Pods.Workload: r.workload}
	}
	if r.others[victim.Workload] == nil {
		r.others[victim.Workload] = workload.AsItIs(r.run, victim.Workload, nil)
	}
	r.victims = append(r.victims, victim)
	r.others[victim.Workload].Pods.Delete(victim, "a pod of higher priority needs its room")
}

// startAfterCommand is the user typing `kubectl rollout status` next.
func (r *rolloutWatch) startAfterCommand() {
	r.startedAt = r.run.Clock.Now
	r.run.Clock.After(commandGap, r.judge)
}

func (r *rolloutWatch) judge() {
	if r.startedAt == engine.Never {
		return
	}
	now := r.run.Clock.Now
	status := r.workload.Status()
	r.judgeAsHelm(status)
	if status.HeldBy == nil {
		r.heldAt = nil
	} else if r.heldAt == nil {
		r.heldAt = &now
	}
	undecided := r.out.Outcome == ""
	switch {
	case status.Aborted && undecided:
		r.conclude(result.Aborted)
	case status.Complete && undecided:
		if r.timeline != nil {
			r.timeline.Complete()
		}
		r.conclude(result.Complete)
	case status.Complete && r.failedSoFar():
		if r.timeline != nil {
			r.timeline.CompleteAfterDeadline()
		}
		r.out.FinishesAfter = new(kubelet.Round(now))
	case status.DeadlineExceeded && undecided && !r.workload.Settings.Paused && now >= r.startedAt+commandGap:
		r.conclude(result.DeadlineExceeded)
	}
}

func (r *rolloutWatch) failedSoFar() bool {
	return r.out.Outcome == result.DeadlineExceeded && r.out.FinishesAfter == nil
}

func (r *rolloutWatch) judgeAsHelm(status workload.Status) {
	helm := r.out.Helm
	settings := &r.workload.Settings
	// Helm passes what it is not its place to wait for.
	passes := settings.Paused || settings.Strategy == manifest.OnDelete || status.Complete
	helm4Waits := settings.Kind.OnEachNode && !status.Complete // for a DaemonSet, even under OnDelete
	switch {
	case helm.Helm4After != nil || helm.Helm4FailsAfter != nil:
	case passes && !helm4Waits:
		helm.Helm4After = new(kubelet.Round(r.run.Clock.Now - r.startedAt))
	case status.DeadlineExceeded && r.run.Clock.Now >= r.startedAt+commandGap: // Helm 3 ignores the condition
		helm.Helm4FailsAfter = new(kubelet.Round(r.run.Clock.Now - r.startedAt))
	}
	if helm.Helm3After == nil && (passes || status.MostlyReady) {
		helm.Helm3After = new(kubelet.Round(r.run.Clock.Now - r.startedAt))
	}
}

// conclude fixes the outcome and the counts. The run goes on, to show what follows.
func (r *rolloutWatch) conclude(outcome result.Outcome) {
	w := r.workload
	now := r.run.Clock.Now
	if !r.countsWhatFollows() {
		r.extremes.Stop()
	}
	w.Pods.StopAtKill = true
	r.out.Outcome = outcome
	r.out.Final = r.podsNow()
	if outcome != result.Paused && outcome != result.Stuck {
		r.out.Seconds = kubelet.Window(now, now, now)
	}
	if outcome != result.Complete && !r.terse {
		r.out.Reason = new(explain.Stall(r.run, w))
	}
	if r.timeline != nil {
		r.stepsAtOutcome = len(r.timeline.Steps)
	}
}

// countsWhatFollows is set for an Argo Rollout, whose old or aborted pods go only after the outcome.
func (r *rolloutWatch) countsWhatFollows() bool { return r.workload.Settings.Argo != nil }

func (r *rolloutWatch) podsNow() result.Final {
	w := r.workload
	return result.Final{Old: w.OldPods(), New: w.Latest.Tally.Active, Ready: w.Pods.Tally.Ready}
}

// finish is for when nothing is left to happen.
func (r *rolloutWatch) finish() result.Rollout {
	settings := &r.workload.Settings
	status := r.workload.Status()
	switch {
	case r.out.Outcome != "":
	case settings.InvalidSpec == nil && (settings.Paused || status.HeldBy != nil):
		r.conclude(result.Paused)
	default:
		r.conclude(result.Stuck)
	}
	out := r.out
	if r.countsWhatFollows() {
		out.Final = r.podsNow()
		out.Helm = nil // Helm knows nothing of its steps
	}
	out.Strategy = settings.Strategy
	out.Replicas = settings.Replicas
	out.MaxSurge = status.MaxSurge
	out.MaxUnavailable = status.MaxUnavailable
	out.Waves = r.waves.most
	out.MinReady = r.extremes.LeastReady.Value
	out.MinAvailable = r.extremes.LeastAvailable.Value
	out.MinServing = r.extremes.LeastServing.Value
	out.PeakPods = r.extremes.PeakActive
	out.PeakWithTerminating = r.extremes.PeakPresent
	if r.requests != nil && settings.Replicas > 0 {
		out.Traffic = r.requests.Traffic(r.timeline != nil)
	}
	if len(r.victims) > 0 {
		out.Notes = append(out.Notes, explain.Preempted(r.victims))
	}
	if r.scaledWhilePaused > 0 {
		out.Notes = append(out.Notes, explain.ScaledWhilePaused(r.scaledWhilePaused, settings.Paused))
	}
	if r.timeline != nil {
		if r.failedSoFar() {
			r.timeline.CutAfter(r.stepsAtOutcome)
		}
		out.Timeline = r.timeline.Steps
		out.Pods = r.timeline.Pods
	}
	return out
}
