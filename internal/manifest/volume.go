package manifest

import "github.com/rollcast/rollcast/internal/document"

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Object
	AccessModes document.Field[[]string]
}

func (d decoder) claim(c document.Cursor) *Claim {
	modes := c.Get("spec", "accessModes")
	return &Claim{Object: *d.object, AccessModes: document.Field[[]string]{Value: modes.Texts(), Place: modes.Place()}}
}
