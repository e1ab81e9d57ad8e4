package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// In a cluster of more than sampleSize nodes only a sample is searched, as in kube-scheduler, unless
// none of it fits. The search ends at enoughIdeal nodes that hold no pod of the workload.
const (
	sampleSize  = 100
	enoughIdeal = 4
)

// choose picks a node, or nil if none fits. Of those that fit, the ones with the fewest pods of the
// workload win. Kubernetes settles the ties at random; here they go to the newest node, or if
// unlucky to the oldest, and then to the emptiest.
func (w *world) choose(p *pod, unlucky bool) *node {
	f := newFitting(p)
	if p.home != nil {
		if f.misfit(p.home).phrase != "" {
			return nil
		}
		return p.home
	}
	if w.knownNotToFit(f) {
		return nil
	}
	best := w.search(f, unlucky, sampleSize)
	if best == nil && len(w.nodes) > sampleSize {
		if best = w.search(f, unlucky, len(w.nodes)); best == nil {
			w.noteRoom(p.shape)
		}
	}
	return best
}

// knownNotToFit spares a large, full cluster a whole search for each of its Pending pods.
func (w *world) knownNotToFit(f fitting) bool {
	if !w.fresh || len(w.roomy) == 0 || f.pod.shape.app.Tolerates(cluster.CordonTaint) {
		return false
	}
	nodes, known := w.roomy[f.pod.shape.size()]
	return known && !slices.ContainsFunc(nodes, func(n *node) bool { return f.misfit(n).phrase == "" })
}

func (w *world) noteRoom(s *shape) {
	open := w.openNodes()
	if _, known := w.roomy[s.size()]; known {
		return
	}
	if w.roomy == nil {
		w.roomy = map[string][]*node{}
	}
	w.roomy[s.size()] = slices.DeleteFunc(slices.Clone(open), func(n *node) bool { return n.lacks(s).phrase != "" })
}

// size is the same for pods that request the same.
func (s *shape) size() string { return fmt.Sprint(s.requests) }

// search looks at no more than so many nodes of each tier.
func (w *world) search(f fitting, unlucky bool, most int) (best *node) {
	g := f.pod.group
	for _, tier := range w.tiers(f.pod, unlucky) {
		fit, ideal := 0, 0
		for i := range min(len(tier.nodes), most) {
			if tier.rotates {
				w.cursor++
				i = w.cursor % len(tier.nodes)
			}
			n := tier.nodes[i]
			if f.misfit(n).phrase != "" {
				continue
			}
			if best == nil || prefer(g, n, best, unlucky) {
				best = n
			}
			if fit++; g.perNode[n] == 0 {
				ideal++
			}
			if tier.sampled && (fit >= sampleSize || ideal >= enoughIdeal) {
				break
			}
		}
		if ideal > 0 {
			break
		}
	}
	return best
}

// tier is a part of the nodes to search. One that rotates is entered at a moving start, to even the load.
type tier struct {
	nodes            []*node
	sampled, rotates bool
}

// tiers orders a large cluster's nodes by who wins ties, so that the search can stop at the first that has an ideal one.
func (w *world) tiers(p *pod, unlucky bool) [3]tier {
	open := w.openNodes()
	if p.shape.app.Tolerates(cluster.CordonTaint) {
		large := len(w.nodes) > sampleSize
		return [3]tier{{w.nodes, large, large}}
	}
	if len(open) <= sampleSize {
		return [3]tier{{nodes: open}}
	}
	newest := min(w.newest, w.added)
	tiers := [3]tier{{open[:newest], true, true}, {open[newest:w.added], true, false}, {open[w.added:], true, true}}
	if unlucky {
		tiers[0], tiers[1], tiers[2] = tiers[2], tiers[0], tiers[1]
	}
	return tiers
}

func prefer(g *group, n, over *node, unlucky bool) bool {
	newer := cmp.Compare(over.generation, n.generation)
	if unlucky {
		newer = -newer
	}
	return cmp.Or(cmp.Compare(g.perNode[n], g.perNode[over]), newer, cmp.Compare(len(n.pods), len(over.pods)),
		cmp.Compare(n.Name, over.Name)) < 0
}
