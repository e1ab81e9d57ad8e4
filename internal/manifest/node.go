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
	// Deleted is when its deletion began, or zero.
	Deleted  time.Time
	NotReady bool
	// KubeletGone is set when Ready is Unknown: nothing on the node answers.
	KubeletGone bool
	// Capacity is nil when the Node does not say.
	Capacity Resources
	// Allocatable is nil when the Node has no status, and then holds pods of any size.
	Allocatable Resources
	// KubeletVersion is as the Node writes it, such as v1.31.2+k3s1.
	KubeletVersion document.Field[string]
}

func (d decoder) node(c document.Cursor) *Node {
	spec := c.Get("spec")
	status := c.Get("status")
	n := &Node{Object: *d.object, Cordoned: spec.Get("unschedulable").Flag().Value, Allocatable: decodeResources(status.Get("allocatable"))}
	n.Namespace = ""
	n.Deleted = c.Get("metadata", "deletionTimestamp").Time()
	n.KubeletVersion = status.Get("nodeInfo", "kubeletVersion").TextOr("")
	n.Capacity = decodeResources(status.Get("capacity"))
	if n.Allocatable == nil {
		n.Allocatable = n.Capacity
	}
	for taint := range spec.Get("taints").Items() {
		n.Taints = append(n.Taints, decodeTaint(taint))
		if taint.Get("key").Text() == CordonKey {
			n.CordonedAt = taint.Get("timeAdded").Time()
		}
	}
	for c := range status.Get("conditions").Items() {
		if c.Get("type").Text() == "Ready" {
			n.NotReady = c.Get("status").Text() != "True"
			n.KubeletGone = c.Get("status").Text() == "Unknown"
		}
	}
	return n
}
