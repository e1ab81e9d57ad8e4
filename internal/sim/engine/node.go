package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/numbered"
)

// defaultMaxPods is the kubelet's default.
const defaultMaxPods = 110

// Node is a node and what is on it.
type Node struct {
	// What a search looks at comes first, as it goes through millions of nodes.

	// Assumed nodes are made up: they hold pods of any size, and meet any node selector.
	Assumed bool
	// Unschedulable is whether it is cordoned now. Cordoned is whether it is so in the input.
	Unschedulable bool
	// IsPlain spares most nodes a look at their spec: it is in a cluster, is ready and has no taint.
	IsPlain bool
	Slot    Slot
	// domains are those of the first few topology keys.
	domains [4]Domain
	// Pods are those that take up room.
	Pods    []*Pod
	MaxPods int32
	// Generation is 0 for the input's nodes, and grows with each batch that an upgrade adds.
	Generation int32
	nominated  []*Pod
	// fewFree and then moreFree are by the index of a resource.
	fewFree [2]freeAmount
	*manifest.Node

	moreFree []freeAmount
	// HostPorts are those that the Pods hold.
	HostPorts []manifest.Port
	// Finished are the input's Pods that have run to their end here. A drain evicts those too.
	Finished []*Pod
}

type freeAmount struct {
	amount int64
	known  bool
}

// HasNodes reports whether pods must fit on nodes. If not, there is room for every pod.
func (s *State) HasNodes() bool { return s.nodeByName != nil }

// UseNodes makes pods need a node, even while there is none.
func (s *State) UseNodes() {
	if s.nodeByName == nil {
		s.nodeByName = map[string]*Node{}
		s.nodeRules = map[string]int32{}
	}
}

// NodeNamed returns nil if there is none.
func (s *State) NodeNamed(name string) *Node { return s.nodeByName[name] }

// AddNode adds an empty node.
func (s *State) AddNode(node *Node) {
	s.UseNodes()
	node.MaxPods = defaultMaxPods
	if limit, known := node.Allocatable["pods"]; known {
		node.MaxPods = int32(min(limit/manifest.Unit, math.MaxInt32))
	}
	node.IsPlain = !node.NotReady && len(node.Taints) == 0
	clear(node.domains[:]) // it may have been named since
	node.Slot = s.Nodes.newSlot()
	s.insertNode(node)
	s.onRollback(func() {
		s.deleteNode(node)
		s.Nodes.dropLastSlot()
	})
}

// RemoveNode takes a node out of the cluster.
func (s *State) RemoveNode(node *Node) {
	s.deleteNode(node)
	s.onRollback(func() { s.insertNode(node) })
}

// Cordon marks a node unschedulable.
func (s *State) Cordon(node *Node) {
	if node.Unschedulable {
		return
	}
	s.setUnschedulable(node, true)
	s.onRollback(func() { s.setUnschedulable(node, false) })
}

// SupposeCordoned cordons a node until the returned function is called.
func (s *State) SupposeCordoned(node *Node) (putBack func()) {
	before := node.Unschedulable
	s.setUnschedulable(node, true)
	return func() { s.setUnschedulable(node, before) }
}

func (s *State) insertNode(node *Node) {
	s.Nodes.insert(node)
	s.nodeByName[node.Name] = node
	for _, key := range s.topology.keys {
		key.addNode(node)
	}
	s.topology.countNode(node, +1)
	s.nodeChanged(node)
}

func (s *State) deleteNode(node *Node) {
	s.Nodes.delete(node)
	delete(s.nodeByName, node.Name)
	for _, key := range s.topology.keys {
		key.deleteNode(node)
	}
	s.topology.countNode(node, -1)
	s.nodeChanged(node)
}

func (s *State) setUnschedulable(node *Node, unschedulable bool) {
	// A spread constraint that honours taints leaves out a cordoned node and its pods.
	recounts := s.topology.honoursTaints
	if recounts {
		s.countInTopology(node, -1)
	}
	node.Unschedulable = unschedulable
	if recounts {
		s.countInTopology(node, +1)
	}
	s.nodeChanged(node)
}

func (s *State) countInTopology(node *Node, sign int) {
	s.topology.countNode(node, sign)
	for _, pod := range node.Pods {
		pod.Template.countInTopology(node, pod.Active(), sign)
	}
}

func (s *State) nodeChanged(node *Node) {
	s.Toggled.add(node.Slot)
	s.Freed.add(node.Slot)
}

// HasRoomFor reports whether enough of a resource is free.
func (n *Node) HasRoomFor(request Request) bool { return request.Amount <= *n.freeOf(request) }

// IsTooSmallFor reports whether it would lack the room even if it were empty.
func (n *Node) IsTooSmallFor(request Request) bool {
	return n.Allocatable != nil && request.Amount > n.Allocatable[request.Resource]
}

// unbounded is what is free on a node of unknown size, whatever it holds.
const unbounded = math.MaxInt64

func (n *Node) freeOf(request Request) *int64 {
	free := n.entryOf(request.index)
	if !free.known {
		*free = freeAmount{amount: n.Allocatable[request.Resource], known: true}
		if n.Allocatable == nil {
			free.amount = unbounded
		}
	}
	return &free.amount
}

func (n *Node) entryOf(resource int) *freeAmount {
	if resource < len(n.fewFree) {
		return &n.fewFree[resource]
	}
	return numbered.At(&n.moreFree, resource-len(n.fewFree))
}

func (n *Node) count(pod *Pod, sign int) {
	for _, request := range pod.Template.Requests {
		if free := n.freeOf(request); *free != unbounded {
			*free -= int64(sign) * request.Amount
		}
	}
	if sign > 0 {
		n.Pods = append(n.Pods, pod)
		if ports := pod.Template.HostPorts; len(ports) > 0 {
			n.HostPorts = append(n.HostPorts, ports...)
		}
		return
	}
	n.Pods = Without(n.Pods, pod)
	for _, port := range pod.Template.HostPorts {
		n.HostPorts = Without(n.HostPorts, port)
	}
}

// PodsByAge lists the node's pods, oldest first.
func (n *Node) PodsByAge() []*Pod { return n.PodsByAgeThat(func(*Pod) bool { return true }) }

// PodsByAgeThat lists only some of them.
func (n *Node) PodsByAgeThat(keep func(*Pod) bool) []*Pod {
	pods := slices.DeleteFunc(slices.Clone(n.Pods), func(pod *Pod) bool { return !keep(pod) })
	slices.SortFunc(pods, ByAge)
	return pods
}

// RunsDaemon reports whether a DaemonSet with this template wants a pod here.
func (n *Node) RunsDaemon(template *manifest.Template) bool {
	return n.Assumed || cluster.DaemonRunsOn(template, n.Node)
}

// UntoleratedTaint returns nil if there is none. It leaves out the taint that mirrors a cordon, since a run changes that.
func (n *Node) UntoleratedTaint(placement *manifest.Placement) *manifest.Taint {
	for i, taint := range n.Taints {
		if taint.Key != cluster.CordonTaint.Key && !placement.Tolerates(taint) {
			return &n.Taints[i]
		}
	}
	return nil
}

// ByName orders nodes.
func ByName(a, b *Node) int { return cmp.Compare(a.Name, b.Name) }
