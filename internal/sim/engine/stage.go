package engine

import "github.com/rollcast/rollcast/internal/kubelet"

// Stage is how far a pod of a running cluster has come.
type Stage int

// A Stalled pod will not get ready. One that is Preparing has no main process yet.
const (
	Unplaced Stage = iota
	Stalled
	Preparing
	Starting
	Ready
	Terminating
)

// Moment is a pod's stage, and the seconds that it has spent in it.
type Moment struct {
	Stage Stage
	For   float64
}

// Available reports whether the pod has been ready for minReadySeconds.
func (m Moment) Available(minReady int) bool { return m.Stage == Ready && m.For >= float64(minReady) }

// overdueShare is what a stage that has passed its expected end is given, as a share of its length so far.
var overdueShare = kubelet.Paced{0.25, 0, 1}

// left is the rest of a stage that is expected to take so long in all.
func (m Moment) left(expected float64, pace kubelet.Pace) float64 {
	if expected > m.For {
		return expected - m.For
	}
	return m.For * overdueShare[pace]
}

// Continue plays the rest of a stage that began before the run did.
func (r *Replicas) Continue(pod *Pod, m Moment) {
	pace := r.run.Pace
	now := r.run.Clock.Now
	life := pod.Template.Life(pace)
	switch m.Stage {
	case Terminating:
		untilKilled := max(pod.Template.Kubelet().Grace()+kubelet.LeastTimeToExit-m.For, 1)
		r.goneAfter(pod, min(m.left(pod.Template.Shutdown(pace), pace), untilKilled))
	case Ready:
		pod.ReadyAt = now - m.For
		if !pod.Available {
			r.availableAfter(pod, max(r.MinReadyWait()-m.For, 0))
		}
	case Preparing:
		if life.Runs < Never {
			pod.RunsAt = now + m.left(life.Runs, pace)
			r.follow(pod, pod.RunsAt-life.Runs, life.Changes)
		}
	case Starting:
		if ready := life.FirstReady(); ready < Never {
			r.follow(pod, now+m.left(ready-life.Runs, pace)-ready, life.Changes)
		}
	}
}

// StageOf is for a pod that is placed and not ready. Unless the input shows it starting, it stays so.
func (s *State) StageOf(pod *Pod) Moment {
	if s.Stages == nil || pod.Source == nil {
		return Moment{Stage: Stalled}
	}
	return s.Stages(pod.Workload.Declared, pod.Source)
}
