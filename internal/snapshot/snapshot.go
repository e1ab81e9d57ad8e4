// Package snapshot writes a cluster as a dump that is safe to share.
//
// What must stay true:
//   - Only what kept.yaml names is written, so a field that nobody has thought of is dropped.
//   - Forecasts from the dump are those from the cluster. Where one needs a fact about a value that could hold a
//     secret, a stand-in has that fact and nothing else of the value: not even a hash, which could be guessed at.
package snapshot

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

//go:embed kept.yaml
var keptText []byte

// kept is kept.yaml. A rule in it is nil, a mapping of rules, or the name of a stand-in.
type kept struct {
	Parts       map[string]any
	Kinds       map[string]any
	Annotations []string
}

// fields are those of a mapping that is written.
type fields = map[string]any

// writer makes one snapshot.
type writer struct {
	kept
	// numbers tells equal values from different ones, by their fingerprints.
	numbers map[uint64]int
	// scalePaths has the field that holds each custom kind's replica count, by KIND.GROUP.
	scalePaths map[string]string
	// name is that of the object being written.
	name string
}

// Of is the dump of a cluster. Namespace is the one that was read, or empty for all.
func Of(cluster *rollcast.Cluster, namespace string) ([]byte, error) {
	w := &writer{numbers: map[uint64]int{}, scalePaths: map[string]string{}}
	if err := yaml.Unmarshal(keptText, &w.kept); err != nil {
		return nil, err
	}
	out := bytes.NewBufferString(manifest.SnapshotBanner)
	write := func(object fields) error {
		text, err := yaml.Marshal(object)
		out.WriteString("---\n")
		out.Write(text)
		return err
	}
	if err := write(header(cluster, namespace)); err != nil {
		return nil, err
	}
	err := eachObject(cluster.Files, func(c document.Cursor) error {
		if object := w.object(c); object != nil {
			return write(object)
		}
		return nil
	})
	if err == nil {
		err = write(fields{"apiVersion": manifest.SnapshotAPI, "kind": manifest.SnapshotEnd})
	}
	return out.Bytes(), err
}

// header says what the objects cannot. The context's name is left out, as it often holds an account's.
func header(cluster *rollcast.Cluster, namespace string) fields {
	h := fields{"apiVersion": manifest.SnapshotAPI, "kind": manifest.SnapshotKind, "kubeVersion": cluster.Version}
	if !cluster.At.IsZero() {
		h["takenAt"] = cluster.At.UTC().Format(time.RFC3339)
	}
	if namespace != "" {
		h["namespace"] = namespace
	}
	if len(cluster.Omitted) > 0 {
		h["omitted"] = cluster.Omitted
	}
	return h
}

func eachObject(files []rollcast.File, visit func(document.Cursor) error) error {
	for _, file := range files {
		if file.Err != nil {
			return fmt.Errorf("%s: %w", file.Name, file.Err)
		}
		for _, whole := range document.NewFile(file.Name, file.Data).Documents() {
			for _, part := range whole.SplitList(document.DefaultFastPaths) {
				if err := eachIn(part, visit); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func eachIn(part document.Document, visit func(document.Cursor) error) error {
	tree, problem := part.Parse(nil)
	if problem != nil {
		return fmt.Errorf("%s: %s", problem.File, problem.Reason)
	}
	items := tree.Top()
	if part.List() == nil {
		if items.Get("kind").Text() != "List" {
			return visit(items)
		}
		items = items.Get("items")
	}
	for item := range items.Items() {
		if err := visit(item); err != nil {
			return err
		}
	}
	return nil
}

// object is what is kept of one, or nil.
func (w *writer) object(c document.Cursor) fields {
	apiVersion := c.Get("apiVersion").Text()
	kind := c.Get("kind").Text()
	id := kind
	if group, _, named := strings.Cut(apiVersion, "/"); named {
		id += "." + group
	}
	rule := w.Kinds[id]
	if rule == nil && strings.Count(id, ".") > 1 {
		rule = w.Parts["owner"]
	}
	if rule == nil || id == "Event" && !isAboutPods(c.Get("involvedObject", "kind").Text()) {
		return nil
	}
	w.name = c.Get("metadata", "name").Text()
	object, _ := w.keep(c, rule).(fields)
	object["apiVersion"] = apiVersion
	object["kind"] = kind
	switch {
	case id == "CustomResourceDefinition.apiextensions.k8s.io":
		w.noteScale(c.Get("spec"))
	case w.scalePaths[id] != "":
		keepNumber(c, object, strings.Split(strings.TrimPrefix(w.scalePaths[id], "."), "."))
	}
	return object
}

func isAboutPods(kind string) bool { return manifest.KindNamed(kind).Name != "" }

// noteScale relies on a definition coming before the objects of its kind.
func (w *writer) noteScale(spec document.Cursor) {
	id := spec.Get("names", "kind").Text() + "." + spec.Get("group").Text()
	for version := range spec.Get("versions").Items() {
		w.scalePaths[id] = cmp.Or(version.Get("subresources", "scale", "specReplicasPath").Text(), w.scalePaths[id])
	}
}

func keepNumber(c document.Cursor, object fields, path []string) {
	number := c.Get(path...)
	if number.Type() == document.NumberType {
		last := len(path) - 1
		below(object, path[:last]...)[path[last]] = scalar(number)
	}
}

// below is the mapping at a path, which is made if it is not there.
func below(object fields, path ...string) fields {
	for _, key := range path {
		next, isThere := object[key].(fields)
		if !isThere {
			next = fields{}
			object[key] = next
		}
		object = next
	}
	return object
}

// keep applies a rule to a value. It returns nil if nothing is left.
func (w *writer) keep(c document.Cursor, rule any) any {
	if name, isStandIn := rule.(string); isStandIn && c.Written() && c.Type() != document.ListType {
		return w.standIn(name, c)
	}
	switch c.Type() {
	case document.NullType:
		return nil
	case document.ListType:
		items := []any{}
		for item := range c.Items() {
			items = append(items, w.keep(item, rule))
		}
		return items
	case document.MappingType:
		return w.keepFields(c, rule)
	}
	if rule != nil { // a mapping was expected, and nothing is known of this
		return nil
	}
	return scalar(c)
}

func (w *writer) keepFields(c document.Cursor, rule any) fields {
	rules, _ := rule.(fields)
	left := fields{}
	for key, value := range c.Entries() {
		own, named := rules[key]
		if !named {
			own, named = rules["*"]
		}
		if !named && rule != nil {
			continue
		}
		if part := w.keep(value, own); part != nil {
			left[key] = part
		}
	}
	return left
}

func scalar(c document.Cursor) any {
	switch c.Type() {
	case document.NumberType:
		return json.Number(c.Text())
	case document.BoolType:
		return c.Flag().Value
	}
	return c.Text()
}
