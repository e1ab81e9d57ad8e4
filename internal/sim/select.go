package sim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/words"
)

// nodesMatching returns the nodes that a flag's selector picks, in name order. Nil picks all.
func nodesMatching(state *engine.State, flag string, selector *manifest.Selector) ([]*engine.Node, error) {
	nodes := slices.SortedFunc(state.Nodes.All(), engine.ByName)
	if selector == nil {
		return nodes, nil
	}
	nodes = slices.DeleteFunc(nodes, func(node *engine.Node) bool { return !selector.Matches(node.Labels) })
	if len(nodes) == 0 {
		return nil, fmt.Errorf("%s %s selects none of the %s; %s", flag, selector, words.Count(state.Nodes.Len(), "node"), labelHint(state, selector))
	}
	return nodes, nil
}

func labelHint(state *engine.State, selector *manifest.Selector) string {
	const mostListed = 10
	pairs := map[string]bool{}
	for node := range state.Nodes.All() {
		for key, value := range node.Labels {
			if key != manifest.HostnameLabel {
				pairs[key+"="+value] = true
			}
		}
	}
	known := slices.Sorted(maps.Keys(pairs))
	nearest, likely := words.Nearest(selector.String(), known)
	switch {
	case likely:
		return "did you mean " + nearest + "?"
	case len(known) > 0:
		return "their labels include " + words.List(known, mostListed)
	default:
		return "the nodes have no label but their hostname"
	}
}

func nodesNamed(state *engine.State, names []string) ([]*engine.Node, error) {
	var nodes []*engine.Node
	for _, name := range slices.Sorted(slices.Values(names)) {
		node := state.NodeNamed(name)
		if node == nil {
			return nil, NoSuchNode(name, nodeNames(state))
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

func nodeNames(state *engine.State) []string {
	var names []string
	for node := range state.Nodes.All() {
		names = append(names, node.Name)
	}
	slices.Sort(names)
	return names
}

// NoSuchNode is the error for a name that is not among the known ones.
func NoSuchNode(name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no node %q: the input has none", name)
	}
	nearest, _ := words.Nearest(name, known)
	return fmt.Errorf("there is no node %q among the %d of the input; did you mean %s?", name, len(known), nearest)
}
