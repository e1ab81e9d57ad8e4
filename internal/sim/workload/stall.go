package workload

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// StallCause is why a rollout is not complete.
type StallCause int

// Each comment names the field of the Stall that is set.
const (
	NothingToDo      StallCause = iota
	Paused                      //
	UpdatesOnDelete             //
	InvalidSpec                 //
	Aborted                     //
	HeldByStep                  //
	NewPodsBroken               // Pod
	NewPodsFlap                 // Pod
	OldPodsBroken               // Pod
	OldOrdinalBroken            // Pod
	Unschedulable               // Pod
	Refused                     // Refusal
	QuotaBackoff                // Refusal, by a quota that has room by now
	SlowShutdown                //
	SlowStart                   //
)

// Stall is what holds a rollout up.
type Stall struct {
	Cause   StallCause
	Pod     *engine.Pod
	Refusal engine.Refusal
}

// Stall looks for what keeps the rollout from completing.
func (m *Managed) Stall() Stall {
	broken, unscheduled := m.stuckPods()
	status := m.Status()
	switch {
	case m.Settings.InvalidSpec != nil:
		return Stall{Cause: InvalidSpec}
	case m.Settings.Paused:
		return Stall{Cause: Paused}
	case status.HeldBy != nil:
		return Stall{Cause: HeldByStep}
	case status.Aborted && !status.DeadlineExceeded && broken == nil:
		return Stall{Cause: Aborted}
	case m.Settings.Strategy == manifest.OnDelete:
		return Stall{Cause: UpdatesOnDelete}
	case broken != nil:
		return Stall{Cause: m.howBroken(broken), Pod: broken}
	case unscheduled != nil:
		return Stall{Cause: Unschedulable, Pod: unscheduled}
	case m.Pods.Refused():
		refusal := m.Pods.Refusal()
		if refusal.Demand.Quota != nil && refusal.Demand.Fits() {
			return Stall{Cause: QuotaBackoff, Refusal: refusal}
		}
		return Stall{Cause: Refused, Refusal: refusal}
	case !status.DeadlineExceeded:
		return Stall{Cause: NothingToDo}
	case m.Pods.Tally.Terminating > 0 && m.Latest.Tally.Active == 0:
		return Stall{Cause: SlowShutdown}
	default:
		return Stall{Cause: SlowStart}
	}
}

// stuckPods finds a pod that never gets ready and one that has no node, of the latest revision if there is one.
func (m *Managed) stuckPods() (broken, unscheduled *engine.Pod) {
	for _, pod := range m.Pods.Pods {
		isLatest := pod.Revision == m.Latest
		switch {
		case !pod.Active() || pod.Available:
		case !pod.Started:
			if unscheduled == nil || isLatest {
				unscheduled = pod
			}
		case pod.Template.Life(m.run.Pace).Trouble != "":
			if broken == nil || isLatest {
				broken = pod
			}
		}
	}
	return broken, unscheduled
}

func (m *Managed) howBroken(pod *engine.Pod) StallCause {
	isOld := pod.Revision != m.Latest
	switch {
	case isOld && m.Settings.Kind.Ordinals:
		return OldOrdinalBroken
	case m.Settings.Kind.HasDeadline && pod.Template.Life(m.run.Pace).FlapsEvery > 0:
		return NewPodsFlap
	case isOld:
		return OldPodsBroken
	default:
		return NewPodsBroken
	}
}
