package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// identity is what makes two objects the same object to a cluster.
type identity struct{ kind, namespace, name string }

func identify(o *manifest.Object) identity {
	return identity{kind: o.Kind, namespace: o.Namespace, name: o.Name}
}

// variants holds the objects that the input defines more than once, as dev/ and prod/ folders do.
type variants map[*manifest.Object]*definitions

func findVariants(objects []*manifest.Object) variants {
	first := make(map[identity]*manifest.Object, len(objects))
	groups := map[*manifest.Object][]*manifest.Object{}
	for _, o := range objects {
		switch known := first[identify(o)]; {
		case known == nil:
			first[identify(o)] = o
		case groups[known] == nil:
			groups[known] = []*manifest.Object{known, o}
		default:
			groups[known] = append(groups[known], o)
		}
	}
	found := variants{}
	for _, group := range groups {
		shared := definitionsOf(group)
		for _, o := range group {
			found[o] = shared
		}
	}
	return found
}

// joins reports whether two objects belong to one environment: neither has a variant nearer to the other.
func (c *Cluster) joins(a, b *manifest.Object) bool {
	if !c.folders.meet(a, b) {
		return false
	}
	if len(c.variants) == 0 || a == b {
		return true
	}
	return identify(a) != identify(b) && c.variants.isNearest(a, b) && c.variants.isNearest(b, a)
}

// IsVariant reports whether the input defines the object more than once.
func (c *Cluster) IsVariant(o *manifest.Object) bool { return c.variants[o] != nil }

// HasVariants reports whether the input describes more than one environment.
func (c *Cluster) HasVariants() bool { return len(c.variants) > 0 }

// FirstVariants finds an object that the input defines twice. Both are nil if there is none.
func (c *Cluster) FirstVariants() (first, second *manifest.Object) {
	if c.HasVariants() {
		for _, o := range c.Set.Modelled() {
			if group := c.variants[o]; group != nil {
				return group.all[0], group.all[1]
			}
		}
	}
	return nil, nil
}

// Environment keeps, of each object's variants, the one nearest to an anchor.
func Environment[T interface{ Meta() *manifest.Object }](c *Cluster, anchor *manifest.Object, objects []T) []T {
	if !c.HasVariants() {
		return objects
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(slices.Clone(objects), func(object T) bool {
		id := identify(object.Meta())
		if seen[id] || !c.joins(anchor, object.Meta()) {
			return true
		}
		seen[id] = true
		return false
	})
}
