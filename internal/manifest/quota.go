package manifest

import "github.com/rollcast/rollcast/internal/document"

// Quota is a ResourceQuota.
type Quota struct {
	Object
	// Scoped quotas count only some pods, and are not modelled.
	Scoped bool
	Limits []QuotaLimit
}

// QuotaLimit is one entry of spec.hard, with its use if the status gives that.
type QuotaLimit struct {
	// Resource is the key, such as requests.cpu.
	Resource   string
	Hard, Used document.Field[int64]
}

func (d decoder) quota(c document.Cursor) *Quota {
	spec := c.Get("spec")
	q := &Quota{Object: *d.object, Scoped: len(spec.Get("scopes").Texts()) > 0 || spec.Get("scopeSelector").Written()}
	amount := func(c document.Cursor) document.Field[int64] {
		value, ok := DecodeQuantity(c)
		field := document.Field[int64]{Value: value, Place: c.Place()}
		field.Written = ok
		return field
	}
	for name, value := range spec.Get("hard").Entries() {
		if hard := amount(value); hard.Written {
			q.Limits = append(q.Limits, QuotaLimit{Resource: name, Hard: hard, Used: amount(c.Get("status", "used", name))})
		}
	}
	return q
}
