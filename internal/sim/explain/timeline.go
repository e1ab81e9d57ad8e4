package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Timeline records a rollout: its steps, and the phases of each pod.
type Timeline struct {
	Steps []result.Step
	// Pods are by the index of each pod.
	Pods []result.Pod

	run      *engine.Run
	workload *workload.Managed
	// outgoing is the first revision until the template changes, so that its pods are called old from the start.
	outgoing *engine.Revision
	// waitingFor is the last message about standing still, so that it is not repeated.
	waitingFor string
}

// RecordTimeline starts from the pods that the workload has now.
func RecordTimeline(run *engine.Run, w *workload.Managed) *Timeline {
	t := &Timeline{run: run, workload: w}
	for _, pod := range w.Pods.Pods {
		t.PodChanged(pod, pod.PodState)
	}
	w.Pods.Observe(t)
	w.Pods.Recorder = t
	w.Narrator = t
	return t
}

// Begin notes the state before the first command.
func (t *Timeline) Begin(templateWillChange bool) {
	if templateWillChange {
		t.outgoing = t.workload.Latest
	}
	tally := t.workload.Pods.Tally
	t.Step("begin", fmt.Sprintf("%d of %d pods are available", tally.Available, tally.Active), "the state before the first event")
}

// Command notes what a user has done.
func (t *Timeline) Command(command, effect string) {
	if t.outgoing != t.workload.Latest {
		t.outgoing = nil
	}
	t.waitingFor = ""
	t.Step("event", command, effect)
}

// Complete notes that `kubectl rollout status` succeeds.
func (t *Timeline) Complete() {
	w := t.workload
	why := fmt.Sprintf("%d of %d pods are updated and available", w.Latest.Tally.Available, w.Settings.Replicas)
	if w.Settings.Kind.Ordinals {
		why = fmt.Sprintf("%d of %d pods are updated, and all are ready", w.Latest.Tally.Active, w.Settings.Replicas)
	}
	if tally := w.Pods.Tally; tally.Serving < tally.Ready {
		why += fmt.Sprintf(", but only %d can serve", tally.Serving)
	}
	t.Step("complete", fmt.Sprintf("%s %q successfully rolled out", w.Settings.Kind.Name, w.Name), why)
}

// CompleteAfterDeadline notes the end of a rollout that was reported as failed.
func (t *Timeline) CompleteAfterDeadline() {
	w := t.workload
	t.Step("complete", fmt.Sprintf("%s %q rolled out after all", w.Settings.Kind.Name, w.Name), "progress clears an exceeded deadline")
}

// Step implements workload.Narrator.
func (t *Timeline) Step(action, message, why string) { t.add(action, "", message, why) }

// Wait implements workload.Narrator. Like kubectl, it speaks only when the message changes.
func (t *Timeline) Wait(message, why string) {
	if t.waitingFor != message {
		t.waitingFor = message
		t.Step("wait", message, why)
	}
}

// Record implements engine.Recorder.
func (t *Timeline) Record(event engine.Event) {
	if event.Reason == engine.PodRefused {
		refusal := wordRefusal(*event.Refusal)
		t.Step("refuse", "Error creating a pod: "+refusal.message, refusal.why)
		return
	}
	pod := event.Pod
	name := pod.Name()
	seconds := words.Seconds(event.Seconds)
	switch event.Reason {
	case engine.PodCreated:
		t.add("create", name, "Created pod: "+name, event.Why)
	case engine.PodPending:
		why, _ := unschedulable(scheduler.Diagnose(t.run.State, pod))
		t.add("pending", name, "Pod "+name+" is Pending", why)
	case engine.PodAssigned:
		t.add("place", name, "Assigned "+name+" to "+pod.Node.Name, "there is room for it now")
	case engine.ContainerKilled:
		kill := event.Kill
		t.add("kill", name, fmt.Sprintf("Container %s of %s failed its %s probe, will be restarted", kill.Container, name, kill.Probe),
			fmt.Sprintf("not healthy after %s on attempt %d; the next starts in %s", words.Seconds(kill.Age), kill.Attempt, words.Seconds(kill.Wait)))
	case engine.PodServing:
		t.add("serving", name, "Pod "+name+" is serving", "the application is up, "+seconds+" after placement")
	case engine.PodReady:
		if pod.Serving {
			t.add("ready", name, "Pod "+name+" is Ready", seconds+" after placement")
		} else {
			t.add("ready", name, "Pod "+name+" is Ready but cannot serve", "no probe waits for the application")
		}
	case engine.PodAvailable:
		t.add("available", name, "Pod "+name+" is available", fmt.Sprintf("ready for minReadySeconds, %ds", t.workload.Settings.MinReadySeconds))
	case engine.PodDeleted:
		t.add("delete", name, "Deleted pod: "+name, event.Why)
	case engine.PodGone:
		t.add("gone", name, "Pod "+name+" is gone", seconds+" after its deletion")
	}
}

func (t *Timeline) add(action, pod, message, why string) {
	tally := t.workload.Pods.Tally
	old := t.workload.OldPods()
	if t.outgoing == t.workload.Latest {
		old = tally.Active
	}
	t.Steps = append(t.Steps, result.Step{
		At:          kubelet.Round(t.run.Clock.Now),
		Action:      action,
		Pod:         pod,
		Message:     message,
		Reason:      why,
		Old:         old,
		New:         tally.Active - old,
		Ready:       tally.Ready,
		Available:   tally.Available,
		Serving:     tally.Serving,
		Terminating: tally.Terminating,
	})
}

// PodChanged implements engine.Observer. Of several phases in one instant, the last stands.
func (t *Timeline) PodChanged(pod *engine.Pod, _ engine.PodState) {
	if int(pod.Index) == len(t.Pods) {
		t.Pods = append(t.Pods, result.Pod{Name: pod.Name(), Revision: pod.Revision.Number})
	}
	lane := &t.Pods[pod.Index]
	if pod.Node != nil {
		lane.Node = pod.Node.Name
	}
	next := result.Phase{At: kubelet.Round(t.run.Clock.Now), Name: phaseOf(pod), Serving: pod.Active() && pod.Serving}
	if last := len(lane.Phases) - 1; last >= 0 && lane.Phases[last].At == next.At {
		lane.Phases = lane.Phases[:last]
	}
	if last := len(lane.Phases) - 1; last < 0 || lane.Phases[last].Name != next.Name || lane.Phases[last].Serving != next.Serving {
		lane.Phases = append(lane.Phases, next)
	}
}

func phaseOf(pod *engine.Pod) string {
	switch {
	case !pod.Present:
		return "gone"
	case pod.Terminating:
		return "terminating"
	case pod.Available:
		return "available"
	case pod.Ready:
		return "ready"
	case pod.Started:
		return "starting"
	default:
		return "pending"
	}
}

// CutAfter drops everything after a number of steps. Nothing may be recorded afterwards.
func (t *Timeline) CutAfter(steps int) {
	if steps >= len(t.Steps) {
		return
	}
	t.Steps = t.Steps[:steps]
	end := t.Steps[steps-1].At
	kept := t.Pods[:0]
	for _, lane := range t.Pods {
		for len(lane.Phases) > 0 && lane.Phases[len(lane.Phases)-1].At > end {
			lane.Phases = lane.Phases[:len(lane.Phases)-1]
		}
		if len(lane.Phases) > 0 {
			kept = append(kept, lane)
		}
	}
	t.Pods = kept
}
