package cluster

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/manifest"
)

// definitions are those of one object.
type definitions struct {
	all []*manifest.Object
	// below has, for each folder with its slash, those in it or deeper.
	below map[string][]*manifest.Object
	// nearest remembers, for each object that was asked about, the set of those that are nearest to it.
	nearest sync.Map
}

func definitionsOf(group []*manifest.Object) *definitions {
	d := &definitions{all: group, below: map[string][]*manifest.Object{}}
	for _, o := range group {
		for folder := range foldersAbove(o) {
			d.below[folder] = append(d.below[folder], o)
		}
	}
	return d
}

// foldersAbove yields the deepest first.
func foldersAbove(o *manifest.Object) iter.Seq[string] {
	return func(yield func(string) bool) {
		name := filepath.ToSlash(o.At.File.Name)
		for end := strings.LastIndexByte(name, '/'); end >= 0; end = strings.LastIndexByte(name[:end], '/') {
			if !yield(name[:end+1]) {
				return
			}
		}
	}
}

// around lists those that share the most folders with an object.
func (d *definitions) around(o *manifest.Object) []*manifest.Object {
	for folder := range foldersAbove(o) {
		if near := d.below[folder]; near != nil {
			return near
		}
	}
	return d.all
}

// position is -1 for an object that is defined once.
func (v variants) position(o *manifest.Object) int {
	if v[o] == nil {
		return -1
	}
	return slices.Index(v[o].all, o)
}

func (v variants) isNearest(candidate, to *manifest.Object) bool {
	d := v[candidate]
	if d == nil {
		return true
	}
	near := d.around(to)
	if len(near) == 1 {
		return near[0] == candidate
	}
	nearest, known := d.nearest.Load(to)
	if !known {
		nearest = v.nearestAmong(near, to)
		d.nearest.Store(to, nearest)
	}
	return nearest.(map[*manifest.Object]bool)[candidate]
}

func (v variants) nearestAmong(near []*manifest.Object, to *manifest.Object) map[*manifest.Object]bool {
	var best []int
	nearest := map[*manifest.Object]bool{}
	for _, o := range near {
		own := v.nearness(o, to)
		if slices.Compare(own, best) > 0 {
			best = own
			clear(nearest)
		}
		if slices.Equal(own, best) {
			nearest[o] = true
		}
	}
	return nearest
}

// nearness ranks those that share as many folders: by being in one file, then by the words that the file names
// share (web-prod.yaml, pdb-prod.yaml). Within a stream that repeats its objects, the nth meets the nth.
func (v variants) nearness(a, b *manifest.Object) []int {
	if a.At.File == b.At.File {
		if v.position(a) == v.position(b) {
			return []int{2}
		}
		return []int{1}
	}
	shared := 0
	wordsB := nameWords(b.At.File.Name)
	for _, word := range nameWords(a.At.File.Name) {
		if slices.Contains(wordsB, word) {
			shared++
		}
	}
	return []int{0, shared}
}

func nameWords(name string) []string {
	_, file := path.Split(filepath.ToSlash(name))
	return strings.FieldsFunc(strings.TrimSuffix(file, path.Ext(file)), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
}
