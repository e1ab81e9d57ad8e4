package workload

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// deadlineLag is how late the controller notices that the deadline has passed.
var deadlineLag = kubelet.Paced{0.4, 0.2, 1}

// progressDeadline is a Deployment's or an Argo Rollout's Progressing condition.
type progressDeadline struct {
	workload *Managed
	seen     progressCounts
	// progressAt is the last progress, which is what the deadline counts from.
	progressAt float64
	// settled is set from a rollout's completion to the next template change; the clock is off then.
	settled  bool
	exceeded bool
	paused   bool
	// justCreated is set from the making of a replica set to the next progress.
	justCreated bool
	// ignoresNewReady is set while the new pods are only blue-green's preview.
	ignoresNewReady bool
	// checkAt is when the deadline is next looked at, or 0.
	checkAt float64
}

type progressCounts struct {
	updated   int
	old       int
	ready     int
	available int
}

// progressedFrom models DeploymentProgressing.
func (c progressCounts) progressedFrom(before progressCounts) bool {
	return c.updated > before.updated || c.old < before.old || c.ready > before.ready || c.available > before.available
}

func newProgressDeadline(workload *Managed) progressDeadline {
	return progressDeadline{workload: workload, settled: true, paused: workload.Settings.Paused}
}

func (p *progressDeadline) noteCounts() {
	w := p.workload
	p.seen = progressCounts{
		updated:   w.Latest.Tally.Active,
		old:       w.OldPods(),
		ready:     w.Pods.Tally.Ready,
		available: w.Pods.Tally.Available,
	}
	if p.ignoresNewReady {
		p.seen.ready -= w.Latest.Tally.Ready
		p.seen.available -= w.Latest.Tally.Available
	}
}

func (p *progressDeadline) restore(progress Progress) {
	p.settled = progress.Settled
	p.progressAt = -progress.Since
}

func (p *progressDeadline) restart() {
	p.settled = false
	p.exceeded = false
	p.justCreated = false
	p.progressAt = p.workload.run.Clock.Now
}

// specChanged restarts the clock on a resume, as checkPausedConditions does.
func (p *progressDeadline) specChanged() {
	if p.paused && !p.workload.Settings.Paused {
		p.restart()
	}
	p.paused = p.workload.Settings.Paused
}

// newSetCreated restarts the clock, unless the last thing to do so was another new set: the condition
// is only rewritten when its reason changes.
func (p *progressDeadline) newSetCreated() {
	if !p.justCreated || p.exceeded || p.settled {
		p.restart()
	}
	p.justCreated = true
}

// sync keeps the clock, as syncRolloutStatus does.
func (p *progressDeadline) sync(complete bool) {
	settings := &p.workload.Settings
	before := p.seen
	p.noteCounts()
	switch {
	case settings.Paused || settings.ProgressDeadline <= 0 || p.settled && p.seen.old == 0:
		return
	case complete:
		p.settled = true
		p.exceeded = false
		return
	case p.settled || p.seen.progressedFrom(before):
		p.restart()
	}
	if !p.exceeded {
		p.check()
	}
}

// check models DeploymentTimedOut and requeueStuckDeployment.
func (p *progressDeadline) check() {
	w := p.workload
	clock := w.run.Clock
	deadline := float64(w.Settings.ProgressDeadline)
	due := p.progressAt + deadline + deadlineLag[w.run.Pace]
	if clock.Now < due {
		if p.checkAt <= clock.Now || due < p.checkAt {
			p.checkAt = due
			clock.At(due, w.syncNow)
		}
		return
	}
	if p.flapsWithin(deadline) {
		return
	}
	p.exceeded = true
	if w.Narrator != nil {
		w.Narrator.Step("deadline", fmt.Sprintf("%s %q exceeded its progress deadline", w.Settings.Kind.Name, w.Name),
			fmt.Sprintf("no progress for %ds; Kubernetes neither stops nor rolls back", w.Settings.ProgressDeadline))
	}
}

// flapsWithin reports whether some pod will go on turning ready, and so count as progress, at least that often.
func (p *progressDeadline) flapsWithin(seconds float64) bool {
	return slices.ContainsFunc(p.workload.Pods.Pods, func(pod *engine.Pod) bool {
		if !pod.Active() || !pod.Started || pod.Available {
			return false
		}
		every := pod.Template.Life(p.workload.run.Pace).FlapsEvery
		return 0 < every && every < seconds
	})
}
