package cluster

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// definitions are those of one object.
type definitions struct {
	all []*manifest.Object
	// position is each one's index in all, and inFile holds their files.
	position map[*manifest.Object]int
	inFile   map[*document.File]bool
	// words are those of the name of each one's file.
	words map[*manifest.Object][]string
	// below has, for each folder with its slash, those in it or deeper.
	below map[string][]*manifest.Object
	// nearest remembers, for each other file that was asked about, the set of those that are nearest to it.
	nearest sync.Map
}

func definitionsOf(group []*manifest.Object) *definitions {
	d := &definitions{
		all:      group,
		position: map[*manifest.Object]int{},
		inFile:   map[*document.File]bool{},
		words:    map[*manifest.Object][]string{},
		below:    map[string][]*manifest.Object{},
	}
	for i, o := range group {
		d.position[o] = i
		d.inFile[o.At.File] = true
		d.words[o] = nameWords(o.At.File.Name)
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

// isNearest goes by being in one file, then by the folders that two share, and then by the words of their files' names.
func (v variants) isNearest(candidate, to *manifest.Object) bool {
	d := v[candidate]
	switch {
	case d == nil:
		return true
	case d.inFile[to.At.File]:
		if counterpart := v.counterpartIn(d, to); counterpart != nil {
			return candidate == counterpart
		}
		return candidate.At.File == to.At.File
	}
	near := d.around(to)
	if len(near) == 1 {
		return near[0] == candidate
	}
	nearest, known := d.nearest.Load(to.At.File)
	if !known {
		nearest = d.namedMostLike(near, to.At.File)
		d.nearest.Store(to.At.File, nearest)
	}
	return nearest.(map[*manifest.Object]bool)[candidate]
}

// counterpartIn is for a stream that repeats its objects, where the nth meets the nth. It returns nil if there is none.
func (v variants) counterpartIn(d *definitions, o *manifest.Object) *manifest.Object {
	if v[o] == nil {
		return nil
	}
	if n := v[o].position[o]; n < len(d.all) && d.all[n].At.File == o.At.File {
		return d.all[n]
	}
	return nil
}

// namedMostLike keeps those whose file shares the most words with another, as web-prod.yaml does with pdb-prod.yaml.
func (d *definitions) namedMostLike(near []*manifest.Object, file *document.File) map[*manifest.Object]bool {
	wanted := nameWords(file.Name)
	most := 0
	nearest := map[*manifest.Object]bool{}
	for _, o := range near {
		shared := 0
		for _, word := range d.words[o] {
			if slices.Contains(wanted, word) {
				shared++
			}
		}
		if shared > most {
			most = shared
			clear(nearest)
		}
		if shared == most {
			nearest[o] = true
		}
	}
	return nearest
}

func nameWords(name string) []string {
	_, file := path.Split(filepath.ToSlash(name))
	return strings.FieldsFunc(strings.TrimSuffix(file, path.Ext(file)), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
}
