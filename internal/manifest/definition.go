package manifest

import (
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Definition is a CustomResourceDefinition.
type Definition struct {
	Object
	DefinesGroup string
	DefinesKind  string
	// ReplicasPath is the specReplicasPath of its scale subresource, and is empty without one.
	ReplicasPath string
}

func (d decoder) definition(c document.Cursor) Typed {
	spec := c.Get("spec")
	definition := &Definition{Object: d.clusterScoped(), DefinesGroup: spec.Get("group").Text(), DefinesKind: spec.Get("names", "kind").Text()}
	definition.Annotations = nil
	for version := range spec.Get("versions").Items() {
		if path := version.Get("subresources", "scale", "specReplicasPath").Text(); path != "" {
			definition.ReplicasPath = path
		}
	}
	return definition
}

// isStoredCustom reports whether an object is a custom resource or a definition that was read from a cluster.
func (o *Object) isStoredCustom() bool { return o.UID != "" && strings.Contains(o.Group(), ".") }

// addCounts keeps the whole numbers near the top of a custom resource's spec, as one of them may be its scale.
func (o *Other) addCounts(c document.Cursor, path string, depth int) {
	for key, value := range c.Entries() {
		if depth > 1 {
			o.addCounts(value, path+"."+key, depth-1)
		}
		if value.Type() != document.NumberType {
			continue
		}
		if o.Counts == nil {
			o.Counts = map[string]int{}
		}
		o.Counts[path+"."+key] = value.IntOr(0).Value
	}
}

// ControllerRevision is one template of a StatefulSet.
type ControllerRevision struct {
	Object
	// Template is nil for any other owner's.
	Template *Template
}

func (d decoder) controllerRevision(c document.Cursor) Typed {
	revision := &ControllerRevision{Object: *d.object}
	if owner := revision.Owner; owner != nil && KindNamed(owner.Kind).Ordinals {
		revision.Template = d.template(c.Get("data", "spec", "template"))
	}
	return revision
}
