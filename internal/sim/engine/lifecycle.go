package engine

import (
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
)

// statusDelay is the least time from a pod's placement to the report that it runs, even on an ideal node.
const statusDelay = 0.05

// jobTrackingDelay is how long the Job controller gathers pod changes before it removes its finalizer.
const jobTrackingDelay = 1

// start plays a pod's life, as the kubelet package has worked it out.
func (r *Replicas) start(pod *Pod, placedAt float64) {
	life := pod.Template.Life(r.run.Pace)
	pod.RunsAt = placedAt + life.Runs
	r.follow(pod, placedAt, life.Changes)
}

func (r *Replicas) follow(pod *Pod, placedAt float64, changes []kubelet.Change) {
	p := &progress{pod: pod, replicas: r, placedAt: placedAt, changes: changes}
	p.schedule()
}

// progress is the first of the changes that a pod has left.
type progress struct {
	pod      *Pod
	replicas *Replicas
	placedAt float64
	changes  []kubelet.Change
}

func (*progress) isNeedless() bool { return false }

func (p *progress) run() {
	r := p.replicas
	change := p.changes[0]
	if !p.pod.Active() || change.Kill != nil && r.StopAtKill {
		return
	}
	if change.Ready && r.HoldsBack != nil && r.HoldsBack(func() { r.follow(p.pod, r.run.Clock.Now-change.At, p.changes) }) {
		return
	}
	r.report(p.pod, change, r.run.Clock.Now-p.placedAt)
	p.changes = p.changes[1:]
	p.schedule()
}

// schedule takes one change at a time, so that a deleted pod leaves little on the clock.
func (p *progress) schedule() {
	if len(p.changes) > 0 {
		p.replicas.run.Clock.schedule(p.placedAt+max(p.changes[0].At, statusDelay), p)
	}
}

// report is the kubelet updating a pod's status.
func (r *Replicas) report(pod *Pod, change kubelet.Change, age float64) {
	turnsReady := change.Ready && !pod.Ready
	mustWait := r.owner.MinReadySeconds() > 0
	next := pod.PodState
	next.Ready = change.Ready
	next.Serving = change.Serving
	next.Available = change.Ready && (pod.Available || !mustWait)
	r.Update(pod, next)
	switch {
	case change.Kill != nil:
		r.record(Event{Reason: ContainerKilled, Pod: pod, Kill: change.Kill})
	case turnsReady:
		r.record(Event{Reason: PodReady, Pod: pod, Seconds: age})
	default:
		r.record(Event{Reason: PodServing, Pod: pod, Seconds: age})
	}
	if !turnsReady {
		return
	}
	pod.ReadyAt = r.run.Clock.Now
	if mustWait {
		r.availableAfter(pod, r.owner.AvailableAfter())
	}
}

// availableAfter makes a pod available if it stays ready for so long.
func (r *Replicas) availableAfter(pod *Pod, wait float64) {
	readyAt := pod.ReadyAt
	r.run.Clock.After(wait, func() {
		if !pod.Healthy() || pod.ReadyAt != readyAt {
			return
		}
		next := pod.PodState
		next.Available = true
		r.Update(pod, next)
		r.record(Event{Reason: PodAvailable, Pod: pod})
	})
}

// readyTimeRounding is what a pod gains by its Ready time being rounded down to a second.
var readyTimeRounding = kubelet.Paced{0.5, 1, 0}

// MinReadyWait is how long minReadySeconds really takes.
func (r *Replicas) MinReadyWait() float64 {
	return max(float64(r.owner.MinReadySeconds())-readyTimeRounding[r.run.Pace], 0)
}

// ShutDown plays the whole shutdown of a terminating pod.
func (r *Replicas) ShutDown(pod *Pod) {
	takes := r.run.Delays.Request / 2
	if pod.Started && !pod.Finished {
		takes = max(takes, pod.Template.Shutdown(r.run.Pace))
		if slices.Contains(pod.Template.finalizers(), jobTrackingFinalizer) {
			takes += jobTrackingDelay
		}
	}
	r.goneAfter(pod, takes)
}

func (r *Replicas) goneAfter(pod *Pod, takes float64) {
	if r.DeletionsCanHang && (pod.OnSilentNode() || pod.Finalizer() != "") {
		r.hang(pod, takes)
		return
	}
	pod.GoneAt = r.run.Clock.Now + takes
	r.run.Clock.schedule(pod.GoneAt, &removal{pod: pod, replicas: r, takes: takes})
}

// removal is the end of a pod's shutdown.
type removal struct {
	pod      *Pod
	replicas *Replicas
	takes    float64
}

func (t *removal) isNeedless() bool { return !t.pod.Present }

func (t *removal) run() {
	t.replicas.ForceDelete(t.pod)
	t.replicas.record(Event{Reason: PodGone, Pod: t.pod, Seconds: t.takes})
}

// hang keeps a pod's object. Under a finalizer its containers still stop, which frees its room and its quota.
func (r *Replicas) hang(pod *Pod, takes float64) {
	pod.GoneAt = Never
	if pod.OnSilentNode() {
		return
	}
	r.run.Clock.AtUnless(r.run.Clock.Now+takes, func() bool { return !pod.Present || pod.Finished }, func() { r.Finish(pod) })
}

// Finish ends a pod's containers, which frees its room and its quota.
func (r *Replicas) Finish(pod *Pod) {
	r.releaseQuotas(pod.Template)
	next := pod.PodState
	next.Finished = true
	r.Update(pod, next)
	r.run.Queue.Wake()
}
