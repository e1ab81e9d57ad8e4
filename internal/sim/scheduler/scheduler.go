// Package scheduler picks a node for a pod, as kube-scheduler does, and says why there is none.
//
// What must stay true:
//   - Filters run in kube-scheduler's order, so that a refusal is the one that its event would name.
//   - It leaves the cluster as it finds it. Binding a pod and deleting victims are the engine's job.
//   - Where Kubernetes settles a tie at random, it settles it the same way every time.
package scheduler

import (
	"cmp"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// In a cluster of more than sampleSize nodes only a sample is searched, as in kube-scheduler, unless
// none of it fits. The search ends at enoughIdeal nodes that hold no pod of the workload.
const (
	sampleSize  = 100
	enoughIdeal = 4
)

// Ties says which of two equally good nodes wins.
type Ties int

// The newest node is the lucky choice during an upgrade: a pod there is not evicted again.
const (
	ToNewest Ties = iota
	ToOldest
)

// Scheduler places pods in one State.
type Scheduler struct {
	state *engine.State
	index *nodeIndex
	ties  Ties
	// cursor moves the start of a search through a large cluster, as nextStartNodeIndex does.
	cursor int
}

// New returns the scheduler that fills a State.
func New(state *engine.State) *Scheduler {
	return &Scheduler{state: state, index: &nodeIndex{state: state, builtAt: -1}}
}

// ForRun returns a copy for one run, so that each run starts its search where the others did.
func (s *Scheduler) ForRun(ties Ties) *Scheduler {
	own := *s
	own.ties = ties
	return &own
}

// Choose picks a node, or nil if none fits. It models schedulePod, with one score:
// the nodes with the fewest pods of the workload win.
func (s *Scheduler) Choose(pod *engine.Pod) *engine.Node {
	if pod.TargetNode != nil {
		if Fits(pod, pod.TargetNode) {
			return pod.TargetNode
		}
		return nil
	}
	if node, pinned := namedNode(s.state, pod); pinned {
		if node != nil && kubeletRefusal(pod, node) == fits {
			return node
		}
		return nil
	}
	if s.index.rulesOut(pod) {
		return nil
	}
	best := s.search(pod, sampleSize)
	if best != nil || len(s.state.Nodes) <= sampleSize {
		return best
	}
	best = s.search(pod, len(s.state.Nodes))
	if best == nil {
		s.index.noteRoomFor(pod)
	}
	return best
}

// search looks at no more than so many nodes of each tier.
func (s *Scheduler) search(pod *engine.Pod, most int) *engine.Node {
	var best *engine.Node
	for _, tier := range s.tiers(pod) {
		feasible := 0
		ideal := 0
		for i := range min(len(tier.nodes), most) {
			if tier.rotates {
				s.cursor++
				i = s.cursor % len(tier.nodes)
			}
			node := tier.nodes[i]
			if !Fits(pod, node) {
				continue
			}
			if best == nil || s.prefers(pod, node, best) {
				best = node
			}
			feasible++
			if pod.Workload.PodsOn(node) == 0 {
				ideal++
			}
			if tier.sampled && (feasible >= sampleSize || ideal >= enoughIdeal) {
				break
			}
		}
		if ideal > 0 {
			break
		}
	}
	return best
}

// tier is a part of the nodes to search.
type tier struct {
	nodes   []*engine.Node
	sampled bool
	// rotates has the search enter at a moving start, to even the load.
	rotates bool
}

// tiers orders a large cluster's nodes by who wins ties, so that the search can stop at the first that has an ideal one.
func (s *Scheduler) tiers(pod *engine.Pod) [3]tier {
	schedulable := s.index.schedulableNodes()
	if pod.Template.App.Tolerates(cluster.CordonTaint) {
		large := len(s.state.Nodes) > sampleSize
		return [3]tier{{nodes: s.state.Nodes, sampled: large, rotates: large}}
	}
	if len(schedulable) <= sampleSize {
		return [3]tier{{nodes: schedulable}}
	}
	added := s.index.added
	lastBatch := min(s.index.newest, added)
	newest := tier{nodes: schedulable[:lastBatch], sampled: true, rotates: true}
	newer := tier{nodes: schedulable[lastBatch:added], sampled: true}
	original := tier{nodes: schedulable[added:], sampled: true, rotates: true}
	if s.ties == ToOldest {
		return [3]tier{original, newest, newer}
	}
	return [3]tier{newest, newer, original}
}

func (s *Scheduler) prefers(pod *engine.Pod, node, other *engine.Node) bool {
	bySpread := cmp.Compare(pod.Workload.PodsOn(node), pod.Workload.PodsOn(other))
	byAge := cmp.Compare(other.Generation, node.Generation)
	if s.ties == ToOldest {
		byAge = -byAge
	}
	byLoad := cmp.Compare(len(node.Pods), len(other.Pods))
	return cmp.Or(bySpread, byAge, byLoad, engine.ByName(node, other)) < 0
}
