// Package manifest turns bytes into typed Kubernetes objects whose values know where they were written.
// It applies the API server's defaults, and records what the server would reject or drop.
package manifest

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// MaxInputBytes is the size of the largest file that is read.
const MaxInputBytes = 2 << 30

// ErrTooLarge refuses an input over MaxInputBytes.
var ErrTooLarge = errors.New("the input is larger than the limit of 2 GiB")

// Options say which cluster the objects are read for.
type Options struct {
	Version Version
	// Namespace is given to objects that have none.
	Namespace string
	// These choose the fast paths, the first two by size. A test moves them, to compare the paths.
	skimFrom, splitFrom int
	libraryOnly         bool
}

// Load reads every input. What cannot be read is listed in the Set and hides nothing else.
func Load(inputs []Input, options Options) *Set {
	options.skimFrom, options.splitFrom = worthSkimming, largeList
	return loadWith(inputs, options)
}

// opened is an input cut into documents, and what each part of those held.
type opened struct {
	file    *File
	problem *Unread
	parts   []document
	read    []contents
}

func open(input Input, index int, options Options) opened {
	if len(input.Data) > MaxInputBytes {
		input.Err = ErrTooLarge
	}
	if input.Err != nil {
		return opened{problem: new(unreadFile(input))}
	}
	o := opened{file: NewFile(input.Name, input.Data)}
	o.file.Index = index
	o.file.Found = input.Found
	o.file.Target = input.target()
	o.file.namespace = input.Namespace
	if bytes.IndexByte(o.file.text, 0) >= 0 {
		if input.Found && !looksLikeKubernetes(bytes.ReplaceAll(o.file.text, []byte{0}, nil)) {
			return o
		}
		return opened{problem: &Unread{input.Name, 1, "this is a binary file, not YAML or JSON", "unpack it if it is an archive; if it is text, save it as UTF-8"}}
	}
	for _, doc := range split(o.file) {
		doc.found = input.Found
		o.parts = append(o.parts, splitList(doc, options)...)
	}
	return o
}

// readAll reads the documents of all inputs on all cores.
func readAll(inputs []Input, options Options) []opened {
	files := make([]opened, len(inputs))
	parallel.For(len(inputs), func(_ *struct{}, i int) { files[i] = open(inputs[i], i, options) })
	var parts []document
	for _, f := range files {
		parts = append(parts, f.parts...)
	}
	read := make([]contents, len(parts))
	parallel.For(len(parts), func(bench *workbench, i int) {
		if !options.libraryOnly {
			parts[i].bench = bench
		}
		read[i] = readDocument(parts[i], options)
	})
	mendLists(parts, read, options)
	for i := range files {
		files[i].read, read = read[:len(files[i].parts)], read[len(files[i].parts):]
	}
	return files
}

func loadWith(inputs []Input, options Options) *Set {
	set, files := &Set{Files: len(inputs)}, readAll(inputs, options)
	patches := map[string]bool{}
	for _, f := range files {
		if f.problem != nil {
			set.Unread = append(set.Unread, *f.problem)
		}
		for _, doc := range f.read {
			for _, name := range doc.patches {
				patches[name] = true
			}
		}
	}
	anything := len(set.Unread) > 0
	listed := map[result.Target]bool{{}: true}
	for i, f := range files {
		if f.file == nil {
			continue
		}
		if f.file.Found {
			f.read = asTemplate(f.file, f.read)
		}
		gave := set.addFile(f.file, f.read, patches[path.Clean(f.file.Name)])
		if gave && !listed[f.file.Target] {
			listed[f.file.Target] = true
			set.Targets = append(set.Targets, f.file.Target)
		}
		// A target may well render to nothing.
		anything = anything || gave || inputs[i].Target.Kind != "" && inputs[i].Target.Kind != PlainFiles
	}
	if set.Files > 0 && !anything {
		name := inputs[0].Name
		if inputs[0].Found {
			name = path.Dir(name)
		}
		set.Unread = append(set.Unread, noObjects(name))
	}
	return set
}

// NoObjects is the reason why an input that holds nothing of Kubernetes is unread.
const NoObjects = "no Kubernetes object here: nothing has both apiVersion and kind"

func noObjects(name string) Unread {
	return Unread{name, 1, NoObjects, "give rendered manifests, or the output of kubectl get -o yaml"}
}

func unreadFile(input Input) Unread {
	if errors.Is(input.Err, ErrTooLarge) {
		return Unread{input.Name, 0, input.Err.Error(), "split it, by namespace for example"}
	}
	if strings.HasSuffix(input.Name, words.Live) {
		return Unread{input.Name, 0, input.Err.Error(), "try again, or check the server with kubectl"}
	}
	return Unread{input.Name, 0, input.Err.Error(), "check the path and its permissions"}
}

// addFile reports whether the file gave anything to report, be it only an error.
func (s *Set) addFile(file *File, read []contents, isPatch bool) bool {
	anything, foreign := false, 0
	for _, doc := range read {
		anything = anything || doc.list || len(doc.objects)+len(doc.unread) > 0
		if doc.foreign {
			foreign++
		}
		file.secrets = append(file.secrets, doc.secrets...)
		s.Unread, s.Newest = append(s.Unread, doc.unread...), later(s.Newest, doc.newest)
		for _, object := range doc.objects {
			if patch, named := object.(interface{ Meta() *Object }); isPatch && named {
				_, runsPods := object.(*Workload)
				object = &Other{Object: *patch.Meta(), RunsPods: runsPods, Why: "a Kustomize patch; check the output of `kustomize build`"}
			}
			s.add(object)
		}
	}
	switch {
	case anything || file.Found:
		s.Foreign += foreign
	case foreign > 0:
		s.Unread = append(s.Unread, noObjects(file.Name))
		return true
	}
	return anything
}
