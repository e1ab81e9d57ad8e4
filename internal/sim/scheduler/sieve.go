package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/bitset"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/numbered"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// A sieve remembers the nodes that refuse some pods, and will until a pod leaves them. It spares a large, full
// cluster a look at every node for every pod, and changes no choice.
type sieve struct {
	// refusing holds the nodes' slots.
	refusing bitset.Set
	seen     int
	// least is that of each spread constraint, which must not rise if its refusals are to hold.
	least []int
}

// sieves has one for each size of pod, and one for each template that is kept off nodes by other pods.
type sieves struct {
	bySize     []*sieve
	byTemplate map[templateKey]*sieve
}

// templateKey has the least count of the template's first spread over nodes. That goes up and down all through a rollout,
// and what was refused at one count is refused when that comes back.
type templateKey struct {
	template *engine.PodTemplate
	least    int
}

// sieveFor is up to date for a pod.
func (all *sieves) sieveFor(state *engine.State, template *engine.PodTemplate) *sieve {
	var s *sieve
	if template.HasRulesByNode {
		s = all.ofTemplate(state, template)
	} else {
		s = all.ofSize(state, int(template.Size))
	}
	s.catchUp(state, template)
	return s
}

func (all *sieves) ofTemplate(state *engine.State, template *engine.PodTemplate) *sieve {
	const mostTemplates = 4096 // each run makes its own
	if all.byTemplate == nil || len(all.byTemplate) == mostTemplates {
		all.byTemplate = map[templateKey]*sieve{}
	}
	key := templateKey{template: template}
	if i := slices.IndexFunc(template.Spread, func(spread *engine.Spread) bool { return spread.Term.IsByNode() }); i >= 0 {
		key.least = template.Spread[i].Least()
	}
	if all.byTemplate[key] == nil {
		all.byTemplate[key] = &sieve{seen: state.Freed.End(), least: make([]int, len(template.Spread))}
	}
	return all.byTemplate[key]
}

func (all *sieves) ofSize(state *engine.State, size int) *sieve {
	known := numbered.At(&all.bySize, size)
	if *known == nil {
		*known = &sieve{seen: state.Freed.End()}
	}
	return *known
}

func (s *sieve) catchUp(state *engine.State, template *engine.PodTemplate) {
	freed, holds := state.Freed.Since(s.seen)
	s.seen = state.Freed.End()
	for i, before := range s.least {
		if spread := template.Spread[i]; spread.Term.IsByNode() {
			s.least[i] = spread.Least()
			holds = holds && s.least[i] <= before
		}
	}
	if !holds || len(freed) > state.Nodes.Len() {
		s.refusing.Clear()
		return
	}
	for _, slot := range freed {
		s.refusing.Remove(int(slot))
	}
}

// note remembers a refusal if it lasts, and holds for all the pods of the sieve. It may be called on nil.
func (s *sieve) note(state *engine.State, pod *engine.Pod, node *engine.Node, found Refusal) {
	if s == nil {
		return
	}
	var lasts bool
	switch found.Cause {
	case tooManyPods, insufficient:
		lasts = roomBeside(pod, node, nil) != fits // the room of a nominated pod is free again without notice
	case portTaken:
		lasts = true
	case ownAntiAffinity, tooSkewed:
		lasts = found.Detail == manifest.HostnameLabel && !state.SharesHostname(node)
	}
	if lasts {
		s.refusing.Add(int(node.Slot))
	}
}

// skipped counts the leading nodes that are known to refuse, in a list that is newest first. It may be called on nil.
func (s *sieve) skipped(nodes []engine.Slot) int {
	if s == nil {
		return 0
	}
	open := engine.Slot(s.refusing.AbsentAtOrBelow(int(nodes[0])))
	if open == nodes[0] {
		return 0
	}
	if open < nodes[len(nodes)-1] {
		return len(nodes)
	}
	count, isListed := slices.BinarySearchFunc(nodes, open, newestFirst)
	if !isListed { // that node is cordoned or gone
		s.refusing.Add(int(open))
	}
	return count
}
