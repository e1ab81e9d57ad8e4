package cluster

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

// identity is what makes two objects the same object to a cluster.
type identity struct{ kind, namespace, name string }

func identify(o *manifest.Object) identity {
	return identity{kind: o.Kind, namespace: o.Namespace, name: o.Name}
}

// variants holds the objects that the input defines more than once, as dev/ and prod/ folders do.
type variants map[*manifest.Object][]*manifest.Object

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
		for _, o := range group {
			found[o] = group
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
				return group[0], group[1]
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

func (v variants) isNearest(candidate, to *manifest.Object) bool {
	if v[candidate] == nil {
		return true
	}
	own := v.nearness(candidate, to)
	return !slices.ContainsFunc(v[candidate], func(other *manifest.Object) bool {
		return other != candidate && slices.Compare(v.nearness(other, to), own) > 0
	})
}

// nearness ranks by shared folders, then by being in one file, then by the words that the file names
// share (web-prod.yaml, pdb-prod.yaml). Within a stream that repeats its objects, the nth meets the nth.
func (v variants) nearness(a, b *manifest.Object) []int {
	folderA, fileA := path.Split(filepath.ToSlash(a.At.File.Name))
	folderB, fileB := path.Split(filepath.ToSlash(b.At.File.Name))
	partsA := strings.Split(folderA, "/")
	partsB := strings.Split(folderB, "/")
	folders := 0
	for folders < min(len(partsA), len(partsB))-1 && partsA[folders] == partsB[folders] {
		folders++
	}
	if a.At.File == b.At.File {
		if slices.Index(v[a], a) == slices.Index(v[b], b) {
			return []int{folders, 2}
		}
		return []int{folders, 1}
	}
	shared := 0
	wordsB := nameWords(fileB)
	for _, word := range nameWords(fileA) {
		if slices.Contains(wordsB, word) {
			shared++
		}
	}
	return []int{folders, 0, shared}
}

func nameWords(file string) []string {
	return strings.FieldsFunc(strings.TrimSuffix(file, path.Ext(file)), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
}
