package manifest

import (
	"maps"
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

// shareWithLastPod drops a Pod's own copy of what has no position, if the Pod before it has the same.
func (d decoder) shareWithLastPod(pod *Workload) {
	previous := d.lastPod.previous
	d.lastPod.previous = pod
	if previous == nil {
		return
	}
	if maps.Equal(pod.Labels, previous.Labels) && len(pod.Labels) > 0 {
		pod.Labels = previous.Labels
		pod.Template.Labels.Value = previous.Labels
	}
	if slices.Equal(pod.Template.Tolerations, previous.Template.Tolerations) {
		pod.Template.Tolerations = previous.Template.Tolerations
	}
	if pod.Owner != nil && previous.Owner != nil && *pod.Owner == *previous.Owner {
		pod.Owner = previous.Owner
	}
}
