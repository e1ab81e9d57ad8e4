package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// forWantOfRoom are the causes that one more node could end.
var forWantOfRoom = []string{"replacement-unschedulable", "replacement-volume-bound", "left-pending", "preempted"}

// autoscalers are in doubt only where a pod finds no node.
func (r *reach) autoscalers() []result.Doubt {
	var doubts []result.Doubt
	if sign, found := r.cluster.ClusterAutoscaler(); found {
		// It adds no node for a pod below its --expendable-pods-priority-cutoff.
		const expendableBelow = -10
		short := slices.DeleteFunc(r.shortOfRoom(func(result.Blocker) bool { return true }), func(w *cluster.Workload) bool {
			return r.cluster.PriorityOf(w.Template).Value < expendableBelow
		})
		if len(short) > 0 {
			doubts = append(doubts, result.Doubt{
				Cause:  autoscalerMayAdd,
				Object: sign,
				Reason: fmt.Sprintf("There is no room for %s, and the Cluster Autoscaler adds a node for a Pending pod if a node group that it fits may grow.", named(short)),
				Remedy: "Check that such a group is below its maximum: kubectl -n kube-system get configmap cluster-autoscaler-status -o yaml. Allow for the new node's start.",
			})
		}
	}
	if sign, found := r.cluster.Karpenter(); found {
		// What Karpenter launches while it replaces its own nodes is simulated.
		own := r.replacedByKarpenter()
		if short := r.shortOfRoom(func(b result.Blocker) bool { return !own[b.Node] }); len(short) > 0 {
			doubts = append(doubts, result.Doubt{
				Cause:  autoscalerMayAdd,
				Object: sign,
				Reason: fmt.Sprintf("There is no room for %s, and Karpenter, the node autoscaler, launches a node for a Pending pod that one of its NodePools can take.", named(short)),
				Remedy: "Check that a NodePool meets the pod's selectors and tolerations, and is within its limits. Allow for the new node's start.",
			})
		}
	}
	return doubts
}

// shortOfRoom lists the workloads whose pods are held or lost for want of a node, and could run on a new one.
func (r *reach) shortOfRoom(counts func(result.Blocker) bool) []*cluster.Workload {
	var short []*cluster.Workload
	seen := map[*cluster.Workload]bool{nil: true}
	for _, b := range slices.Concat(r.played.Blockers, r.played.Lost) {
		w := r.workloads[workloadOf(b)]
		if seen[w] || !slices.Contains(forWantOfRoom, b.Cause) || !counts(b) {
			continue
		}
		seen[w] = true
		if !r.isTiedToOneNode(w) {
			short = append(short, w)
		}
	}
	return short
}

func (r *reach) isTiedToOneNode(w *cluster.Workload) bool {
	if w.Template.NodeName.Written || requiresKey(w.Template.NodeSelector, manifest.HostnameLabel) {
		return true
	}
	// A new node can be in a volume's zone or region, but has no other label of the old one for certain.
	isLocal := func(term manifest.NodeTerm) bool {
		return !requiresKey(term.Labels, "zone") && !requiresKey(term.Labels, "region")
	}
	return slices.ContainsFunc(w.ActivePods(), func(pod *cluster.Pod) bool {
		return slices.ContainsFunc(r.cluster.BoundVolumes(w, pod.Template, w.OrdinalOf(pod.Name)), func(bound cluster.BoundVolume) bool {
			return slices.ContainsFunc(bound.Volume.NodeAffinity.Value, isLocal)
		})
	})
}

func requiresKey(selector manifest.Selector, ending string) bool {
	for _, requirement := range selector.Requirements() {
		if strings.HasSuffix(requirement.Key(), ending) {
			return true
		}
	}
	return false
}

// replacedByKarpenter is empty for a drain.
func (r *reach) replacedByKarpenter() map[string]bool {
	nodes := map[string]bool{}
	if r.upgrade == nil {
		return nodes
	}
	isKarpenters := func(pool result.Pool) bool { return pool.Provider == "karpenter" }
	isAll := r.upgrade.Provider == "karpenter" && len(r.upgrade.Pools) < 2
	isSome := slices.ContainsFunc(r.upgrade.Pools, isKarpenters)
	for _, node := range r.drainedNodes() {
		nodes[node.Name] = isAll || isSome && node.Labels[manifest.KarpenterPoolLabel] != ""
	}
	return nodes
}
