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
	templates    []*PodTemplate
}

// Term counts, for each value of a node label, the pods that a selector picks.
type Term struct {
	Selector    manifest.Selector
	TopologyKey string
	// Placed includes terminating pods, which affinity counts. Active leaves them out, as spread does.
	Placed map[string]int
	Active map[string]int
	// Repelling counts the pods that have this term as their anti-affinity.
	Repelling map[string]int

	// namespaces is nil for all of them.
	namespaces []string
	// changes grows whenever Active does or shrinks.
	changes int
}

// DeclareTerms makes a pod spec's terms known. One that is known before the templates are is matched
// to them through an index, where a later one has to look at them all.
func (s *State) DeclareTerms(namespace string, spec *manifest.Template, labels map[string]string) {
	s.resolveTerms(&PodTemplate{Namespace: namespace, Labels: labels}, spec)
}

func (s *State) resolveTerms(t *PodTemplate, spec *manifest.Template) {
	for _, written := range spec.Affinity {
		t.Affinity = append(t.Affinity, s.term(t, written))
	}
	for _, written := range spec.AntiAffinity {
		t.AntiAffinity = append(t.AntiAffinity, s.term(t, written))
	}
	for _, written := range spec.Spread {
		t.Spread = append(t.Spread, &Spread{Term: s.term(t, written.PodTerm), domains: s.domainsOf(written, &spec.Placement)})
	}
}

// addToTopology joins a new template to its own terms and to those that select it.
func (s *State) addToTopology(t *PodTemplate) {
	s.resolveTerms(t, t.App.Template)
	for _, term := range s.topology.termByLabels.Matching(t.Namespace, t.Labels) {
		if term.covers(t.Namespace) {
			t.MatchedBy = append(t.MatchedBy, term)
		}
	}
	before := len(s.topology.templates)
	s.topology.templates = append(s.topology.templates, t)
	s.onRollback(func() { s.topology.templates = s.topology.templates[:before] })
}

// term finds the counts for a term as a template has written it, or starts them.
func (s *State) term(owner *PodTemplate, written manifest.PodTerm) *Term {
	selector := written.Selector.Narrowed(written.MatchKeys, owner.Labels, true).Narrowed(written.MismatchKeys, owner.Labels, false)
	namespaces := written.Namespaces
	switch {
	case !written.NamespaceSelector.SelectsNone():
		namespaces = nil // Namespace objects are not read, so any selector is taken to pick all
	case len(namespaces) == 0:
		namespaces = []string{owner.Namespace}
	}
	id := fmt.Sprint(written.TopologyKey.Value, namespaces, selector.String())
	if known := s.topology.termByID[id]; known != nil {
		return known
	}
	term := &Term{
		Selector:    selector,
		TopologyKey: written.TopologyKey.Value,
		Placed:      map[string]int{},
		Active:      map[string]int{},
		Repelling:   map[string]int{},
		namespaces:  namespaces,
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
	matching := map[*PodTemplate]bool{}
	for _, template := range s.topology.templates {
		if term.covers(template.Namespace) && term.Selector.Matches(template.Labels) {
			template.MatchedBy = append(template.MatchedBy, term)
			matching[template] = true
		}
	}
	if len(matching) == 0 {
		return
	}
	for _, node := range s.Nodes {
		for _, pod := range node.Pods {
			if matching[pod.Template] {
				term.count(node, pod.Active(), +1)
			}
		}
	}
}

func (t *Term) covers(namespace string) bool {
	return t.namespaces == nil || slices.ContainsFunc(t.namespaces, func(own string) bool { return cluster.SameNamespace(own, namespace) })
}

func (t *Term) count(node *Node, active bool, sign int) {
	domain, labelled := node.Labels[t.TopologyKey]
	if !labelled {
		return
	}
	addTo(t.Placed, domain, sign)
	if active {
		addTo(t.Active, domain, sign)
		t.changes++
	}
}

func (t *PodTemplate) countInTopology(node *Node, active bool, sign int) {
	for _, term := range t.MatchedBy {
		term.count(node, active, sign)
	}
	for _, term := range t.AntiAffinity {
		if domain, labelled := node.Labels[term.TopologyKey]; labelled {
			addTo(term.Repelling, domain, sign)
		}
	}
}
