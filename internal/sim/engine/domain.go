package engine

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Domain numbers one value of a node label, such as a zone, so that counting pods compares no strings.
type Domain int32

const (
	notLookedUp Domain = 0
	unlabelled  Domain = -1
)

// topologyKey is a node label that some term goes by.
type topologyKey struct {
	name    string
	index   int
	domains map[string]Domain
	// nodes has those of each domain that has any, and the unlabelled.
	nodes map[Domain][]Slot
}

func (s *State) topologyKey(name string) *topologyKey {
	t := &s.topology
	if known := t.keys[name]; known != nil {
		return known
	}
	if t.keys == nil {
		t.keys = map[string]*topologyKey{}
	}
	key := &topologyKey{name: name, index: len(t.keys), domains: map[string]Domain{}, nodes: map[Domain][]Slot{}}
	t.keys[name] = key
	for node := range s.Nodes.All() {
		key.addNode(node)
	}
	return key
}

func (k *topologyKey) addNode(node *Node) {
	domain, _ := k.domainOf(node)
	k.nodes[domain] = append(k.nodes[domain], node.Slot)
}

func (k *topologyKey) deleteNode(node *Node) {
	domain, _ := k.domainOf(node)
	k.nodes[domain] = Without(k.nodes[domain], node.Slot)
	if len(k.nodes[domain]) == 0 {
		delete(k.nodes, domain)
	}
}

// NodesOfHost lists those that have a hostname label, which nothing keeps two from sharing.
func (s *State) NodesOfHost(hostname string) []Slot {
	key := s.topologyKey(manifest.HostnameLabel)
	return slices.Clone(key.nodes[key.domains[hostname]])
}

// NodesWithPods lists those of the domains where the term has pods, and those that lack its label, in no fixed order.
// It gives up if there are more than so many nodes or domains.
func (t *Term) NodesWithPods(most int) (nodes []Slot, isWhole bool) {
	if t.Placed.Len() > most || len(t.key.nodes[unlabelled]) > most {
		return nil, false
	}
	nodes = slices.Clone(t.key.nodes[unlabelled])
	for domain := range t.Placed.all() {
		if len(nodes)+len(t.key.nodes[domain]) > most {
			return nil, false
		}
		nodes = append(nodes, t.key.nodes[domain]...)
	}
	return nodes, true
}

// NodesWithoutPods is NodesWithPods for the other domains.
func (t *Term) NodesWithoutPods(most int) (nodes []Slot, isWhole bool) {
	if len(t.key.nodes) > most {
		return nil, false
	}
	for domain, members := range t.key.nodes {
		switch {
		case t.Placed.Of(domain) > 0:
		case len(nodes)+len(members) > most:
			return nil, false
		default:
			nodes = append(nodes, members...)
		}
	}
	return nodes, true
}

// DomainOf reports false for a node that lacks the term's label.
func (t *Term) DomainOf(node *Node) (Domain, bool) { return t.key.domainOf(node) }

func (k *topologyKey) domainOf(node *Node) (Domain, bool) {
	if k.index >= len(node.domains) {
		domain := k.lookUp(node)
		return domain, domain != unlabelled
	}
	known := &node.domains[k.index]
	if *known == notLookedUp {
		*known = k.lookUp(node)
	}
	return *known, *known != unlabelled
}

func (k *topologyKey) lookUp(node *Node) Domain {
	value, labelled := node.Labels[k.name]
	if !labelled {
		return unlabelled
	}
	if k.domains[value] == notLookedUp {
		k.domains[value] = Domain(len(k.domains) + 1)
	}
	return k.domains[value]
}

// IsByNode reports whether each node is a domain of its own.
func (t *Term) IsByNode() bool { return t.key.name == manifest.HostnameLabel }
