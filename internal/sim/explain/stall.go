package explain

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/words"
)

// Stall says in one sentence why a rollout is not complete.
func Stall(run *engine.Run, w *workload.Managed) string {
	stall := w.Stall()
	trouble := ""
	if stall.Pod != nil {
		trouble = stall.Pod.Template.Life(run.Pace).Trouble
	}
	switch stall.Cause {
	case workload.Paused:
		return paused(w.Settings.Kind.Name, w.OldPods())
	case workload.InvalidSpec:
		return fmt.Sprintf("The controller refuses the spec, so nothing moves: %s.", w.Settings.InvalidSpec.Message)
	case workload.Aborted:
		return "It is aborted, so it goes back to its stable pods until the template changes."
	case workload.HeldByStep:
		return heldByStep(w)
	case workload.UpdatesOnDelete:
		return "The update strategy is OnDelete, so a pod gets the new template only when something else deletes it."
	case workload.NewPodsBroken:
		return fmt.Sprintf("New pods never get ready: %s.", trouble)
	case workload.NewPodsFlap:
		return fmt.Sprintf("New pods never stay ready for minReadySeconds, and each spell of readiness resets the progress deadline: %s.", trouble)
	case workload.OldPodsBroken:
		return fmt.Sprintf("Pods of an earlier revision never get ready: %s.", trouble)
	case workload.OldOrdinalBroken:
		return fmt.Sprintf("The StatefulSet waits for pod %s of the broken revision, and will not replace it until it is deleted by hand.", stall.Pod.Name())
	case workload.Unschedulable:
		why, _ := unschedulable(scheduler.Diagnose(run.State, stall.Pod))
		return fmt.Sprintf("Pod %s cannot be placed (%s).", stall.Pod.Name(), why)
	case workload.Refused:
		refusal := wordRefusal(stall.Refusal)
		return fmt.Sprintf("A new pod is refused with %q: %s.", refusal.message, refusal.why)
	case workload.QuotaBackoff:
		return fmt.Sprintf("ResourceQuota %q refused so many pods that the controller's retry back-off outlasts the deadline, "+
			"though there is room now; keep maxSurge within the quota.", stall.Refusal.Demand.Quota.Name)
	case workload.SlowShutdown:
		return fmt.Sprintf("The old pods take longer to stop than the progress deadline of %ds.", w.Settings.ProgressDeadline)
	case workload.SlowStart:
		return fmt.Sprintf("A new pod takes %s to get ready, which is longer than the progress deadline of %ds.",
			words.Seconds(w.Latest.Template.Life(run.Pace).FirstReady()), w.Settings.ProgressDeadline)
	default:
		return "The controller has nothing left that it may do."
	}
}

func heldByStep(w *workload.Managed) string {
	status := w.Status()
	step := status.Step + 1
	switch {
	case status.HeldBy.Kind == manifest.ExperimentStep:
		return fmt.Sprintf("It waits to be promoted, as step %d is an experiment with no end.", step)
	case w.Settings.Strategy == manifest.BlueGreen:
		return "The preview is ready, and autoPromotionEnabled is false, so it waits to be promoted."
	default:
		return fmt.Sprintf("It waits to be promoted, as step %d is a pause with no duration.", step)
	}
}

func paused(kind string, oldPods int) string {
	if oldPods == 0 {
		return "The " + kind + " is paused, so the next template change will not roll out until it is resumed."
	}
	return fmt.Sprintf("The %s is paused, so %s %s the old template until it is resumed.",
		kind, words.Count(oldPods, "pod"), words.Plural(oldPods, "keeps", "keep"))
}

// ScaledWhilePaused explains the pods of an old template that were created during a pause.
func ScaledWhilePaused(pods int, stillPaused bool) string {
	then := "On resume, the new template rolled out."
	if stillPaused {
		then = "On resume, the new template rolls out."
	}
	return fmt.Sprintf("%s of the old template appeared during the pause. A pause stops rollouts and not scaling, an autoscaler's included, "+
		"and scaling uses the replica sets that already exist. %s", words.Count(pods, "pod"), then)
}

// Preempted says which pods a rollout has the scheduler delete.
func Preempted(victims []*engine.Pod) string {
	const mostNamed = 5
	var owners []string
	for _, victim := range victims {
		if id := victim.Workload.Declared.ID(); !slices.Contains(owners, id) {
			owners = append(owners, id)
		}
	}
	return fmt.Sprintf("To make room, the scheduler preempts %s of lower priority, whatever their budgets: of %s.",
		words.Count(len(victims), "pod"), words.List(owners, mostNamed))
}
