package engine

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// topology keeps running counts for pod affinity, anti-affinity and spread, so that judging a node
// never means looking at pods. Terms and domains outlive a run: they are indexes, and stay true.
type topology struct {
	termByID     map[string]*Term
	termByLabels cluster.Selectors[*Term]
	domainsByID  map[string]*domains
	keys         map[string]*topologyKey
	// traits are those of every template. So many of the first are of the cluster at rest, and outlive a run.
	traits  []*Traits
	lasting int
	// honoursTaints is set if any of the domains does.
	honoursTaints bool
}

// Term counts, for each value of a node label, the pods that a selector picks.
type Term struct {
	key     *topologyKey
	spreads []*Spread
	// oneSpread holds the list while it is so short, and first is its first item.
	oneSpread [1]*Spread
	// Placed includes terminating pods, which affinity counts and spread does not.
	Placed Counts[Domain]
	// placedChanges and repellingChanges count the changes to Placed and Repelling, but for a trial of preemption.
	placedChanges, repellingChanges uint32
	first                           Spread
	// Repelling counts the pods that have this term as their anti-affinity.
	Repelling Counts[Domain]

	Selector    manifest.Selector
	TopologyKey string

	// namespaces is nil for all of them.
	namespaces []string
}

// DeclareTerms makes a pod spec's terms known. One that is known before the templates are is matched
// to them through an index, where a later one has to look at them all.
func (s *State) DeclareTerms(namespace string, spec *manifest.Template, labels map[string]string) {
	s.resolveTerms(&Traits{Namespace: namespace, Labels: labels}, spec)
}

func (s *State) resolveTerms(t *Traits, spec *manifest.Template) {
	// Each affinity term counts only the pods that match all of them, as podMatchesAllAffinityTerms does.
	for i, written := range spec.Affinity {
		picked := s.podsPickedBy(t, written)
		for _, other := range slices.Concat(spec.Affinity[:i], spec.Affinity[i+1:]) {
			picked = picked.and(s.podsPickedBy(t, other))
		}
		t.Affinity = append(t.Affinity, s.term(written.TopologyKey.Value, picked))
	}
	for _, written := range spec.AntiAffinity {
		t.AntiAffinity = append(t.AntiAffinity, s.term(written.TopologyKey.Value, s.podsPickedBy(t, written)))
	}
	for _, written := range spec.Spread {
		term := s.term(written.TopologyKey.Value, s.podsPickedBy(t, written.PodTerm))
		t.Spread = append(t.Spread, s.spread(term, written, &spec.Placement))
	}
}

// addToTopology joins new traits to the terms that select them.
func (s *State) addToTopology(t *Traits) {
	t.MatchedBy = t.oneTerm[:0]
	for _, term := range s.topology.termByLabels.Matching(t.Namespace, t.Labels) {
		if term.covers(t.Namespace) {
			t.MatchedBy = append(t.MatchedBy, term)
		}
	}
	s.topology.traits = append(s.topology.traits, t)
}

// dropTraitsOfRun keeps those that a template at rest has.
func (t *topology) dropTraitsOfRun() {
	kept := slices.DeleteFunc(t.traits[t.lasting:], func(traits *Traits) bool { return !traits.isAtRest })
	t.lasting += len(kept)
	t.traits = t.traits[:t.lasting]
}

// term finds the counts of some pods, or starts them.
func (s *State) term(topologyKey string, picked podSelection) *Term {
	id := fmt.Sprint(topologyKey, picked.namespaces == nil, picked.namespaces, picked.selector.String())
	if known := s.topology.termByID[id]; known != nil {
		return known
	}
	term := &Term{
		Selector:    picked.selector,
		TopologyKey: topologyKey,
		key:         s.topologyKey(topologyKey),
		namespaces:  picked.namespaces,
	}
	s.topology.addTerm(id, term)
	s.countPlacedPods(term)
	return term
}

func (t *topology) addTerm(id string, term *Term) {
	if t.termByID == nil {
		t.termByID = map[string]*Term{}
	}
	t.termByID[id] = term
	onlyNamespace := ""
	if len(term.namespaces) == 1 {
		onlyNamespace = term.namespaces[0]
	}
	t.termByLabels.Add(onlyNamespace, term.Selector, term)
}

// countPlacedPods counts the pods that were there before a term was first seen.
func (s *State) countPlacedPods(term *Term) {
	matching := map[*Traits]bool{}
	for _, traits := range s.topology.traits {
		if term.covers(traits.Namespace) && term.Selector.Matches(traits.Labels) {
			traits.MatchedBy = append(traits.MatchedBy, term)
			matching[traits] = true
		}
	}
	if len(matching) == 0 {
		return
	}
	for node := range s.Nodes.All() {
		for _, pod := range node.Pods {
			if matching[pod.Template.Traits] {
				term.count(node, pod.Active(), +1)
			}
		}
	}
}

func (t *Term) covers(namespace string) bool { return inNamespaces(t.namespaces, namespace) }

func (t *Term) count(node *Node, active bool, sign int) {
	domain, labelled := t.DomainOf(node)
	if !labelled {
		return
	}
	t.Placed.add(domain, sign)
	if !active {
		return
	}
	for _, spread := range t.spreads {
		spread.count(node, sign)
	}
}

func (t *Traits) countInTopology(node *Node, active bool, sign int) {
	for _, term := range t.MatchedBy {
		term.count(node, active, sign)
	}
	for _, term := range t.AntiAffinity {
		if domain, labelled := term.DomainOf(node); labelled {
			term.Repelling.add(domain, sign)
		}
	}
}

func (t *Traits) noteTopologyChange() {
	for _, term := range t.MatchedBy {
		term.placedChanges++
	}
	for _, term := range t.AntiAffinity {
		term.repellingChanges++
	}
}

// TopologyChanges is a version number of the counts that these pods' affinity, anti-affinity and spread are judged by.
func (t *Traits) TopologyChanges() (sum int) {
	for _, term := range t.Affinity {
		sum += int(term.placedChanges)
	}
	for _, term := range t.AntiAffinity {
		sum += int(term.placedChanges)
	}
	for _, term := range t.MatchedBy {
		sum += int(term.repellingChanges)
	}
	for _, spread := range t.Spread {
		sum += int(spread.Term.placedChanges) + spread.domains.changes
	}
	return sum
}
