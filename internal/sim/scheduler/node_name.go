package scheduler

import (
	"iter"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// namedNode reports whether a pod has nodeName, and so never meets the scheduler. The node is nil if it is not there.
func namedNode(state *engine.State, pod *engine.Pod) (node *engine.Node, pinned bool) {
	if !pod.Template.NamesNode || pod.TargetNode() != nil {
		return nil, false
	}
	node = state.NodeNamed(pod.Template.App.NodeName.Value)
	namesAreMadeUp := state.Cluster.Options.NodeCount > 0 && len(state.Cluster.Set.Nodes) == 0
	return node, node != nil || !namesAreMadeUp
}

// kubeletRefusal is what a kubelet checks of a pod that is sent straight to it. A cordon is not among that.
func kubeletRefusal(pod *engine.Pod, node *engine.Node) Refusal {
	if node.NotReady {
		return Refusal{Cause: notReady}
	}
	if found := nodeAffinity(pod, node); found != fits {
		return found
	}
	return firstRefusal(roomFilters, pod, node)
}

// nodesFor yields all the nodes, or the one that a DaemonSet's pod is made for.
func nodesFor(state *engine.State, pod *engine.Pod) iter.Seq[*engine.Node] {
	if pod.TargetNode() != nil {
		return slices.Values([]*engine.Node{pod.TargetNode()})
	}
	return state.Nodes.All()
}
