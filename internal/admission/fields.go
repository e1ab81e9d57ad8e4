package admission

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

func validCount(o *manifest.Object, field document.Field[manifest.Count], capped bool) {
	o.RejectNegative(document.Field[int]{Value: field.Value.Number, Place: field.Place})
	if capped && field.Value.Percent && field.Value.Number > 100 {
		o.Reject(field.Place, "write 100% at most", "%s cannot be %s", field.Key(), field.Value)
	}
}

func oneOf(o *manifest.Object, field document.Field[string], allowed ...string) {
	if slices.Contains(allowed, field.Value) {
		return
	}
	help := "write " + strings.Join(allowed, " or ")
	if nearest, ok := words.Nearest(field.Value, allowed); ok {
		help = "write " + nearest
	}
	o.Reject(field.Place, help, "%s cannot be %q for a %s", field.Key(), field.Value, o.Kind)
}

// writtenFirst orders two places so that a message points at a line that the user wrote.
func writtenFirst(a, b document.Place) (first, second document.Place) {
	if !a.Written && b.Written {
		return b, a
	}
	return a, b
}
