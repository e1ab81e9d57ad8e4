package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/drain"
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
	var out result.Blocker
	if pod := b.Pod; pod != nil {
		out.Namespace = pod.Template.Namespace
		out.Pod = pod.Original().Name()
		out.Object = pod.Workload.Declared.Ref()
		out.Workload = out.Object.Name
		out.WorkloadKind = out.Object.Kind
	}
	if node := b.Where(); node != nil {
		out.Node = node.Name
	}
	switch b.Cause {
	case drain.BarePodLost, drain.LocalDataLost, drain.LeftPending, drain.LeftRefused, drain.Preempted, drain.JobFailed, drain.Orphaned:
		aboutLoss(&out, b)
	case drain.BarePod, drain.LocalData, drain.SlowShutdown, drain.Finalizer, drain.NodeNotReady:
		x.aboutPod(&out, b)
	case drain.PodDoNotDisrupt, drain.NodeDoNotDisrupt, drain.FitsNoPool, drain.PoolLimited:
		aboutKarpenter(&out, b)
	case drain.ReplacementUnschedulable, drain.ReplacementNeverReady, drain.ReplacementRefused, drain.OtherPodUnready:
		x.aboutMissingPod(&out, b)
	default:
		aboutBudget(&out, b)
	}
	if b.ForcedOut {
		despite := ", whatever its budget"
		if b.Cause == drain.SlowShutdown || b.Cause == drain.Finalizer || b.Cause == drain.NodeNotReady {
			despite = ", with its node"
		}
		out.Cause = "forced-out"
		out.Reason = fmt.Sprintf("It is deleted at the drain timeout of %s%s. %s", words.Seconds(b.Timeout), despite, out.Reason)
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
		out.Field = fieldAt(pod.Workload.Declared.At, pod.Name())
		out.Remedy = "Give --force, and it is gone for good; or run it under a Deployment or a Job."
	case drain.LocalData:
		out.Cause = "empty-dir"
		out.Reason = "It has an emptyDir volume, so kubectl evicts nothing from the node."
		out.Field = fieldAt(app.EmptyDir, "{}")
		out.Remedy = "Give --delete-emptydir-data, if that data can go."
	case drain.SlowShutdown:
		out.Cause = "slow-shutdown"
		out.Reason = fmt.Sprintf("It takes %s to stop, and the drain times out after %s.", words.Seconds(pod.Template.Shutdown(x.Pace)), words.Seconds(b.Timeout))
		out.Field = fieldAt(app.Grace.Place, app.Grace.Value)
		out.Remedy = "Raise the drain timeout, or shorten the shutdown."
	case drain.Finalizer:
		out.Cause = "pod-finalizer"
		out.Reason = fmt.Sprintf("It is evicted, but finalizer %q keeps its object, and a drain waits for that without a word. "+
			"The input cannot show whether a controller will remove the finalizer.", pod.Finalizer())
		out.Field = fieldAt(app.FinalizersAt, pod.Finalizer())
		out.Remedy = "Check that the finalizer's controller is running and is not on this node, or remove the finalizer."
	case drain.NodeNotReady:
		out.Cause = "node-not-ready"
		out.Reason = "It is evicted, but its node's kubelet is gone, so nothing confirms that it has stopped."
		out.Object = pod.Node.Ref()
		out.Field = fieldAt(pod.Node.At, pod.Node.Name)
		out.Remedy = "Bring the kubelet back. If the machine is off for good, taint the node node.kubernetes.io/out-of-service, or delete it."
	}
}

func fieldAt(at document.Place, value any) *result.Field {
	if at.Path == "" {
		return nil
	}
	return new(at.Field(value))
}
