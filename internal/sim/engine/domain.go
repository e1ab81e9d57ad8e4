package engine

import "github.com/rollcast/rollcast/internal/manifest"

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
	// nodes lists the cluster's nodes by domain, the unlabelled ones too. No list is empty.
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
