package scheduler

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// nodeIndex spares a search the nodes that cannot take a pod. It notices by itself when it is stale.
type nodeIndex struct {
	state *engine.State

	// schedulable is newest first. Of them, newest share the first's generation, and added are not of the input.
	schedulable []*engine.Node
	newest      int
	added       int
	builtAt     int

	// nodesWithRoom has, for pods of some size, every schedulable node that may have room.
	nodesWithRoom map[string][]*engine.Node
	roomAt        int
}

func (x *nodeIndex) schedulableNodes() []*engine.Node {
	if x.builtAt == x.state.NodeChanges {
		return x.schedulable
	}
	x.builtAt = x.state.NodeChanges
	x.schedulable = x.schedulable[:0]
	x.newest = 0
	x.added = 0
	for _, node := range slices.Backward(x.state.Nodes) {
		if node.Unschedulable {
			continue
		}
		x.schedulable = append(x.schedulable, node)
		if node.Generation == x.schedulable[0].Generation {
			x.newest++
		}
		if node.Generation > 0 {
			x.added++
		}
	}
	return x.schedulable
}

// rulesOut spares a large, full cluster a whole search for each of its Pending pods.
func (x *nodeIndex) rulesOut(pod *engine.Pod) bool {
	if x.roomAt != x.state.RoomChanges || len(x.nodesWithRoom) == 0 || pod.Template.App.Tolerates(cluster.CordonTaint) {
		return false
	}
	nodes, known := x.nodesWithRoom[sizeOf(pod)]
	return known && !slices.ContainsFunc(nodes, func(node *engine.Node) bool { return Fits(pod, node) })
}

func (x *nodeIndex) noteRoomFor(pod *engine.Pod) {
	if x.roomAt != x.state.RoomChanges || x.nodesWithRoom == nil {
		x.nodesWithRoom = map[string][]*engine.Node{}
		x.roomAt = x.state.RoomChanges
	}
	size := sizeOf(pod)
	if _, known := x.nodesWithRoom[size]; known {
		return
	}
	var nodes []*engine.Node
	for _, node := range x.schedulableNodes() {
		if roomBeside(pod, node, nil) == fits {
			nodes = append(nodes, node)
		}
	}
	x.nodesWithRoom[size] = nodes
}

// sizeOf is the same for pods that request the same.
func sizeOf(pod *engine.Pod) string { return fmt.Sprint(pod.Template.Requests) }
