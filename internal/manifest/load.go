package manifest

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/result"
)

// Options say which cluster the objects are read for.
type Options struct {
	Version Version
	// Namespace is given to objects that have none.
	Namespace string
	// FastPaths is nil but in tests.
	FastPaths *document.FastPaths
}

// A Validator adds to an object's Problems what the API server would reject. It is called on many goroutines, in the
// pass that reads each document, since the tree is gone after that.
type Validator interface {
	// Source is given an object of a modelled kind as it is written, before more than its metadata is decoded.
	Source(o *Object, at document.Cursor, api API)
	// Object is given it once it is decoded.
	Object(typed Typed)
	// HasField reports whether a type of k8s.io/api has a key.
	HasField(typ, key string) bool
}

// opened is an input cut into documents, and what each part of those held.
type opened struct {
	file    *document.File
	problem *document.Unread
	parts   []document.Document
	read    []contents
}

func open(input document.Input, index int, fast document.FastPaths) opened {
	file, problem := input.Open(index)
	if problem != nil {
		return opened{problem: problem}
	}
	o := opened{file: file}
	docs := file.Documents()
	// A dump's logs may hold anything, and are in no document.
	if slices.ContainsFunc(docs, document.Document.IsBinary) {
		if input.Found && !looksLikeKubernetes(bytes.ReplaceAll(file.Text(), []byte{0}, nil)) {
			return o
		}
		return opened{problem: &document.Unread{
			File:   input.Name,
			Line:   1,
			Reason: "this is a binary file, not YAML or JSON",
			Remedy: "unpack it if it is an archive; if it is text, save it as UTF-8",
		}}
	}
	if isKustomization(file) {
		o.parts = docs
		return o
	}
	o.parts = make([]document.Document, 0, len(docs))
	for _, doc := range docs {
		o.parts = append(o.parts, doc.SplitList(fast)...)
	}
	return o
}

// readAll reads the documents of all inputs on all cores. The largest go first, so that no core is left waiting for them.
func readAll(inputs []document.Input, options Options, validator Validator) []opened {
	const worthSharing = 256 << 10
	fast := *cmp.Or(options.FastPaths, &document.DefaultFastPaths)
	order := make([]int, len(inputs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(inputs[b].Data) - len(inputs[a].Data) })
	files := make([]opened, len(inputs))
	scratches := sync.Pool{New: func() any { return new(document.Scratch) }}
	parallel.For(len(inputs), func(next int) {
		i := order[next]
		f := open(inputs[i], i, fast)
		f.read = make([]contents, len(f.parts))
		readPart := func(part int) {
			var scratch *document.Scratch
			if fast.Plain {
				scratch = scratches.Get().(*document.Scratch)
				defer scratches.Put(scratch)
			}
			f.read[part] = readDocument(f.parts[part], scratch, fast.SkimFrom, options, validator)
		}
		if len(inputs[i].Data) > worthSharing {
			parallel.For(len(f.parts), readPart)
		} else {
			for part := range f.parts {
				readPart(part)
			}
		}
		rereadLists(f.parts, f.read, options, validator)
		files[i] = f
	})
	return files
}

// rereadLists reads a list whole if a part of it cannot be parsed, since a cut may have fallen inside a quoted text.
// That is too rare to be worth the memory of a huge one, whose broken part is reported.
func rereadLists(parts []document.Document, read []contents, options Options, validator Validator) {
	tried := map[*document.List]bool{}
	for i, part := range parts {
		list := part.List()
		if !read[i].unparsed || list == nil || tried[list] || len(list.Whole.Text()) > maxObjectBytes {
			continue
		}
		tried[list] = true
		whole := readWhole(list.Whole, nil, options, validator)
		if whole.unparsed {
			continue
		}
		for j := range parts {
			if parts[j].List() == list {
				read[j] = whole
				whole = contents{} // the first part stands for them all
			}
		}
	}
}

// Read reads every input. What cannot be read is listed in the Set and hides nothing else.
// Callers want admission.Load, which supplies the validator.
func Read(inputs []document.Input, options Options, validator Validator) *Set {
	inputs = withoutTwins(inputs)
	set := &Set{Files: len(inputs)}
	files := readAll(inputs, options, validator)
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
		anything = anything || gave || inputs[i].Target.Kind != "" && inputs[i].Target.Kind != document.PlainFiles
	}
	set.settlePartials()
	set.linkRollouts()
	if set.Files > 0 && !anything {
		name := inputs[0].Name
		if inputs[0].Found {
			name = path.Dir(name)
		}
		set.Unread = append(set.Unread, noObjects(name))
	}
	return set
}

// HoldsNoObjects reports whether an input is unread only because it holds nothing of Kubernetes. The public type has
// no field for a cause, so it is compared with the value that says so, as an error is with a sentinel.
func HoldsNoObjects(unread result.Unread) bool { return unread == noObjects(unread.File).Result() }

func noObjects(name string) document.Unread {
	return document.Unread{
		File:   name,
		Line:   1,
		Reason: "no Kubernetes object here: nothing has both apiVersion and kind",
		Remedy: "give rendered manifests, or the output of kubectl get -o yaml",
	}
}

// addFile reports whether the file gave anything to report, be it only an error.
func (s *Set) addFile(file *document.File, read []contents, isPatch bool) bool {
	anything := false
	foreign := 0
	if file.Pasted != nil {
		s.Pasted = append(s.Pasted, file)
	}
	if problem := cutSnapshot(file, read); problem != nil {
		s.Unread = append(s.Unread, *problem)
		anything = true
	}
	for _, doc := range read {
		anything = anything || doc.list || len(doc.objects)+len(doc.unread) > 0
		if doc.foreign {
			foreign++
		}
		file.MarkSecret(doc.secrets...)
		s.Unread = append(s.Unread, doc.unread...)
		s.Listed = append(s.Listed, doc.listed...)
		s.Newest = later(s.Newest, doc.newest)
		for _, object := range doc.objects {
			if patch, named := object.(Typed); isPatch && named {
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
