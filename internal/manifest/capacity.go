package manifest

import "time"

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
	Hard, Used Field[int64]
}

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Object
	AccessModes Field[[]string]
}

func (d decoder) node(c cursor) *Node {
	spec, status := c.get("spec"), c.get("status")
	n := &Node{Object: *d.object, Cordoned: spec.get("unschedulable").flag().Value, Allocatable: status.get("allocatable").resources()}
	n.Namespace = ""
	if n.Allocatable == nil {
		n.Allocatable = status.get("capacity").resources()
	}
	for taint := range spec.get("taints").items() {
		if n.Taints = append(n.Taints, decodeTaint(taint)); taint.get("key").text() == CordonKey {
			n.CordonedAt = taint.get("timeAdded").time()
		}
	}
	for c := range status.get("conditions").items() {
		n.NotReady = n.NotReady || c.get("type").text() == "Ready" && c.get("status").text() != "True"
	}
	return n
}

func (d decoder) quota(c cursor) *Quota {
	spec := c.get("spec")
	q := &Quota{Object: *d.object, Scoped: len(spec.get("scopes").texts()) > 0 || spec.get("scopeSelector").written()}
	amount := func(c cursor) Field[int64] {
		value, ok := c.quantity()
		field := Field[int64]{value, c.place()}
		field.Written = ok
		return field
	}
	for name, value := range spec.get("hard").entries() {
		if hard := amount(value); hard.Written {
			q.Limits = append(q.Limits, QuotaLimit{name, hard, amount(c.get("status", "used", name))})
		}
	}
	return q
}

func (d decoder) claim(c cursor) *Claim {
	modes := c.get("spec", "accessModes")
	return &Claim{Object: *d.object, AccessModes: Field[[]string]{modes.texts(), modes.place()}}
}
