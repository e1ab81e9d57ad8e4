package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// aboutLoss words what does not come back.
func aboutLoss(out *result.Blocker, b drain.Blocker) {
	pod := b.Pod
	switch b.Cause {
	case drain.BarePodLost:
		out.Cause = "bare-pod"
		out.Reason = "It has no controller, so nothing recreates it."
		out.Field = fieldAt(pod.Workload.Declared.At, pod.Name())
		out.Remedy = "Run it under a Deployment or a Job."
	case drain.LocalDataLost:
		out.Cause = "empty-dir"
		out.Reason = "The data in its emptyDir is deleted."
		out.Field = fieldAt(pod.Template.App.EmptyDir, "{}")
		out.Remedy = "Use a PersistentVolumeClaim if the data matters."
	case drain.LeftPending:
		why, field := unschedulable(b.Diagnosis)
		out.Cause = "left-pending"
		out.Reason = fmt.Sprintf("Its replacement cannot be placed (%s).", why)
		out.Field = fieldAt(field, "")
		out.Remedy = "Add a node that it fits on first."
		if b.Diagnosis.VolumeBound() {
			out.Remedy = volumeRemedy
		}
		if name := pod.Template.App.NodeName; name.Value != "" {
			out.Field = fieldAt(name.Place, name.Value)
			out.Remedy = "Remove nodeName, and select the nodes by a label that their successors have too."
		}
	case drain.LeftRefused:
		refusal := wordRefusal(b.Refusal)
		out.Cause = "left-refused"
		out.Reason = fmt.Sprintf("Its replacement is refused: %s.", refusal.why)
		refusal.blame(out)
	case drain.Preempted:
		by := b.Other
		out.Cause = "preempted"
		out.Reason = fmt.Sprintf("The scheduler deletes it, whatever its budget, to make room for a pod of %s, whose priority is %d to its %d.",
			by.Workload.Declared.ID(), by.Priority(), pod.Priority())
		out.Object = by.Workload.Declared.Ref()
		out.Field = fieldAt(by.Template.App.PriorityClassName.Place, by.Template.Admission.Priority.Class)
		out.Remedy = "Add room first, unless it is a placeholder that is there to be preempted."
	case drain.Orphaned:
		out.Cause = "forced-out"
		out.Reason = "It tolerates Karpenter's taint, so it is never evicted and its budget is not asked. " +
			"The node is terminated under it, and it counts as Ready for up to a minute more before it is replaced."
		out.Field = fieldAt(pod.Template.App.At.Child("tolerations"), "")
		out.Remedy = "Tolerate only the taints that it needs, and not karpenter.sh/disrupted."
	case drain.JobFailed:
		aboutJob(out, b)
	}
}

const volumeRemedy = "Add room where the volume is. A local volume stays with its node: move the data, or delete the claim and let the pod start empty."

func aboutJob(out *result.Blocker, b drain.Blocker) {
	failure := b.Job
	out.Cause = "job-failed"
	out.Reason = fmt.Sprintf("An eviction counts as a failure, and %s %s its Job's limit of %d, so the Job fails.",
		words.Count(failure.Failures, "failure"), words.Plural(failure.Failures, "passes", "pass"), failure.Limit.Value)
	out.Field = fieldAt(failure.Limit.Place, failure.Limit.Value)
	out.Remedy = "Wait for the Job to finish, or give it a podFailurePolicy that ignores DisruptionTarget."
	if failure.Job != nil {
		out.Object = failure.Job.Ref()
	}
	if rule := failure.Rule; rule != nil {
		out.Reason = fmt.Sprintf("The first rule of its Job's podFailurePolicy that matches an evicted pod says %s.", rule.Action.Value)
		out.Field = fieldAt(rule.Action.Place, rule.Action.Value)
		out.Remedy = "Wait for the Job to finish, or put a rule that ignores DisruptionTarget first."
	}
}
