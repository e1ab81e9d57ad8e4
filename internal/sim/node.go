package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// defaultPodLimit is the kubelet's default for maxPods.
const defaultPodLimit = 110

type node struct {
	*manifest.Node
	// assumed nodes are made up: they hold pods of any size, and meet any node selector.
	assumed  bool
	cordoned bool
	// generation is 0 for the input's nodes, and grows with each batch that an upgrade adds.
	generation int

	pods []*pod
	// free is by the index of a resource, as a search looks at it millions of times.
	free     []room
	mostPods int
	ports    []manifest.Port
	// lastResidents is set while the node is removed, for a copy that starts afterwards.
	lastResidents []*pod
}

// room is what is left of one resource, once it is known.
type room struct {
	amount int64
	known  bool
}

// nodePool is the nodes of a world.
type nodePool struct {
	// nodes are in the order they were added.
	nodes  []*node
	byName map[string]*node
	// open caches the nodes that are not cordoned, newest first. Of them, so many share the first's
	// generation, and so many are not of the input.
	open          []*node
	newest, added int
	fresh         bool
	// roomy has, for pods of some size, every open node that may have room. It is forgotten when room may have grown.
	roomy map[string][]*node
	// cursor moves the start of a search through a large cluster, as kube-scheduler's does.
	cursor int
	// resources lists those that any pod requests, and so numbers them.
	resources []string
}

// placing reports whether pods must fit on nodes.
func (p *nodePool) placing() bool { return p.byName != nil }

func (w *world) addNode(n *node) {
	if w.byName == nil {
		w.byName = map[string]*node{}
	}
	n.mostPods = n.podLimit()
	w.nodes, w.byName[n.Name], w.fresh = append(w.nodes, n), n, false
	w.countDomains(n, +1)
}

func (w *world) assumeNodes(count, zones int) {
	w.byName = map[string]*node{}
	digits := len(strconv.Itoa(count)) // so that name order is number order
	for i := range count {
		zone := ""
		if zones > 0 {
			zone = "zone-" + strconv.Itoa(i%zones+1)
		}
		w.assumeNode(fmt.Sprintf("node-%0*d", digits, i+1), zone)
	}
}

func (w *world) assumeNode(name, zone string) {
	labels := map[string]string{manifest.HostnameLabel: name}
	if zone != "" {
		labels[manifest.ZoneLabel] = zone
	}
	w.addNode(&node{Node: &manifest.Node{Object: manifest.Object{Kind: "Node", Name: name, Labels: labels}}, assumed: true})
}

func (p *nodePool) openNodes() []*node {
	if p.fresh {
		return p.open
	}
	p.open, p.newest, p.added, p.fresh = p.open[:0], 0, 0, true
	clear(p.roomy)
	for _, n := range slices.Backward(p.nodes) {
		if !n.cordoned {
			p.open = append(p.open, n)
			if n.generation == p.open[0].generation {
				p.newest++
			}
			if n.generation > 0 {
				p.added++
			}
		}
	}
	return p.open
}

func (n *node) runsDaemon(t *manifest.Template) bool {
	return n.assumed || cluster.DaemonRunsOn(t, n.Node)
}

func (n *node) podLimit() int {
	if limit, known := n.Allocatable["pods"]; known {
		return int(limit / manifest.Unit)
	}
	return defaultPodLimit
}

func (n *node) roomFor(r request) *int64 {
	for len(n.free) <= r.index {
		n.free = append(n.free, room{})
	}
	if !n.free[r.index].known {
		n.free[r.index] = room{n.Allocatable[r.resource], true}
	}
	return &n.free[r.index].amount
}

func (n *node) occupy(p *pod, sign int) {
	if n.Allocatable != nil {
		for _, r := range p.shape.requests {
			*n.roomFor(r) -= int64(sign) * r.amount
		}
	}
	if sign > 0 {
		n.pods, n.ports = append(n.pods, p), append(n.ports, p.shape.hostPorts...)
		return
	}
	n.pods = without(n.pods, p)
	for _, port := range p.shape.hostPorts {
		n.ports = without(n.ports, port)
	}
}

// without removes one occurrence of an item and keeps the order.
func without[T comparable](items []T, item T) []T {
	for i := len(items) - 1; i >= 0; i-- {
		if items[i] == item {
			return slices.Delete(items, i, i+1)
		}
	}
	return items
}

func byAge(a, b *pod) int { return cmp.Compare(a.id, b.id) }
