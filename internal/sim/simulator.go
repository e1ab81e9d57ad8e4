// Package sim is the only door to the simulator: a scenario goes in, and a result comes out.
// It sets a cluster up, plays it at each pace on the packages below it, and gathers the runs.
//
// What must stay true:
//   - It does no I/O and has no randomness, so the same input gives the same bytes.
//   - Every run is rolled back, so no answer depends on what was asked before.
//   - A result shares no memory with the simulator.
package sim

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// The largest simulation that is attempted.
const (
	MaxPods  = engine.MaxPods
	MaxNodes = 20_000
)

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
		return TooLarge{count: nodes, what: "nodes", limit: "20,000"}
	case pods > MaxPods:
		return TooLarge{count: pods, what: "pods", limit: "1,000,000"}
	}
	return nil
}

// Simulator plays scenarios on one cluster. It is safe for concurrent use only if there are no nodes, as runs then share nothing.
type Simulator struct {
	// Stages, if set, says how far a Pod that is not ready has come. Without it, such a pod stays so.
	Stages func(*cluster.Workload, *cluster.Pod) Moment

	cluster *cluster.Cluster
	// placed holds the cluster with its pods on nodes, under nil, or one for each file where there are variants.
	placed map[*document.File]simulated
	cache  restartCache
}

// New returns a simulator for a cluster.
func New(c *cluster.Cluster) *Simulator {
	return &Simulator{cluster: c, placed: map[*document.File]simulated{}}
}

// HasNodes reports whether pods must fit on nodes. If not, there is room for every pod.
func (s *Simulator) HasNodes() bool {
	return len(s.cluster.Set.Nodes) > 0 || s.cluster.Options.NodeCount > 0
}

// paces has the typical one first, as the others are only worth playing if that ends.
var paces = []kubelet.Pace{kubelet.Typical, kubelet.Fast, kubelet.Slow}

// spanning is the window of three runs. A slower pace can finish sooner, by just catching a retry.
func spanning(took kubelet.Paced) *result.Window {
	finite := slices.DeleteFunc(slices.Clone(took[:]), func(seconds float64) bool { return seconds == engine.Never || seconds == 0 })
	finite = append(finite, took[kubelet.Typical])
	return kubelet.Window(slices.Min(finite), took[kubelet.Typical], slices.Max(finite))
}
