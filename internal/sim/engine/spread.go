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
	Pods    Counts[Domain]
	domains *domains

	// domainsWith counts the domains by their number of pods. It is nil until there are too many to look at each.
	domainsWith *Counts[int]
	// least is the last answer of Least, which holds while the changes add up to leastAt.
	least   int
	leastAt int
	changes int
}

// domains counts the nodes in each domain that a spread constraint balances over.
type domains struct {
	written   manifest.Spread
	placement *manifest.Placement
	key       *topologyKey
	nodes     Counts[Domain]
	changes   int
	// hasEveryNode is set if the policies leave none out.
	hasEveryNode bool
}

// spread finds the counts for a constraint as a template has written it, or starts them.
func (s *State) spread(term *Term, written manifest.Spread, placement *manifest.Placement) *Spread {
	over := s.domainsOf(written, placement)
	if i := slices.IndexFunc(term.spreads, func(known *Spread) bool { return known.domains == over }); i >= 0 {
		return term.spreads[i]
	}
	spread := term.addSpread()
	*spread = Spread{Term: term, domains: over, changes: 1}
	if term.Placed.Len() == 0 {
		return spread
	}
	for node := range s.Nodes.All() {
		for _, pod := range node.Pods {
			if pod.Active() && slices.Contains(pod.Template.MatchedBy, term) {
				spread.count(node, +1)
			}
		}
	}
	return spread
}

func (t *Term) addSpread() *Spread {
	if t.spreads == nil {
		t.spreads = append(t.oneSpread[:0], &t.first)
	} else {
		t.spreads = append(t.spreads, new(Spread))
	}
	return t.spreads[len(t.spreads)-1]
}

func (s *Spread) count(node *Node, sign int) {
	domain, labelled := s.domains.key.domainOf(node)
	if labelled && s.domains.includes(node) {
		pods := s.Pods.add(domain, sign)
		if s.domainsWith != nil {
			s.domainsWith.add(pods-sign, -1)
			s.domainsWith.add(pods, +1)
		}
		s.changes++
	}
}

// MaxSkew is the constraint's.
func (s *Spread) MaxSkew() int { return s.domains.written.MaxSkew }

// Least is the fewest matching pods in any domain, which is what skew is measured from.
func (s *Spread) Least() int {
	if changes := s.changes + s.domains.changes; s.leastAt != changes {
		s.least = s.findLeast()
		s.leastAt = changes
	}
	return s.least
}

func (s *Spread) findLeast() int {
	nodes := &s.domains.nodes
	if nodes.Len() < s.domains.written.MinDomains || s.Pods.Len() < nodes.Len() {
		return 0
	}
	const fewDomains = 16
	least := math.MaxInt32
	if nodes.Len() <= fewDomains {
		for domain := range nodes.all() {
			least = min(least, s.Pods.Of(domain))
		}
		return least
	}
	if s.domainsWith == nil {
		s.domainsWith = &Counts[int]{}
		for _, pods := range s.Pods.all() {
			s.domainsWith.add(pods, +1)
		}
	}
	for pods := range s.domainsWith.all() {
		if pods > 0 {
			least = min(least, pods)
		}
	}
	return least
}

func (s *State) domainsOf(written manifest.Spread, placement *manifest.Placement) *domains {
	id := fmt.Sprint(written.TopologyKey.Value, written.MaxSkew, written.MinDomains, written.HonourAffinity, written.HonourTaints,
		placement.NodeRules())
	if known := s.topology.domainsByID[id]; known != nil {
		return known
	}
	d := &domains{written: written, placement: placement, key: s.topologyKey(written.TopologyKey.Value)}
	d.hasEveryNode = !written.HonourTaints && placement.NodeSelector.SelectsNone() && !placement.NodeAffinity.Written
	for node := range s.Nodes.All() {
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
	domain, labelled := d.key.domainOf(node)
	if labelled && d.includes(node) {
		d.nodes.add(domain, sign)
		d.changes++
	}
}

// includes applies nodeAffinityPolicy and nodeTaintsPolicy.
func (d *domains) includes(node *Node) bool {
	if d.hasEveryNode {
		return true
	}
	if d.written.HonourAffinity && !node.Assumed && !d.placement.SelectsLabels(node.Name, node.Labels) {
		return false
	}
	if !d.written.HonourTaints {
		return true
	}
	return node.UntoleratedTaint(d.placement) == nil && (!node.Unschedulable || d.placement.Tolerates(cluster.CordonTaint))
}
