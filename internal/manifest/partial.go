package manifest

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/partial"
	"github.com/rollcast/rollcast/result"
)

// readDescribed reports whether the document is `kubectl describe` of a kind that is read.
func (r *reader) readDescribed() bool {
	if r.doc.File().Origin != document.Authored || r.doc.List() != nil {
		return false
	}
	object := partial.Describe(r.doc.Text())
	if object != nil {
		r.root = r.doc.TreeOf(object.Root).Top()
		r.readPartial(object)
	}
	return object != nil
}

// readFragment reports whether a whole document of a named file is one.
func (r *reader) readFragment() bool {
	root := r.root
	if r.doc.File().Found || r.doc.File().Origin != document.Authored || isKustomization(r.doc.File()) || isStored(root) {
		return false
	}
	var object *partial.Object
	switch {
	case root.Get("kind").Written() || root.Get("apiVersion").Written():
		if r.doc.HasElision() {
			object = partial.WithElisions(root.Node)
		}
	case partial.IsBareProbe(root.Node):
		r.out.unread = append(r.out.unread, *r.doc.Unread(root.Node.Line, "this is a probe without the key that says which",
			"copy the line above it too: livenessProbe:, readinessProbe: or startupProbe:"))
		return true
	default:
		object = partial.Complete(root.Node, r.validator.HasField)
	}
	if object != nil {
		r.readPartial(object)
	}
	return object != nil
}

func (r *reader) readPartial(object *partial.Object) {
	r.partial = &Partial{Info: object.Info}
	root := r.root.At(object.Root)
	r.partial.noteUnshown(root)
	r.read(root, "", "")
}

// Partial describes an object of which the input shows only a part.
type Partial struct {
	partial.Info
	// Unshown are the fields that it says nothing of.
	Unshown []document.Place
}

func (p *Partial) noteUnshown(c document.Cursor) {
	if c.IsUnshown() {
		p.Unshown = append(p.Unshown, c.Place())
	}
	for item := range c.Items() {
		p.noteUnshown(item)
	}
	for _, value := range c.Entries() {
		p.noteUnshown(value)
	}
}

// UnshownKeys names those fields, each once.
func (o *Object) UnshownKeys() (keys []string) {
	if o.Partial == nil {
		return nil
	}
	for _, at := range o.Partial.Unshown {
		if !slices.Contains(keys, at.Key()) {
			keys = append(keys, at.Key())
		}
	}
	return keys
}

// Hides reports whether the input says nothing of some field with that key.
func (o *Object) Hides(key string) bool { return slices.Contains(o.UnshownKeys(), key) }

// IsUnshown reports whether the field at a path is unshown, or lies inside one that is.
func (o *Object) IsUnshown(path string) bool {
	return o.Partial != nil && slices.ContainsFunc(o.Partial.Unshown, func(at document.Place) bool { return isWithin(path, at.Path) })
}

// IsDescribed reports whether the object was read from `kubectl describe`.
func (o *Object) IsDescribed() bool { return o.Partial != nil && o.Partial.IsDescribed() }

// settlePartials numbers the fragments after the first, and drops a workload that a described Pod only repeats.
func (s *Set) settlePartials() {
	if !slices.ContainsFunc(s.Workloads, func(w *Workload) bool { return w.Partial != nil }) {
		return
	}
	isOfPod := func(w *Workload) bool { return w.Partial != nil && w.Partial.Source == partial.DescribedPod }
	named := map[result.Object]bool{}
	fragments := 0
	for _, w := range s.Workloads {
		if w.Partial != nil && w.Partial.Source == partial.Fragment {
			fragments++
			if fragments > 1 {
				w.Name = fmt.Sprintf("%s-%d", partial.Name, fragments)
			}
		}
		if !isOfPod(w) {
			named[w.Ref()] = true
		}
	}
	s.Workloads = slices.DeleteFunc(s.Workloads, func(w *Workload) bool {
		isRepeat := isOfPod(w) && named[w.Ref()]
		if isRepeat {
			s.Others = append(s.Others, &Other{Object: w.Object})
		}
		named[w.Ref()] = true
		return isRepeat
	})
}
