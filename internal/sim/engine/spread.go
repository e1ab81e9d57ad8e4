package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Spread is a topology spread constraint with its running counts.
type Spread struct {
	Term *Term
	// Pods counts, for each domain, the term's active pods on the nodes that the constraint includes.
	Pods    map[string]int
	domains *domains

	// domainsWith counts the domains by their number of pods. It is nil until there are too many to look at each.
	domainsWith map[int]int
	// least is the last answer of Least, which holds while the changes add up to leastAt.
	least   int
	leastAt int
	changes int
}

// domains counts the nodes in each domain that a spread constraint balances over.
type domains struct {
	written   manifest.Spread
	placement *manifest.Placement
	nodes     map[string]int
	changes   int
}

// spread finds the counts for a constraint as a template has written it, or starts them.
func (s *State) spread(term *Term, written manifest.Spread, placement *manifest.Placement) *Spread {
	over := s.domainsOf(written, placement)
	if i := slices.IndexFunc(term.spreads, func(known *Spread) bool { return known.domains == over }); i >= 0 {
		return term.spreads[i]
	}
	spread := &Spread{Term: term, Pods: map[string]int{}, domains: over, changes: 1}
	term.spreads = append(term.spreads, spread)
	if len(term.Placed) == 0 {
		return spread
	}
	for _, node := range s.Nodes {
		for _, pod := range node.Pods {
			if pod.Active() && slices.Contains(pod.Template.MatchedBy, term) {
				spread.count(node, +1)
			}
		}
	}
	return spread
}

func (s *Spread) count(node *Node, sign int) {
	domain, labelled := node.Labels[s.Term.TopologyKey]
	if labelled && s.domains.includes(node) {
		if s.domainsWith != nil {
			addTo(s.domainsWith, s.Pods[domain], -1)
			addTo(s.domainsWith, s.Pods[domain]+sign, +1)
		}
		addTo(s.Pods, domain, sign)
		s.changes++
	}
}

// Least is the fewest matching pods in any domain, which is what skew is measured from.
func (s *Spread) Least() int {
	if changes := s.changes + s.domains.changes; s.leastAt != changes {
		s.least = s.findLeast()
		s.leastAt = changes
	}
	return s.least
}

func (s *Spread) findLeast() int {
	nodes := s.domains.nodes
	if len(nodes) < s.domains.written.MinDomains || len(s.Pods) < len(nodes) {
		return 0
	}
	const fewDomains = 16
	least := math.MaxInt32
	if len(nodes) <= fewDomains {
		for domain := range nodes {
			least = min(least, s.Pods[domain])
		}
		return least
	}
	if s.domainsWith == nil {
		s.domainsWith = map[int]int{}
		for _, pods := range s.Pods {
			s.domainsWith[pods]++
		}
	}
	for pods := range s.domainsWith {
		if pods > 0 {
			least = min(least, pods)
		}
	}
	return least
}

func (s *State) domainsOf(written manifest.Spread, placement *manifest.Placement) *domains {
	id := fmt.Sprint(written.TopologyKey.Value, written.MaxSkew, written.MinDomains, written.HonourAffinity, written.HonourTaints,
		placement.NodeSelector.String(), placement.Tolerations)
	for _, term := range placement.NodeAffinity.Value {
		id += fmt.Sprint(term.Labels.String(), term.Names, term.NotNames)
	}
	if known := s.topology.domainsByID[id]; known != nil {
		return known
	}
	d := &domains{written: written, placement: placement, nodes: map[string]int{}}
	for _, node := range s.Nodes {
		d.count(node, +1)
	}
	if s.topology.domainsByID == nil {
		s.topology.domainsByID = map[string]*domains{}
	}
	s.topology.domainsByID[id] = d
	s.topology.honoursTaints = s.topology.honoursTaints || written.HonourTaints
	return d
}

func (t *topology) countNode(node *Node, sign int) {
	for _, d := range t.domainsByID {
		d.count(node, sign)
	}
}

func (d *domains) count(node *Node, sign int) {
	domain, labelled := node.Labels[d.written.TopologyKey.Value]
	if labelled && d.includes(node) {
		addTo(d.nodes, domain, sign)
		d.changes++
	}
}

// includes applies nodeAffinityPolicy and nodeTaintsPolicy.
func (d *domains) includes(node *Node) bool {
	if d.written.HonourAffinity && !node.Assumed && !d.placement.SelectsLabels(node.Name, node.Labels) {
		return false
	}
	if !d.written.HonourTaints {
		return true
	}
	return node.UntoleratedTaint(d.placement) == nil && (!node.Unschedulable || d.placement.Tolerates(cluster.CordonTaint))
}
