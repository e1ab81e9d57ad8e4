package manifest

import (
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

// CordonKey is the key of the taint that stands for a cordon.
const CordonKey = "node.kubernetes.io/unschedulable"

// Node is a Node.
type Node struct {
	Object
	Taints   []Taint
	Cordoned bool
	// CordonedAt is zero if the Node does not say.
	CordonedAt time.Time
	NotReady   bool
	// Allocatable is nil when the Node has no status, and then holds pods of any size.
	Allocatable Resources
}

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

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Object
	AccessModes document.Field[[]string]
}

func (d decoder) node(c document.Cursor) *Node {
	spec := c.Get("spec")
	status := c.Get("status")
	n := &Node{Object: *d.object, Cordoned: spec.Get("unschedulable").Flag().Value, Allocatable: decodeResources(status.Get("allocatable"))}
	n.Namespace = ""
	if n.Allocatable == nil {
		n.Allocatable = decodeResources(status.Get("capacity"))
	}
	for taint := range spec.Get("taints").Items() {
		n.Taints = append(n.Taints, decodeTaint(taint))
		if taint.Get("key").Text() == CordonKey {
			n.CordonedAt = taint.Get("timeAdded").Time()
		}
	}
	for c := range status.Get("conditions").Items() {
		n.NotReady = n.NotReady || c.Get("type").Text() == "Ready" && c.Get("status").Text() != "True"
	}
	return n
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

func (d decoder) claim(c document.Cursor) *Claim {
	modes := c.Get("spec", "accessModes")
	return &Claim{Object: *d.object, AccessModes: document.Field[[]string]{Value: modes.Texts(), Place: modes.Place()}}
}
