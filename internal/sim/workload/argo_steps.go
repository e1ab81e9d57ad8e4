package workload

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// Promoter is a Controller that takes the commands of `kubectl argo rollouts`. Each reports whether it changed anything.
type Promoter interface {
	Promote(wasPaused bool) bool
	PromoteFull() bool
	Abort() bool
}

// Promoter returns nil for a controller that has no steps.
func (m *Managed) Promoter() Promoter {
	promoter, _ := m.controller.(Promoter)
	return promoter
}

// Promote ends a pause. A canary that was in none skips its step.
func (a *argoRollout) Promote(wasPaused bool) bool {
	if a.aborted || a.step == len(a.steps) {
		return false
	}
	maySkip := a.workload.Settings.Strategy == manifest.Canary && !wasPaused
	if !maySkip && a.steps[a.step].Kind != manifest.PauseStep {
		return false
	}
	a.goToStep(a.step + 1)
	return true
}

func (a *argoRollout) PromoteFull() bool {
	if a.step == len(a.steps) && !a.aborted {
		return false
	}
	a.aborted = false
	delete(a.goesAt, a.setOf(a.target))
	a.goToStep(len(a.steps))
	return true
}

func (a *argoRollout) Abort() bool { return a.abort("") }

// abort has nothing to go back to once the latest template is the stable one.
func (a *argoRollout) abort(why string) bool {
	if a.aborted || a.stable == nil || a.stable.revision == a.target {
		return false
	}
	a.aborted = true
	a.waiting = false
	if why != "" {
		a.narrate("abort", why, "Rollout %q is aborted", a.workload.Name)
	}
	return true
}

func (a *argoRollout) goToStep(step int) {
	a.step = step
	a.waiting = false
	a.deadline.restart()
}

// weight is the canary's share of the traffic, as GetCurrentSetWeight gives it.
func (a *argoRollout) weight() int {
	switch {
	case a.aborted:
		return 0
	case a.step == len(a.steps):
		return 100
	}
	for _, step := range slices.Backward(a.steps[:a.step+1]) {
		if step.Kind == manifest.SetWeight {
			return min(step.Size.Number, 100)
		}
	}
	return 0
}

// advance ends the step if it is done, as completedCurrentCanaryStep decides, and promotes after the last.
func (a *argoRollout) advance(newSet *replicaSet) bool {
	if a.aborted || a.stable == newSet {
		return false
	}
	if a.step == len(a.steps) {
		if !newSet.hasAvailable(a.replicas()) {
			return false
		}
		a.stable = newSet
		a.narrate("step", "the steps are over, and all its pods are available", "Promoted %s to stable", newSet.name())
		return true
	}
	var done bool
	switch step := a.steps[a.step]; step.Kind {
	case manifest.SetWeight, manifest.SetCanaryScale, manifest.MatchTrafficWeight:
		done = a.atTargets(newSet)
	case manifest.OtherStep:
		done = true
	default:
		done = a.hasWaited(step)
	}
	if done {
		a.goToStep(a.step + 1)
	}
	return done
}

func (a *argoRollout) atTargets(newSet *replicaSet) bool {
	if a.spec().Switches {
		return newSet.hasAvailable(a.switchedSize())
	}
	newSize, stableSize := a.canarySizes(newSet)
	return newSet.hasAvailable(newSize) && a.stable.size == stableSize && a.workload.OldPods() == stableSize
}

// experimentDeadline is the default time that an Experiment gives its pods to get available.
const experimentDeadline = 600

// hasWaited begins a step's wait, and reports whether it is over.
func (a *argoRollout) hasWaited(step manifest.Step) bool {
	w := a.workload
	now := w.run.Clock.Now
	start := 0.0
	if step.Kind == manifest.ExperimentStep {
		start = w.Latest.Template.Life(w.run.Pace).FirstReady()
	}
	fails := start > experimentDeadline
	if !a.waiting {
		if fails {
			a.waitUntil(now + experimentDeadline)
		} else {
			a.waitUntil(now + start + max(step.Seconds-wholeSecondsLoss[w.run.Pace], 0))
		}
		a.narrateWait(step)
	}
	if now < a.waitEndsAt {
		return false
	}
	if fails {
		a.abort("the experiment's pods did not get ready")
		w.syncNow()
	}
	return !fails
}

func (a *argoRollout) waitUntil(end float64) {
	a.waiting = true
	a.waitEndsAt = end
	if clock := a.workload.run.Clock; end > clock.Now && !math.IsInf(end, 1) {
		clock.At(end, a.workload.syncNow)
	}
}

func (a *argoRollout) narrateWait(step manifest.Step) {
	length := "for " + words.Seconds(step.Seconds)
	if step.NeverEnds() {
		length = "until it is promoted"
	}
	switch {
	case step.Kind == manifest.AnalysisStep:
		a.narrate("step", "it is taken to pass", "Analysing %s", length)
	case step.Kind == manifest.ExperimentStep:
		a.narrate("step", "after its pods have started; it is taken to pass", "Running an experiment %s", length)
	case step.Seconds > 0:
		a.narrate("step", a.where(), "Paused %s", length)
	}
}

// where says what the sizes are worked out for.
func (a *argoRollout) where() string {
	switch {
	case a.aborted:
		return "it is aborted"
	case a.step == len(a.steps):
		return "no step is left"
	case a.workload.Settings.Strategy == manifest.BlueGreen:
		return "the stable pods keep all traffic until the switch"
	default:
		return fmt.Sprintf("step %d of %d, at weight %d", a.step+1, len(a.steps), a.weight())
	}
}
