package sim

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// topology keeps running counts for pod affinity, anti-affinity and spread, so that judging a node
// never means looking at pods.
type topology struct {
	terms     map[string]*term
	termIndex cluster.Selectors[*term]
	domains   map[string]*domainSet
	shapes    []*shape
}

// term counts, for each value of a node label, the pods that a selector picks.
type term struct {
	selector manifest.Selector
	key      string
	// namespaces is nil for all of them.
	namespaces []string
	// placed includes terminating pods, which affinity counts and spread does not.
	placed, active map[string]int
	// repelling counts the pods that have this term as their anti-affinity.
	repelling map[string]int
}

// domainSet counts the nodes in each domain that a spread constraint balances over.
type domainSet struct {
	spread    manifest.Spread
	placement *manifest.Placement
	nodes     map[string]int
}

type spread struct {
	*term
	*domainSet
}

// constraints are a template's conditions on other pods.
type constraints struct {
	affinity, antiAffinity []*term
	spreads                []spread
}

func (w *world) constraintsOf(namespace string, t *manifest.Template, labels map[string]string) constraints {
	var c constraints
	for _, written := range t.Affinity {
		c.affinity = append(c.affinity, w.term(namespace, written, labels))
	}
	for _, written := range t.AntiAffinity {
		c.antiAffinity = append(c.antiAffinity, w.term(namespace, written, labels))
	}
	for _, written := range t.Spread {
		c.spreads = append(c.spreads, spread{w.term(namespace, written.PodTerm, labels), w.domainSet(written, &t.Placement)})
	}
	return c
}

func (w *world) term(namespace string, written manifest.PodTerm, labels map[string]string) *term {
	t := &term{
		selector: written.Selector.Narrowed(written.MatchKeys, labels, true).Narrowed(written.MismatchKeys, labels, false),
		key:      written.TopologyKey.Value, namespaces: written.Namespaces,
	}
	switch {
	case !written.NamespaceSelector.SelectsNone():
		t.namespaces = nil // Namespace objects are not read, so any selector is taken to pick all
	case len(t.namespaces) == 0:
		t.namespaces = []string{namespace}
	}
	id := fmt.Sprint(t.key, t.namespaces, t.selector.String())
	if known := w.terms[id]; known != nil {
		return known
	}
	if w.terms == nil {
		w.terms = map[string]*term{}
	}
	t.placed, t.active, t.repelling = map[string]int{}, map[string]int{}, map[string]int{}
	w.terms[id] = t
	home := ""
	if len(t.namespaces) == 1 {
		home = t.namespaces[0]
	}
	w.termIndex.Add(home, t.selector, t)
	w.catchUp(t)
	return t
}

// catchUp counts the pods that were placed before a term was first seen.
func (w *world) catchUp(t *term) {
	matching := map[*shape]bool{}
	for _, s := range w.shapes {
		if t.covers(s.namespace) && t.selector.Matches(s.labels) {
			s.matchedBy, matching[s] = append(s.matchedBy, t), true
		}
	}
	if len(matching) == 0 {
		return
	}
	for _, n := range w.nodes {
		for _, p := range n.pods {
			if matching[p.shape] {
				t.count(n, p.active(), +1)
			}
		}
	}
}

func (t *term) covers(namespace string) bool {
	return t.namespaces == nil || slices.ContainsFunc(t.namespaces, func(own string) bool { return cluster.SameNamespace(own, namespace) })
}

func (t *term) count(n *node, active bool, by int) {
	if domain, has := n.Labels[t.key]; has {
		bump(t.placed, domain, by)
		if active {
			bump(t.active, domain, by)
		}
	}
}

// enrol joins a new shape to its own terms and to those that select it.
func (w *world) enrol(s *shape) {
	s.constraints = w.constraintsOf(s.namespace, s.app.Template, s.labels)
	for _, t := range w.termIndex.Matching(s.namespace, s.labels) {
		if t.covers(s.namespace) {
			s.matchedBy = append(s.matchedBy, t)
		}
	}
	w.shapes = append(w.shapes, s)
}

func (s *shape) occupy(n *node, active bool, sign int) {
	for _, t := range s.matchedBy {
		t.count(n, active, sign)
	}
	for _, t := range s.antiAffinity {
		if domain, has := n.Labels[t.key]; has {
			bump(t.repelling, domain, sign)
		}
	}
}

func (w *world) domainSet(written manifest.Spread, placement *manifest.Placement) *domainSet {
	id := fmt.Sprint(written.TopologyKey.Value, written.MaxSkew, written.MinDomains, written.HonourAffinity, written.HonourTaints,
		placement.NodeSelector.String(), placement.Tolerations)
	for _, t := range placement.NodeAffinity.Value {
		id += fmt.Sprint(t.Labels.String(), t.Names, t.NotNames)
	}
	if known := w.domains[id]; known != nil {
		return known
	}
	set := &domainSet{written, placement, map[string]int{}}
	for _, n := range w.nodes {
		set.add(n, +1)
	}
	if w.domains == nil {
		w.domains = map[string]*domainSet{}
	}
	w.domains[id] = set
	return set
}

func (t *topology) countDomains(n *node, sign int) {
	for _, set := range t.domains {
		set.add(n, sign)
	}
}

func (d *domainSet) add(n *node, sign int) {
	domain, has := n.Labels[d.spread.TopologyKey.Value]
	selected := n.assumed || !d.spread.HonourAffinity || d.placement.SelectsLabels(n.Name, n.Labels)
	tolerated := !d.spread.HonourTaints || n.untolerated(d.placement) == nil && (!n.cordoned || d.placement.Tolerates(cluster.CordonTaint))
	if has && selected && tolerated {
		bump(d.nodes, domain, sign)
	}
}

// least is the fewest matching pods in any domain, which is what skew is measured from.
func (s spread) least() int {
	if len(s.nodes) < s.spread.MinDomains || len(s.active) < len(s.nodes) {
		return 0
	}
	least := MaxPods
	for domain := range s.nodes {
		least = min(least, s.active[domain])
	}
	return least
}
