// Package sim plays Kubernetes' controllers against a clock that jumps from event to event.
// It does no I/O and has no randomness: every tie is broken, so the same input gives the same run.
package sim

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
)

// The largest simulation that is attempted.
const (
	MaxPods  = 1_000_000
	MaxNodes = 20_000
)

// paces has the typical one first, as the others are only worth playing if that ends.
var paces = []kubelet.Pace{kubelet.Typical, kubelet.Fast, kubelet.Slow}

// TooLarge refuses a simulation that passes a limit.
type TooLarge struct {
	count int
	what  string
	limit string
}

func (e TooLarge) Error() string {
	return fmt.Sprintf("%d %s pass the simulator's limit of %s", e.count, e.what, e.limit)
}

func checkSize(pods, nodes int) error {
	switch {
	case nodes > MaxNodes:
		return TooLarge{nodes, "nodes", "20,000"}
	case pods > MaxPods:
		return TooLarge{pods, "pods", "1,000,000"}
	}
	return nil
}

// Simulator plays scenarios on one cluster. It is safe for concurrent use only if there are no nodes, as runs then share nothing.
type Simulator struct {
	cluster *cluster.Cluster
	// worlds holds the placed cluster, under nil, or one for each file where there are variants.
	worlds map[*manifest.File]*world
	placed map[*manifest.File]simulated
	cache  restartCache
}

// New returns a simulator for a cluster.
func New(c *cluster.Cluster) *Simulator {
	return &Simulator{cluster: c, worlds: map[*manifest.File]*world{}, placed: map[*manifest.File]simulated{}}
}

// HasNodes reports whether pods must fit on nodes. If not, there is room for every pod.
func (s *Simulator) HasNodes() bool {
	return len(s.cluster.Set.Nodes) > 0 || s.cluster.Options.NodeCount > 0
}

// placedWorld has every pod of an object's environment on its node. Without variants, the object may be nil.
func (s *Simulator) placedWorld(near *manifest.Object) (*world, error) {
	c := s.cluster
	var key *manifest.File
	if c.HasVariants() {
		key = near.At.File
	}
	if known := s.worlds[key]; known != nil {
		return known, nil
	}
	nodes := c.NodesNear(near)
	if err := checkSize(0, max(len(nodes), c.Options.NodeCount)); err != nil {
		return nil, err
	}
	w := newWorld(c)
	for _, n := range nodes {
		w.addNode(&node{Node: n, cordoned: n.Cordoned})
	}
	switch {
	case len(nodes) > 0:
	case c.Options.NodeCount > 0:
		w.assumeNodes(c.Options.NodeCount, c.Options.ZoneCount)
	default:
		for _, name := range c.NodeNamesOfPods() {
			w.assumeNode(name, "")
		}
	}
	w.populate(cluster.Environment(c, near, c.Workloads), cluster.Environment(c, near, c.Foreign), cluster.Environment(c, near, c.Budgets))
	s.worlds[key] = w
	return w, nil
}
