// Package scheduler picks a node for a pod, as kube-scheduler does, and says why there is none.
//
// What must stay true:
//   - Filters run in kube-scheduler's order, so that a refusal is the one that its event would name.
//   - It leaves the cluster as it finds it. Binding a pod and deleting victims are the engine's job.
//   - What it remembers to spare a search changes no choice.
//   - Where Kubernetes settles a tie at random, it settles it the same way every time.
package scheduler

import (
	"cmp"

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

	fitsNowhere     failures
	preemptsNowhere failures
}

// New returns the scheduler that fills a State.
func New(state *engine.State) *Scheduler {
	return &Scheduler{state: state, index: newNodeIndex(state)}
}

// ForRun returns a copy for one run, so that each run starts its search where the others did.
func (s *Scheduler) ForRun(ties Ties) *Scheduler {
	own := *s
	own.ties = ties
	own.fitsNowhere = nil
	own.preemptsNowhere = nil
	return &own
}

// Choose picks a node, or nil if none fits. It models schedulePod, with one score:
// the nodes with the fewest pods of the workload win.
func (s *Scheduler) Choose(pod *engine.Pod) *engine.Node {
	if pod.TargetNode() != nil {
		if Fits(pod, pod.TargetNode()) {
			return pod.TargetNode()
		}
		return nil
	}
	if node, pinned := namedNode(s.state, pod); pinned {
		if node != nil && kubeletRefusal(pod, node) == fits {
			return node
		}
		return nil
	}
	if s.fitsNowhere.stillHolds(s.state, pod, Fits) {
		s.SkipSearches(pod, 1)
		return nil
	}
	best := s.searchAll(pod, s.state.Nodes.Len() > sampleSize && !pod.Template.ToleratesCordon)
	if best == nil {
		s.fitsNowhere.note(s.state, pod)
	}
	return best
}

// searchAll searches a sample, and then all the nodes. The index changes no choice.
func (s *Scheduler) searchAll(pod *engine.Pod, byIndex bool) *engine.Node {
	var known ruledOut
	if byIndex {
		known = ruledOut{sieve: s.index.sieves.sieveFor(s.state, pod.Template), shortlist: s.index.shortlistFor(pod)}
	}
	if best := s.search(pod, sampleSize, known); best != nil || s.state.Nodes.Len() <= sampleSize {
		return best
	}
	if byIndex && known.shortlist == nil {
		s.index.keepSuited(pod.Template)
		known.shortlist = s.index.shortlistFor(pod)
	}
	return s.search(pod, s.state.Nodes.Len(), known)
}

// SkipSearches implements engine.Scheduler. It moves the cursor as far as searches that find nothing would.
func (s *Scheduler) SkipSearches(like *engine.Pod, times int) {
	for _, tier := range s.tiers(like) {
		if tier.rotates {
			s.cursor += times * (min(sampleSize, len(tier.nodes)) + len(tier.nodes))
		}
	}
}

// ruledOut is what a search knows without asking a node. Either part may be nil.
type ruledOut struct {
	sieve     *sieve
	shortlist *shortlist
}

func (r ruledOut) skipped(nodes []engine.Slot) int {
	if count := r.shortlist.skipped(nodes); count > 0 {
		return count
	}
	return r.sieve.skipped(nodes)
}

// choice is the best node of a search so far.
type choice struct {
	node *engine.Node
	// siblings counts the pods of the workload there.
	siblings int
}

// search looks at no more than so many nodes of each tier.
func (s *Scheduler) search(pod *engine.Pod, most int, known ruledOut) *engine.Node {
	var best choice
	for _, tier := range s.tiers(pod) {
		if hasIdeal := s.searchTier(pod, tier, most, known, &best); hasIdeal {
			break
		}
	}
	return best.node
}

func (s *Scheduler) searchTier(pod *engine.Pod, tier tier, most int, known ruledOut, best *choice) (hasIdeal bool) {
	most = min(most, len(tier.nodes))
	start := 0
	if tier.rotates {
		start = s.cursor + 1
	}
	passed := 0
	feasible := 0
	ideal := 0
	for passed < most && (!tier.sampled || feasible < sampleSize && ideal < enoughIdeal) {
		ahead := tier.nodes[(start+passed)%len(tier.nodes):]
		if skipped := known.skipped(ahead); skipped > 0 {
			passed += skipped
			continue
		}
		passed++
		node := s.state.Nodes.At(ahead[0])
		if found := refusal(pod, node); found.Cause != nil {
			known.sieve.note(s.state, pod, node, found)
			continue
		}
		own := choice{node: node, siblings: pod.Workload.PodsOn(node)}
		if best.node == nil || s.prefers(own, *best) {
			*best = own
		}
		feasible++
		if own.siblings == 0 {
			ideal++
		}
	}
	if tier.rotates {
		s.cursor += min(passed, most)
	}
	return ideal > 0
}

// tier is a part of the nodes to search.
type tier struct {
	nodes   []engine.Slot
	sampled bool
	// rotates has the search enter at a moving start, to even the load.
	rotates bool
}

// tiers orders a large cluster's nodes by who wins ties, so that the search can stop at the first that has an ideal one.
func (s *Scheduler) tiers(pod *engine.Pod) [3]tier {
	schedulable := s.index.schedulable.now(s.state)
	if pod.Template.ToleratesCordon {
		large := s.state.Nodes.Len() > sampleSize
		return [3]tier{{nodes: s.state.Nodes.Slots(), sampled: large, rotates: large}}
	}
	if len(schedulable) <= sampleSize {
		return [3]tier{{nodes: schedulable}}
	}
	added, lastBatch := s.index.generations()
	newest := tier{nodes: schedulable[:lastBatch], sampled: true, rotates: true}
	newer := tier{nodes: schedulable[lastBatch:added], sampled: true}
	original := tier{nodes: schedulable[added:], sampled: true, rotates: true}
	if s.ties == ToOldest {
		return [3]tier{original, newest, newer}
	}
	return [3]tier{newest, newer, original}
}

func (s *Scheduler) prefers(own, other choice) bool {
	byAge := cmp.Compare(other.node.Generation, own.node.Generation)
	if s.ties == ToOldest {
		byAge = -byAge
	}
	if order := cmp.Or(cmp.Compare(own.siblings, other.siblings), byAge, cmp.Compare(len(own.node.Pods), len(other.node.Pods))); order != 0 {
		return order < 0
	}
	return engine.ByName(own.node, other.node) < 0
}
