package manifest

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// templateHash is equal for two pod templates that the API server stores alike: after its defaults, and whatever
// the layout, the order of keys or the spelling of a quantity.
type templateHash struct{ withoutStamps bool }

// isStamp is true of an annotation that a command or a controller adds to restart the pods. No apply removes it.
func isStamp(name string) bool {
	return name == "kubectl.kubernetes.io/restartedAt" || strings.HasPrefix(name, "reloader.stakater.com/")
}

func (t *Template) setFingerprints(node *yaml.Node) {
	t.Fingerprint = templateHash{}.of(node, "")
	t.unstamped = t.Fingerprint
	if slices.ContainsFunc(t.Annotations, func(a Annotation) bool { return isStamp(a.Name) }) {
		t.unstamped = templateHash{withoutStamps: true}.of(node, "")
	}
}

// TemplateFingerprintOf is a template's Fingerprint, without decoding it.
func TemplateFingerprintOf(c document.Cursor) uint64 { return templateHash{}.of(c.Node, "") }

// LeavesAsItIs reports whether applying the template over a stored one replaces no pod.
func (t *Template) LeavesAsItIs(stored *Workload) bool {
	return t.Fingerprint == stored.Template.Fingerprint || stored.UID != "" && t.Fingerprint == stored.Template.unstamped
}

// alwaysThere are the mappings for which being empty and being left out are the same. Any other is a pointer in the API.
var alwaysThere = []string{"metadata", "resources", "requests", "limits", "emptyDir", "volumeAttributes"}

// of is 0 for a value that is as good as left out.
func (h templateHash) of(node *yaml.Node, key string) uint64 {
	const prime = 1099511628211
	var sum uint64
	switch document.TypeOf(node) {
	case document.NullType:
	case document.MappingType:
		for i := 0; i < len(node.Content); i += 2 {
			sum += h.entry(node, key, node.Content[i].Value, node.Content[i+1])
		}
	case document.ListType:
		for _, item := range node.Content {
			sum = sum*prime + h.of(item, "") + 1
		}
	default:
		sum = hashText(spelling(node), 0)
	}
	return sum
}

func (h templateHash) entry(mapping *yaml.Node, parent, key string, value *yaml.Node) uint64 {
	kind := document.TypeOf(value)
	switch {
	case IsFreeForm(parent):
		// A ReplicaSet's template is its Deployment's with this label added.
		if key == templateHashLabel || h.withoutStamps && isStamp(key) || kind == document.NullType {
			return 0
		}
		return hashText(key, hashText(value.Value, 0))
	case kind == document.NullType:
		return 0
	case kind != document.MappingType && kind != document.ListType:
		return scalarEntry(mapping, parent, key, value)
	}
	sum := h.of(value, key)
	isDefaulted := parent == "spec" && key == "securityContext"
	if sum == 0 && (kind == document.ListType || IsFreeForm(key) || isDefaulted || slices.Contains(alwaysThere, key)) {
		return 0
	}
	return hashText(key, sum)
}

func scalarEntry(mapping *yaml.Node, parent, key string, value *yaml.Node) uint64 {
	sibling := func(key string) string { return document.Detached(mapping).Get(key).Text() }
	if parent == "requests" || parent == "limits" || parent == "overhead" || key == "sizeLimit" {
		if amount, isQuantity := DecodeQuantity(document.Detached(value)); isQuantity {
			return hashText(key, uint64(amount))
		}
	}
	text := spelling(value)
	switch {
	case text == "" || text == DefaultOf(parent, key):
		return 0
	case key == "imagePullPolicy" && text == DefaultPullPolicy(sibling("image")):
		return 0
	case key == "serviceAccount" && sibling("serviceAccountName") != "": // the older name of one field
		return 0
	case key == "serviceAccount":
		key = "serviceAccountName"
	}
	return hashText(key, hashText(text, 0))
}

// spelling gives each number and boolean one.
func spelling(scalar *yaml.Node) string {
	text := scalar.Value
	isDecimal := text == "0" || strings.Trim(text, "0123456789") == "" && !strings.HasPrefix(text, "0")
	if isDecimal || document.IsString(scalar) {
		return text
	}
	return fmt.Sprint(document.ScalarOf(scalar))
}
