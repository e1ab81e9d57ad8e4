package engine

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

func (k *topologyKey) addNode(node *Node) {
	domain, _ := k.domainOf(node)
	k.nodes[domain] = withSlot(k.nodes[domain], node.Slot)
}

func (k *topologyKey) deleteNode(node *Node) {
	domain, _ := k.domainOf(node)
	k.nodes[domain] = withoutSlot(k.nodes[domain], node.Slot)
	if len(k.nodes[domain]) == 0 {
		delete(k.nodes, domain)
	}
}

// NodesOfHost lists the nodes whose hostname label has this value.
func (s *State) NodesOfHost(hostname string) []Slot {
	key := s.topologyKey(manifest.HostnameLabel)
	return slices.Clone(key.nodes[key.domains[hostname]])
}

// SharesHostname reports whether another node has the same hostname label, which nothing forbids.
func (s *State) SharesHostname(node *Node) bool {
	key := s.topologyKey(manifest.HostnameLabel)
	domain, labelled := key.domainOf(node)
	return labelled && len(key.nodes[domain]) > 1
}

// NodesWithPods lists the nodes of the domains where the term has pods, and those that lack its label, in no fixed order.
// It gives up if there are more than so many nodes or domains.
func (t *Term) NodesWithPods(most int) (nodes []Slot, areFew bool) {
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
func (t *Term) NodesWithoutPods(most int) (nodes []Slot, areFew bool) {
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
