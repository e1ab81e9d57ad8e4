package explain

import (
	"cmp"
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Blockers words what holds a drain or is lost to it.
type Blockers struct {
	Pace kubelet.Pace
	// Live is set when the input's Pending pods are those of the drain, so that the real scheduler has said why.
	Live bool
}

// All never returns nil.
func (x Blockers) All(blockers []drain.Blocker) []result.Blocker {
	all := make([]result.Blocker, len(blockers))
	for i, blocker := range blockers {
		all[i] = x.one(blocker)
	}
	return all
}

func (x Blockers) one(b drain.Blocker) result.Blocker {
	pod := b.Pod
	out := result.Blocker{Namespace: pod.Template.Namespace, Pod: pod.Original().Name, Object: pod.Workload.Declared.Ref()}
	out.Workload = out.Object.Name
	out.WorkloadKind = out.Object.Kind
	if node := cmp.Or(pod.Node, pod.Original().Node); node != nil {
		out.Node = node.Name
	}
	switch b.Cause {
	case drain.BarePod, drain.BarePodLost, drain.LocalData, drain.LocalDataLost, drain.SlowShutdown, drain.LeftPending,
		drain.PodDoNotDisrupt, drain.NodeDoNotDisrupt:
		x.aboutPod(&out, b)
	case drain.ReplacementUnschedulable, drain.ReplacementNeverReady, drain.ReplacementRefused, drain.OtherPodUnready:
		x.aboutMissingPod(&out, b)
	default:
		aboutBudget(&out, b)
	}
	if b.ForcedOut {
		out.Cause = "forced-out"
		out.Reason = fmt.Sprintf("It is deleted at the drain timeout of %s, whatever its budget. %s", words.Seconds(b.Timeout), out.Reason)
	}
	return out
}

func (x Blockers) aboutPod(out *result.Blocker, b drain.Blocker) {
	pod := b.Pod
	app := pod.Template.App
	switch b.Cause {
	case drain.BarePod:
		out.Cause = "bare-pod"
		out.Reason = "It has no controller, so kubectl evicts nothing from the node."
		out.Field = fieldAt(pod.Workload.Declared.At, pod.Name)
		out.Remedy = "Give --force, and it is gone for good; or run it under a Deployment or a Job."
	case drain.BarePodLost:
		out.Cause = "bare-pod"
		out.Reason = "It has no controller, so nothing recreates it."
		out.Field = fieldAt(pod.Workload.Declared.At, pod.Name)
		out.Remedy = "Run it under a Deployment or a Job."
	case drain.LocalData:
		out.Cause = "empty-dir"
		out.Reason = "It has an emptyDir volume, so kubectl evicts nothing from the node."
		out.Field = fieldAt(app.EmptyDir, "{}")
		out.Remedy = "Give --delete-emptydir-data, if that data can go; that also shows what would block next."
	case drain.LocalDataLost:
		out.Cause = "empty-dir"
		out.Reason = "The data in its emptyDir is deleted."
		out.Field = fieldAt(app.EmptyDir, "{}")
		out.Remedy = "Use a PersistentVolumeClaim if the data matters."
	case drain.SlowShutdown:
		out.Cause = "slow-shutdown"
		out.Reason = fmt.Sprintf("It takes %s to stop, and the drain times out after %s.", words.Seconds(pod.Template.Shutdown(x.Pace)), words.Seconds(b.Timeout))
		out.Field = fieldAt(app.Grace.Place, app.Grace.Value)
		out.Remedy = "Raise the drain timeout, or shorten the shutdown."
	case drain.LeftPending:
		why, field := unschedulable(b.Diagnosis)
		out.Cause = "left-pending"
		out.Reason = fmt.Sprintf("Its replacement cannot be placed (%s).", why)
		out.Field = fieldAt(field, "")
		out.Remedy = "Add a node that it fits on first."
	case drain.PodDoNotDisrupt:
		out.Cause = "do-not-disrupt"
		out.Reason = fmt.Sprintf("It is annotated %s, so Karpenter never chooses its node.", nodepool.DoNotDisrupt)
		out.Field = fieldAt(app.Annotations.Get(nodepool.DoNotDisrupt).Place, "true")
		out.Remedy = "Remove the annotation, or give the NodePool a terminationGracePeriod (--drain-timeout)."
	case drain.NodeDoNotDisrupt:
		out.Cause = "do-not-disrupt"
		out.Reason = fmt.Sprintf("Its node is annotated %s, so Karpenter never chooses it.", nodepool.DoNotDisrupt)
		out.Object = pod.Node.Ref()
		out.Field = fieldAt(pod.Node.Annotations.Get(nodepool.DoNotDisrupt).Place, "true")
		out.Remedy = "Remove the annotation."
	}
}

func fieldAt(at document.Place, value any) *result.Field {
	if at.Path == "" {
		return nil
	}
	return new(at.Field(value))
}
