package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// contents is what one document held.
type contents struct {
	objects []any
	unread  []document.Unread
	// foreign is set for YAML that is not Kubernetes, and unparsed for text that is not YAML.
	foreign, unparsed bool
	// template is set for text that holds template logic.
	template bool
	// list is set for a List, which is a valid answer from a cluster even without items.
	list bool
	// endsSnapshot is set for the last document of one.
	endsSnapshot bool
	// listed are the kinds of its empty lists.
	listed  []string
	secrets []document.LineRange
	// patches are the files that a kustomization applies to other objects.
	patches []string
	newest  time.Time
}

// reader turns one document into objects.
type reader struct {
	doc       document.Document
	root      document.Cursor
	options   Options
	validator Validator
	lastPod   dumpedPod
	// object is the one that is being read. Its typed form takes a copy.
	object Object
	// partial is set for a document that shows only a part of its one object.
	partial *Partial
	out     contents
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func readDocument(doc document.Document, scratch *document.Scratch, skimFrom int, options Options, validator Validator) contents {
	if len(doc.Text()) >= skimFrom && !isKustomization(doc.File()) {
		if skimmed, ok := doc.Skim(needsOnlyItsName); ok {
			if out := readWhole(skimmed, scratch, options, validator); len(out.objects) == 1 && len(out.unread) == 0 && !needsItsSpec(out.objects[0]) {
				return out
			}
		}
	}
	return readWhole(doc, scratch, options, validator)
}

// needsItsSpec tells from a skimmed object that it was not enough.
func needsItsSpec(object any) bool {
	typed, isTyped := object.(Typed)
	return isTyped && typed.Meta().isStoredCustom()
}

func readWhole(doc document.Document, scratch *document.Scratch, options Options, validator Validator) contents {
	r := readers.Get().(*reader)
	*r = reader{doc: doc, options: options, validator: validator}
	defer readers.Put(r)
	if r.readDescribed() {
		return r.out
	}
	t, problem := doc.Parse(scratch)
	problem = cmp.Or(doc.YttLogic(), problem)
	list := doc.List()
	switch {
	case problem == nil:
	case list == nil && mayBeSkipped(doc):
		return contents{foreign: true, template: problem.Template}
	default:
		return contents{unread: []document.Unread{*problem}, unparsed: true, template: problem.Template}
	}
	r.root = t.Top()
	if list == nil {
		if !r.readCutDump() && !r.readFragment() {
			r.read(r.root, "", "")
		}
		return r.out
	}
	r.out.list = true
	for item := range r.root.Items() {
		r.read(item, list.APIVersion, list.ItemKind)
	}
	return r.out
}

// readCutDump reports whether the document is a dump that stops before its kind. The last item may be cut too, and is left out.
func (r *reader) readCutDump() bool {
	if strings.HasSuffix(r.root.Get("kind").Text(), "List") || r.doc.IsJSON() || !r.doc.StartsAsDump() {
		return false
	}
	items := slices.Collect(r.root.Get("items").Items())
	for _, item := range items[:max(len(items)-1, 0)] {
		r.read(item, "", "")
	}
	r.out.unread = append(r.out.unread, *r.doc.CutOff())
	return true
}

// read decodes an object or a list. The items of a typed list inherit its apiVersion and kind.
func (r *reader) read(c document.Cursor, apiVersion, kindName string) {
	c = c.AsTop()
	apiVersion = c.Get("apiVersion").TextOr(apiVersion).Value
	kindName = c.Get("kind").TextOr(kindName).Value
	if document.HasPlaceholder(apiVersion) {
		apiVersion = cmp.Or(kinds[kindName].Current, apiVersion)
	}
	if apiVersion == "" && kindName == "" {
		apiVersion, kindName = recognise(c, r.doc.File().Name)
	}
	switch second := secondObject(c); {
	case !c.Written():
	case second != nil:
		r.out.unread = append(r.out.unread, *r.doc.Unread(second.Line, "a second object starts here, and kubectl would lay it over the first",
			"put a line of --- between them"))
	case c.Type() == document.ListType && len(c.Node.Content) == 0 && kindOfFile(r.doc.File().Name) != "":
		r.out.list = true
		r.noteListed("")
	case c.Type() == document.ListType && len(c.Node.Content) > 0: // as jq '.items' prints them
		for item := range c.Items() {
			r.read(item, "", "")
		}
	case strings.HasSuffix(kindName, "List") && c.Get("items").Node != nil || kindName == "" && isKindlessList(c):
		r.out.list = true
		if len(c.Get("items").Node.Content) == 0 {
			r.noteListed(kindName)
		}
		for item := range c.Get("items").Items() {
			r.read(item, apiVersion, strings.TrimSuffix(kindName, "List"))
		}
	case kindName == "Kustomization" && !c.Get("spec").Written() || isKustomization(r.doc.File()) && apiGroup(apiVersion) != "kustomize.toolkit.fluxcd.io":
		r.readKustomization(c)
	case apiVersion == "" || kindName == "":
		r.notAnObject(c, apiVersion, kindName)
	case document.HasPlaceholder(kindName):
		r.out.objects = append(r.out.objects, ofUnknownKind(c, r.doc.File().Name))
	case r.doc.File().Found && kinds[kindName].Current == "" && !validAPIVersion().MatchString(apiVersion):
		r.out.foreign = true
	case apiVersion == SnapshotAPI && kindName == SnapshotEnd:
		r.out.endsSnapshot = true
	case apiVersion == SnapshotAPI && kindName == SnapshotKind:
		r.out.objects = append(r.out.objects, decodeSnapshot(c))
	case isEvent(apiVersion, kindName):
		event := decodeEvent(c)
		r.out.objects = append(r.out.objects, event)
		r.out.newest = later(r.out.newest, event.Last)
	default:
		if problem := r.readObject(c, apiVersion, kindName); problem != nil {
			r.out.unread = append(r.out.unread, *problem)
		}
	}
}

// noteListed takes a list's own kind, or if it has none its file's name.
func (r *reader) noteListed(listKind string) {
	kind := strings.TrimSuffix(listKind, "List")
	if listKind == "" {
		kind = kindOfFile(r.doc.File().Name)
	}
	if kind != "" {
		r.out.listed = append(r.out.listed, kind)
	}
}

// secondObject finds where an object starts that has been joined to the last without a marker, or returns nil.
func secondObject(c document.Cursor) *yaml.Node {
	repeats := c.Overwritten()
	repeated := func(key string) bool {
		return slices.ContainsFunc(repeats, func(o document.Overwrite) bool { return o.Lost.Value == key && !o.ByMerge })
	}
	hasTwoLists := repeated("items") || repeated("apiVersion") && c.Get("items").Node != nil
	hasTwoBodies := repeated("metadata") && (repeated("kind") || repeated("apiVersion"))
	hasTwoKinds := slices.ContainsFunc(repeats, func(o document.Overwrite) bool { return o.Lost.Value == "kind" && !o.ByMerge && !o.IsSame })
	hasTwoHeads := hasTwoKinds && repeated("apiVersion")
	if !hasTwoLists && !hasTwoBodies && !hasTwoHeads {
		return nil
	}
	return repeats[0].Winner
}

func (r *reader) notAnObject(c document.Cursor, apiVersion, kindName string) {
	doc := r.doc
	_, knownKind := kinds[kindName]
	var problem *document.Unread
	if c.Node == r.root.Node { // it searches the whole text, which is too slow for each item of a list
		problem = doc.PastedOutput()
	}
	switch {
	case problem != nil:
	case knownKind && c.Get("metadata").Written():
		problem = doc.Unread(c.Node.Line, "the "+kindName+" has no apiVersion", "add apiVersion: "+kinds[kindName].Current)
	case apiVersion != "" && c.Get("metadata").Written() && (!doc.File().Found || validAPIVersion().MatchString(apiVersion)), hidesPods(c):
		problem = doc.Unread(c.Node.Line, "the object has no kind", "add one, such as kind: Deployment")
	default:
		r.out.foreign = true
		return
	}
	r.out.unread = append(r.out.unread, *problem)
}

func isKustomization(file *document.File) bool {
	return strings.HasPrefix(path.Base(file.Name), "kustomization.") && file.Origin != document.Rendered
}

func (r *reader) readKustomization(c document.Cursor) {
	r.out.foreign = true
	add := func(name string) {
		r.out.patches = append(r.out.patches, path.Join(path.Dir(r.doc.File().Name), name))
	}
	for _, key := range []string{"patches", "patchesStrategicMerge"} {
		for patch := range c.Get(key).Items() {
			add(patch.Get("path").TextOr(patch.Text()).Value)
		}
	}
}
