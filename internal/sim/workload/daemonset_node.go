package workload

import "github.com/rollcast/rollcast/internal/sim/engine"

// daemonNode is what a DaemonSet has and wants on one node.
type daemonNode struct {
	node      *engine.Node
	shouldRun bool
	// pods includes the terminating ones, oldest first.
	pods     []*engine.Pod
	creating bool
	// watched is set while it is among the unsettled nodes.
	watched bool
}

// activePods leaves out those on their way out, as findUpdatedPodsOnNode does. A second old pod is surplus.
func (n *daemonNode) activePods(latest *engine.Revision) (old, updated, surplus *engine.Pod) {
	for _, pod := range n.pods {
		switch {
		case !pod.Active() || pod.DeleteRequested:
		case pod.Revision == latest:
			updated = pod
		case old == nil:
			old = pod
		default:
			surplus = pod
		}
	}
	return old, updated, surplus
}

func (n *daemonNode) settled() bool {
	switch {
	case n.creating:
		return false
	case !n.shouldRun:
		return len(n.pods) == 0
	default:
		return len(n.pods) == 1 && isAvailable(n.pods[0]) && !n.pods[0].DeleteRequested
	}
}

func (d *daemonSet) ensureNode(node *engine.Node) *daemonNode {
	if d.nodeOf[node] == nil {
		d.nodeOf[node] = &daemonNode{node: node}
		d.nodes = append(d.nodes, d.nodeOf[node])
	}
	return d.nodeOf[node]
}

func (d *daemonSet) watch(on *daemonNode) {
	if !on.watched {
		on.watched = true
		d.unsettled = append(d.unsettled, on)
	}
}

func (d *daemonSet) setShouldRun(on *daemonNode, shouldRun bool) {
	switch {
	case shouldRun && !on.shouldRun:
		d.desired++
	case !shouldRun && on.shouldRun:
		d.desired--
	}
	on.shouldRun = shouldRun
	d.workload.Settings.Replicas = d.desired
	d.watch(on)
}
