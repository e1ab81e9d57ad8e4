package scheduler

import (
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// A Filter says why a pod cannot run on a node, or returns fits.
// It runs for every node of every search, so it changes nothing and should allocate nothing.
type Filter func(pod *engine.Pod, node *engine.Node) Refusal

// The filters, in the order of kube-scheduler's default plugins. The first to refuse gives the reason.
var (
	// nodeFilters look at what the node is. A DaemonSet's pod skips them, as cluster.DaemonRunsOn has picked the node.
	nodeFilters = []Filter{
		nodeUnschedulable,
		taintToleration,
		nodeReady,
		nodeAffinity,
	}
	// roomFilters look at what the node has left, and can mount.
	roomFilters = []Filter{
		nodePorts,
		nodeResources,
		volumeBinding,
	}
	// podFilters look at where other pods are.
	podFilters = []Filter{
		podTopologySpread,
		interPodAffinity,
	}
)

// Cause is one way in which a node can refuse. Each is declared beside its filter.
type Cause struct {
	// Phrase follows a count of nodes, as in "3 with insufficient cpu". A %s in it stands for the detail.
	Phrase string
	// Below leads from a refusal's Field to the setting, where that may be unwritten. A %s stands for the detail.
	Below string
}

// Refusal is why a pod cannot go on a node.
type Refusal struct {
	Cause  *Cause
	Detail string
	// Field is the setting of the pod that is responsible, or nil. That of the commonest cause is shown.
	Field *document.Place
}

// fits is the Refusal that is none.
var fits Refusal

// Fits reports whether a pod passes every filter.
func Fits(pod *engine.Pod, node *engine.Node) bool { return refusal(pod, node).Cause == nil }

// FitsAmongPods asks only the filters on other pods, as for a node that will be replaced by an empty one.
func FitsAmongPods(pod *engine.Pod, node *engine.Node) bool {
	return firstRefusal(podFilters, pod, node).Cause == nil
}

// Suits reports whether a pod could run on a node that is not yet there, going by what the node is and can mount.
func Suits(pod *engine.Pod, node *engine.Node) bool {
	return firstRefusal(nodeFilters, pod, node).Cause == nil && ReachesVolumes(pod, node)
}

func refusal(pod *engine.Pod, node *engine.Node) Refusal {
	if pod.TargetNode() == nil {
		if found := firstRefusal(nodeFilters, pod, node); found.Cause != nil {
			return found
		}
	}
	if found := firstRefusal(roomFilters, pod, node); found.Cause != nil {
		return found
	}
	return firstRefusal(podFilters, pod, node)
}

func firstRefusal(filters []Filter, pod *engine.Pod, node *engine.Node) Refusal {
	for _, filter := range filters {
		if found := filter(pod, node); found.Cause != nil {
			return found
		}
	}
	return fits
}
