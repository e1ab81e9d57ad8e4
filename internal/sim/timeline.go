package sim

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/result"
)

// timeline records a run. Its methods do nothing on nil, which is a run that keeps none.
type timeline struct {
	steps []result.Step
	pods  []result.Pod
	// waitingFor is the last message about standing still, so that it is not repeated.
	waitingFor string
}

// step is a timeline entry being worded.
type step result.Step

// log adds a step with the fleet's counts. The result is only good until the next call.
func (f *fleet) log(action string, p *pod) *step {
	if f.timeline == nil {
		return nil
	}
	entry := result.Step{
		At: kubelet.Round(f.now), Action: action, Old: f.count - f.latest.count, New: f.latest.count,
		Ready: f.ready, Available: f.available, Serving: f.serving, Terminating: f.terminating,
	}
	if f.outgoing == f.latest {
		entry.Old, entry.New = f.count, 0
	}
	if p != nil {
		entry.Pod = p.name
	}
	if action == "event" {
		f.timeline.waitingFor = ""
	}
	f.timeline.steps = append(f.timeline.steps, entry)
	return (*step)(&f.timeline.steps[len(f.timeline.steps)-1])
}

func (s *step) say(format string, args ...any) *step {
	if s != nil {
		s.Message = fmt.Sprintf(format, args...)
	}
	return s
}

func (s *step) because(format string, args ...any) {
	if s != nil {
		s.Reason = fmt.Sprintf(format, args...)
	}
}

// wait notes why the controller can do no more for now. Like kubectl, it speaks only when the message changes.
func (f *fleet) wait(message, format string, args ...any) {
	if f.timeline == nil || f.timeline.waitingFor == message {
		return
	}
	f.log("wait", nil).say("%s", message).because(format, args...)
	f.timeline.waitingFor = message
}

// phase notes the state that a pod is in from now on.
func (t *timeline) phase(p *pod, now float64) {
	if t == nil || p.lane == 0 && !p.present {
		return
	}
	if p.lane == 0 {
		t.pods = append(t.pods, result.Pod{Name: p.name, Revision: p.revision.number})
		p.lane = len(t.pods)
	}
	lane := &t.pods[p.lane-1]
	if p.node != nil {
		lane.Node = p.node.Name
	}
	next := result.Phase{At: kubelet.Round(now), Name: phaseName(p), Serving: p.active() && p.serving}
	if n := len(lane.Phases); n > 0 && lane.Phases[n-1].At == next.At {
		lane.Phases = lane.Phases[:n-1]
	}
	if n := len(lane.Phases); n == 0 || lane.Phases[n-1].Name != next.Name || lane.Phases[n-1].Serving != next.Serving {
		lane.Phases = append(lane.Phases, next)
	}
}

func phaseName(p *pod) string {
	switch {
	case !p.present:
		return "gone"
	case p.terminating:
		return "terminating"
	case p.available:
		return "available"
	case p.ready:
		return "ready"
	case p.started:
		return "starting"
	default:
		return "pending"
	}
}

// cut drops everything after a number of steps.
func (t *timeline) cut(steps int) {
	if t == nil || steps >= len(t.steps) {
		return
	}
	t.steps = t.steps[:steps]
	end := t.steps[steps-1].At
	kept := t.pods[:0]
	for _, lane := range t.pods {
		for len(lane.Phases) > 0 && lane.Phases[len(lane.Phases)-1].At > end {
			lane.Phases = lane.Phases[:len(lane.Phases)-1]
		}
		if len(lane.Phases) > 0 {
			kept = append(kept, lane)
		}
	}
	t.pods = kept
}
