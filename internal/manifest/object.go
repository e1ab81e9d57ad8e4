package manifest

import (
	"cmp"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// Object is what every Kubernetes object has.
type Object struct {
	APIVersion            document.Field[string]
	Kind, Namespace, Name string
	// At is the place of the name, and Start where the object begins.
	At, Start   document.Place
	Labels      map[string]string
	Annotations Annotations
	// UID is set on an object that was read from a cluster.
	UID     string
	Created time.Time
	// Owner is the controller among the ownerReferences, if any.
	Owner *Owner
	// HelmSource is the chart template that the object was rendered from.
	HelmSource string
	// Placeholders are the values that a pipeline has yet to fill in.
	Placeholders []document.Field[string]
	// Partial is nil if the input shows the whole object.
	Partial *Partial
	// Frozen holds the keys of its spec that decide whether an update is refused. It is nil if there are none.
	Frozen *Frozen
	// Problems are what the API server would reject or drop.
	Problems []Problem
}

// Typed is a decoded object of any kind, such as a *Workload or a *Budget.
type Typed interface{ Meta() *Object }

// Meta gives the Object inside any typed object.
func (o *Object) Meta() *Object { return o }

// ID is [NAMESPACE/]KIND/NAME, as --workload takes it.
func (o *Object) ID() string {
	if o.Namespace == "" {
		return o.Kind + "/" + o.Name
	}
	return o.Namespace + "/" + o.Kind + "/" + o.Name
}

// ByName orders objects as the API server lists those of one kind.
func ByName(a, b *Object) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
}

// Group is the API group, empty for the core group.
func (o *Object) Group() string { return apiGroup(o.APIVersion.Value) }

func apiGroup(apiVersion string) string {
	group, _, named := strings.Cut(apiVersion, "/")
	if !named {
		return ""
	}
	return group
}

// Owner names an object's controller.
type Owner struct{ Group, Kind, Name string }

// Annotation is one annotation; its place is the value's.
type Annotation struct {
	Name string
	document.Field[string]
}

// Annotations keep the order of the file.
type Annotations []Annotation

// Get returns an annotation, which is not Written if there is none.
func (a Annotations) Get(name string) document.Field[string] {
	for _, annotation := range a {
		if annotation.Name == name {
			return annotation.Field
		}
	}
	return document.Field[string]{}
}

// decoder reads one object for one Kubernetes version.
type decoder struct {
	object  *Object
	version Version
	// lastPod belongs to the document.
	lastPod *dumpedPod
}

func decodeObject(c document.Cursor, apiVersion, kind string, lastPod *dumpedPod) Object {
	meta := c.Get("metadata")
	name := meta.Get("name")
	if !name.Written() && meta.Get("generateName").Written() {
		name = meta.Get("generateName")
	}
	object := Object{
		APIVersion: c.Get("apiVersion").TextOr(apiVersion), Kind: kind,
		Namespace: meta.Get("namespace").Text(), Name: name.Text(), At: name.Place(), Start: c.PlaceOf(c.Node),
		Labels: lastPod.labels(kind, meta.Get("labels")), Annotations: decodeAnnotations(meta),
		UID: meta.Get("uid").Text(), Created: meta.Get("creationTimestamp").Time(),
	}
	object.APIVersion.Value = apiVersion
	for ref := range meta.Get("ownerReferences").Items() {
		if ref.Get("controller").Flag().Value {
			object.Owner = &Owner{Group: apiGroup(ref.Get("apiVersion").Text()), Kind: ref.Get("kind").Text(), Name: ref.Get("name").Text()}
		}
	}
	return object
}

func decodeAnnotations(meta document.Cursor) Annotations {
	var annotations Annotations
	for name, value := range meta.Get("annotations").Entries() {
		if name != "kubectl.kubernetes.io/last-applied-configuration" { // a copy of the whole object
			annotations = append(annotations, Annotation{name, document.Field[string]{Value: value.Text(), Place: value.Place()}})
		}
	}
	return annotations
}

// Ref is the object as results name it.
func (o *Object) Ref() result.Object {
	return result.Object{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}
}
