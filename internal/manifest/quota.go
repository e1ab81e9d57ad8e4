package manifest

import "github.com/rollcast/rollcast/internal/document"

// Quota is a ResourceQuota.
type Quota struct {
	Object
	// Scopes must all hold of a pod for it to count.
	Scopes []QuotaScope
	Limits []QuotaLimit
}

// QuotaScope is an entry of scopes or of scopeSelector. Only PriorityClass has values.
type QuotaScope struct {
	Name     string
	Operator string
	Values   []string
}

// QuotaLimit is one entry of spec.hard, with its use if the status gives that.
type QuotaLimit struct {
	// Resource is the key, such as requests.cpu.
	Resource   string
	Hard, Used document.Field[int64]
}

func (d decoder) quota(c document.Cursor) *Quota {
	spec := c.Get("spec")
	q := &Quota{Object: *d.object}
	for _, name := range spec.Get("scopes").Texts() {
		q.Scopes = append(q.Scopes, QuotaScope{Name: name, Operator: "Exists"})
	}
	for scope := range spec.Get("scopeSelector", "matchExpressions").Items() {
		q.Scopes = append(q.Scopes, QuotaScope{Name: scope.Get("scopeName").Text(), Operator: scope.Get("operator").Text(), Values: scope.Get("values").Texts()})
	}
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
