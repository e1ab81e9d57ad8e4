package engine

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// podSelection picks pods by their labels and namespace.
type podSelection struct {
	selector manifest.Selector
	// namespaces is nil for all of them.
	namespaces []string
}

func (s *State) podsPickedBy(owner *Traits, written manifest.PodTerm) podSelection {
	selector := written.Selector.Narrowed(written.MatchKeys, owner.Labels, true).Narrowed(written.MismatchKeys, owner.Labels, false)
	known := s.Cluster.Set.Namespaces
	switch {
	case written.NamespaceSelector.SelectsNone() && len(written.Namespaces) == 0:
		return podSelection{selector: selector, namespaces: []string{owner.Namespace}}
	case written.NamespaceSelector.SelectsNone():
		return podSelection{selector: selector, namespaces: written.Namespaces}
	case written.NamespaceSelector.SelectsAll() || len(known) == 0: // without Namespaces, any selector is taken to pick all
		return podSelection{selector: selector}
	}
	namespaces := append([]string{}, written.Namespaces...)
	for _, namespace := range known {
		if labels, _ := s.Cluster.NamespaceLabels(namespace.Name); written.NamespaceSelector.Matches(labels) {
			namespaces = append(namespaces, namespace.Name)
		}
	}
	return podSelection{selector: selector, namespaces: namespaces}
}

func (p podSelection) and(other podSelection) podSelection {
	p.selector = p.selector.And(other.selector)
	switch {
	case p.namespaces == nil:
		p.namespaces = other.namespaces
	case other.namespaces != nil:
		p.namespaces = slices.DeleteFunc(slices.Clone(p.namespaces), func(name string) bool { return !inNamespaces(other.namespaces, name) })
	}
	return p
}

func inNamespaces(namespaces []string, name string) bool {
	return namespaces == nil || slices.ContainsFunc(namespaces, func(own string) bool { return cluster.SameNamespace(own, name) })
}
