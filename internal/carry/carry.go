// Package carry takes an edit of rendered objects over to the files that they were rendered from. It only
// proposes: the caller renders again, and sees whether the edit gives what was meant.
package carry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/result"
)

// Object is the changes to one rendered object.
type Object struct {
	root    *origin.Value
	changes []change
}

// change is one field's. A new field has no old value, and one that goes no new one.
type change struct {
	steps    []string
	old, new *origin.Value
	// renameTo is set if only the key changes.
	renameTo string
}

// Between compares a rendered text with an edited copy, which has the same documents.
func Between(rendered *origin.Text, edited []byte) (objects []Object) {
	after := (&origin.Text{Data: edited}).Documents()
	for i, doc := range rendered.Documents() {
		if i >= len(after) || bytes.Equal(doc.Text(), after[i].Text()) {
			continue
		}
		olds := objectsOf(doc.Root())
		news := objectsOf(after[i].Root())
		for n := range min(len(olds), len(news)) {
			if changes := differences(nil, olds[n], news[n]); len(changes) > 0 {
				objects = append(objects, Object{root: olds[n], changes: changes})
			}
		}
	}
	return objects
}

func objectsOf(root *origin.Value) origin.List {
	if items := root.Get("items").List(); items != nil {
		return items
	}
	return origin.List{root}
}

func same(a, b *origin.Value) bool { return reflect.DeepEqual(a.Plain(), b.Plain()) }

// includes lets a mapping have further keys.
func includes(v, part *origin.Value) bool {
	if len(part.Map()) == 0 {
		return same(v, part)
	}
	return !slices.ContainsFunc(part.Keys(), func(key string) bool { return !includes(v.Get(key), part.Get(key)) })
}

func differences(steps []string, old, now *origin.Value) (changes []change) {
	below := func(step string) []string { return append(slices.Clone(steps), step) }
	switch {
	case same(old, now):
		return nil
	case old.List() != nil && len(old.List()) == len(now.List()):
		for i, item := range old.List() {
			changes = append(changes, differences(below(fmt.Sprintf("[%d]", i)), item, now.List()[i])...)
		}
		return changes
	case old.Map() == nil || now.Map() == nil:
		return []change{{steps: steps, old: old, new: now}}
	}
	added := slices.DeleteFunc(inOrder(now), func(key string) bool { return old.Get(key) != nil })
	for _, key := range inOrder(old) {
		renamed := slices.IndexFunc(added, func(other string) bool { return now.Get(key) == nil && same(old.Get(key), now.Get(other)) })
		if renamed < 0 {
			changes = append(changes, differences(below(key), old.Get(key), now.Get(key))...)
			continue
		}
		changes = append(changes, change{steps: below(key), old: old.Get(key), renameTo: added[renamed]})
		added = slices.Delete(added, renamed, renamed+1)
	}
	for _, key := range added {
		changes = append(changes, change{steps: below(key), new: now.Get(key)})
	}
	return changes
}

// inOrder lists a mapping's keys as they are written.
func inOrder(v *origin.Value) []string {
	keys := v.Keys()
	slices.SortStableFunc(keys, func(a, b string) int {
		return cmp.Or(v.Get(a).Key.Line-v.Get(b).Key.Line, v.Get(a).Key.Column-v.Get(b).Key.Column)
	})
	return keys
}

// Ref names the object. The namespace is that of one that has none.
func (o Object) Ref(namespace string) result.Object {
	meta := o.root.Get("metadata")
	return result.Object{Kind: o.root.Get("kind").String(), Namespace: cmp.Or(meta.Get("namespace").String(), namespace), Name: meta.Get("name").String()}
}

// Settings words the changes.
func (o Object) Settings() (settings []result.Setting) {
	text := func(v *origin.Value) string {
		if v == nil || v.IsScalar() {
			return v.String()
		}
		encoded, _ := json.Marshal(v.Plain()) // it was read from YAML that kubectl takes
		return string(encoded)
	}
	for _, c := range o.changes {
		settings = append(settings, result.Setting{Field: origin.PathOf(c.steps), From: text(c.old), To: text(c.new)})
		if c.renameTo != "" {
			settings = append(settings, result.Setting{Field: origin.PathOf(c.renamed()), To: text(c.old)})
		}
	}
	return settings
}

func (c change) renamed() []string { return append(slices.Clone(c.steps[:len(c.steps)-1]), c.renameTo) }

// HoldsIn reports whether some texts have the object with all its changes made.
func (o Object) HoldsIn(texts []*origin.Text) bool {
	holds := func(root *origin.Value) bool {
		return Object{root: root}.Ref("") == o.Ref("") && !slices.ContainsFunc(o.changes, func(c change) bool {
			return !includes(root.Get(c.steps...), c.new) || c.renameTo != "" && !same(root.Get(c.renamed()...), c.old)
		})
	}
	for _, text := range texts {
		for _, doc := range text.Documents() {
			if bytes.Contains(doc.Text(), []byte(o.Ref("").Name)) && slices.ContainsFunc(objectsOf(doc.Root()), holds) {
				return true
			}
		}
	}
	return false
}
