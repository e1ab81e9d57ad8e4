package manifest

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// figureField matches the paths that times and counts are worked out from.
var figureField = lazy.Regexp(`[rR]eplica|[sS]trategy|Seconds$|Threshold$|Probe$|lifecycle|\.paused$|podManagementPolicy|\.ordinals|` +
	`minAvailable|maxUnavailable|nodeSelector|nodeName|nodeAffinity|tolerations|maxSkew|(spec|template|ontainers)$`)

// placeholders lists those of an object. It leaves out what a container or another program
// expands for itself, and what no forecast reads.
func placeholders(c document.Cursor, found []document.Field[string]) []document.Field[string] {
	if c.IsPlaceholder() {
		at := c.Place()
		at.Unknown = true
		for _, text := range c.Placeholders() {
			found = append(found, document.Field[string]{Value: text, Place: at})
		}
	}
	for item := range c.Items() {
		found = placeholders(item, found)
	}
	for key, value := range c.Entries() {
		isOthersAnnotation := strings.HasSuffix(c.Path(), "annotations") && !strings.HasPrefix(key, "rollcast/")
		if !isOthersAnnotation && !slices.Contains([]string{"command", "args", "env", "httpHeaders", "subPathExpr", "status", "sops"}, key) {
			found = placeholders(value, found)
		}
	}
	return found
}

// UnknownFigures are the object's placeholders that its times or counts depend on.
func (o *Object) UnknownFigures() (unknown []document.Field[string]) {
	for _, p := range o.Placeholders {
		if figureField().MatchString(p.Path) {
			unknown = append(unknown, p)
		}
	}
	return unknown
}

// IsPlaceholder reports whether the field at a path is a placeholder, or lies inside one.
func (o *Object) IsPlaceholder(path string) bool {
	return slices.ContainsFunc(o.Placeholders, func(p document.Field[string]) bool { return isWithin(path, p.Path) })
}

// HoldsPlaceholder reports whether there is one at or below a path.
func (o *Object) HoldsPlaceholder(path string) bool {
	return slices.ContainsFunc(o.Placeholders, func(p document.Field[string]) bool { return isWithin(p.Path, path) })
}

func isWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// HasPlaceholderInTemplate reports whether a pipeline has yet to fill in a part of the pods.
func (w *Workload) HasPlaceholderInTemplate() bool {
	return slices.ContainsFunc(w.Placeholders, func(p document.Field[string]) bool { return strings.HasPrefix(p.Path, "spec.template.") })
}
