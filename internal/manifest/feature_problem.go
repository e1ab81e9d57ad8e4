package manifest

import (
	"cmp"
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
)

// Lacks records what a release that lacks a feature does with a field that needs it.
func (o *Object) Lacks(f *Feature, v Version, c document.Cursor) {
	key := c.Place().Key()
	help := "remove it, or give --kube-version if the cluster runs another release" + f.releases()
	if v.Minor > NewestMinor {
		v = v.Nearest() // nothing is known of the release itself
	}
	switch {
	case !v.Knows(f):
		o.Problems = append(o.Problems, Problem{
			Verdict: Unknown,
			At:      c.KeyPlace(),
			Message: fmt.Sprintf("Kubernetes %s has no field %q here, so it is rejected or dropped", v, key),
			Help:    help,
		})
	case f.Rejected && v.Minor < cmp.Or(f.DroppedFrom, never):
		o.Reject(c.Place(), help, "Kubernetes %s does not accept %s", v, cmp.Or(f.Name, key))
	default:
		o.Problems = append(o.Problems, Problem{
			Verdict:  Dropped,
			At:       c.Place(),
			Message:  fmt.Sprintf("Kubernetes %s drops %s, as its feature gate is off: %s", v, key, f.InForce),
			Help:     help,
			Harmless: c.Type() == document.MappingType && len(c.Node.Content) == 0,
		})
	}
}

// releases ends a sentence with those that have the feature.
func (f *Feature) releases() string {
	switch {
	case f.On == never:
		return fmt.Sprintf("; none up to 1.%d has it on by default", NewestMinor)
	case f.Gone > 0:
		return fmt.Sprintf("; it was removed in 1.%d", f.Gone)
	case f.Briefly.Minor > 0:
		return fmt.Sprintf("; it works in 1.%[1]d.0 to 1.%[1]d.%d, and from 1.%d", f.Briefly.Minor, f.Briefly.Patch, f.On)
	}
	return fmt.Sprintf("; it works from 1.%d", f.On)
}

// keeps reports whether a feature's field takes effect. A cluster that stored one has the gate on.
func (d decoder) keeps(f *Feature) bool {
	return d.object.UID != "" || d.object.IsDescribed() || d.version.Has(f)
}

// gated reports whether a field is written and takes effect, and notes it if it does not.
func (d decoder) gated(c document.Cursor, f *Feature) bool {
	if c.Written() && !d.keeps(f) {
		d.object.Lacks(f, d.version, c)
		return false
	}
	return c.Written()
}
