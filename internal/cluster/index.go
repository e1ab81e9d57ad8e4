package cluster

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/manifest"
)

// SameNamespace reports whether two objects can meet. One without a namespace meets any.
func SameNamespace(a, b string) bool { return a == b || a == "" || b == "" }

// index finds items by a key, among the namespaces that can meet the one asked for.
type index[T any] struct {
	byKey map[string]*bucket[T]
}

// bucket holds the items of one key.
type bucket[T any] struct {
	all []T
	// byNamespace is nil while they are all in one namespace, as they are for most keys.
	byNamespace map[string][]T
	namespace   string
}

func (x *index[T]) add(namespace, key string, item T) {
	b := x.byKey[key]
	if b == nil {
		if x.byKey == nil {
			x.byKey = map[string]*bucket[T]{}
		}
		b = &bucket[T]{namespace: namespace}
		x.byKey[key] = b
	}
	if b.byNamespace == nil && namespace != b.namespace {
		b.byNamespace = map[string][]T{b.namespace: slices.Clone(b.all)}
	}
	b.all = append(b.all, item)
	if b.byNamespace != nil {
		b.byNamespace[namespace] = append(b.byNamespace[namespace], item)
	}
}

func (x *index[T]) get(namespace, key string) []T {
	b := x.byKey[key]
	switch {
	case b == nil:
		return nil
	case namespace == "":
		return b.all
	case len(b.in("")) == 0:
		return b.in(namespace)
	default:
		return slices.Concat(b.in(namespace), b.in(""))
	}
}

// in lists the items of exactly one namespace. It may be called on nil.
func (b *bucket[T]) in(namespace string) []T {
	switch {
	case b == nil:
		return nil
	case b.byNamespace == nil && namespace == b.namespace:
		return b.all
	default:
		return b.byNamespace[namespace]
	}
}

// Selectors finds the items whose selector matches a set of labels, without trying each one.
type Selectors[T any] struct {
	index index[*selecting[T]]
	count int
}

type selecting[T any] struct {
	selector manifest.Selector
	item     T
	order    int
}

// Add files an item under the one of its required labels that has the fewest items so far.
func (s *Selectors[T]) Add(namespace string, selector manifest.Selector, item T) {
	s.addIn("", namespace, selector, item)
}

// addIn keeps the item from all but those who ask for a scope, unless that is empty.
func (s *Selectors[T]) addIn(scope, namespace string, selector manifest.Selector, item T) {
	if selector.SelectsNone() {
		return
	}
	keys := []string{scope}
	fewest := -1
	for _, requirement := range selector.Requirements() {
		if op := requirement.Operator(); op != selection.In && op != selection.Equals && op != selection.DoubleEquals {
			continue
		}
		var pairs []string
		filed := 0
		for _, value := range requirement.ValuesUnsorted() {
			pairs = append(pairs, scope+requirement.Key()+"="+value)
			filed += len(s.index.byKey[pairs[len(pairs)-1]].in(namespace))
		}
		if fewest < 0 || filed < fewest {
			keys = pairs
			fewest = filed
		}
	}
	entry := &selecting[T]{selector: selector, item: item, order: s.count}
	s.count++
	for _, key := range keys {
		s.index.add(namespace, key, entry)
	}
}

// Matching returns the items that select these labels, in the order they were added.
func (s *Selectors[T]) Matching(namespace string, labels map[string]string) []T {
	return s.matchingIn([]string{""}, namespace, labels)
}

func (s *Selectors[T]) matchingIn(scopes []string, namespace string, labels map[string]string) []T {
	if s.count == 0 {
		return nil
	}
	var candidates []*selecting[T]
	for _, scope := range scopes {
		candidates = append(candidates, s.index.get(namespace, scope)...)
		for key, value := range labels {
			candidates = append(candidates, s.index.get(namespace, scope+key+"="+value)...)
		}
	}
	slices.SortFunc(candidates, func(a, b *selecting[T]) int { return cmp.Compare(a.order, b.order) })
	var items []T
	for _, candidate := range slices.Compact(candidates) {
		if candidate.selector.Matches(labels) {
			items = append(items, candidate.item)
		}
	}
	return items
}
