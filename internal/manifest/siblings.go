package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// dumpedPod is a Pod with which the next may share memory.
type dumpedPod struct {
	// template holds the containers, which have that fingerprint.
	template    *Template
	fingerprint uint64
	previous    *Workload
}

// shareContainers gives a dumped Pod the containers of the one before it, if they are the same
// and have one owner. A dump lists such pods together, and their containers are most of its memory.
func (d decoder) shareContainers(t *Template, spec document.Cursor) bool {
	o := d.object
	last := d.lastPod
	if o.Kind != PodKind || o.UID == "" || o.Owner == nil {
		return false
	}
	sum := hashText(o.Namespace+"/"+o.Owner.Name, 0)
	for _, key := range []string{"hostNetwork", "resources", "overhead", "securityContext"} {
		sum = hashText(key, sum+fingerprint(spec.Get(key).Node))
	}
	for _, list := range []string{"initContainers", "containers"} {
		for container := range spec.Get(list).Items() {
			for key, value := range container.Entries() {
				if key != "volumeMounts" { // each pod's token volume has a name of its own
					sum = hashText(list+key, sum+fingerprint(value.Node))
				}
			}
		}
	}
	if last.template == nil || last.fingerprint != sum {
		last.template = t
		last.fingerprint = sum
		return false
	}
	t.Containers = last.template.Containers
	t.Requests = last.template.Requests
	t.Limits = last.template.Limits
	return true
}

// labels gives a Pod those of the Pod before it, if they are the same.
func (last *dumpedPod) labels(kind string, c document.Cursor) map[string]string {
	if kind == PodKind && last.previous != nil && len(last.previous.Labels) > 0 && c.HasTexts(last.previous.Labels) {
		return last.previous.Labels
	}
	return c.TextMap()
}

// tolerations is the same for those, and otherwise gives a copy.
func (last *dumpedPod) tolerations(kind string, own []Toleration) []Toleration {
	if kind == PodKind && last.previous != nil && slices.Equal(own, last.previous.Template.Tolerations) {
		return last.previous.Template.Tolerations
	}
	return append([]Toleration(nil), own...)
}

// shareOwner drops a Pod's copy of its owner if the Pod before it has the same, and notes the Pod for the next one.
func (d decoder) shareOwner(pod *Workload) {
	previous := d.lastPod.previous
	d.lastPod.previous = pod
	if previous != nil && pod.Owner != nil && previous.Owner != nil && *pod.Owner == *previous.Owner {
		pod.Owner = previous.Owner
	}
}
