package manifest

import "slices"

const defaultGrace = 30

// Template describes a pod: a workload's template, or a Pod's own metadata and spec.
type Template struct {
	// At is the place of the pod spec.
	At          Place
	Labels      Field[map[string]string]
	Annotations Annotations
	// Containers are in start order: init containers and sidecars, then the rest.
	Containers    []*Container
	Grace         Field[int]
	RestartPolicy Field[string]
	// ActiveDeadline is activeDeadlineSeconds, which only pods that finish may have.
	ActiveDeadline Place
	// Claims are the PersistentVolumeClaims that it mounts.
	Claims []Field[string]
	// EmptyDir is Written if it has such a volume.
	EmptyDir Place
	// SharesHost is set if it uses the node's files, network or processes.
	SharesHost       bool
	Requests, Limits Resources
	Placement
	// Fingerprint tells whether two templates are the same revision.
	Fingerprint uint64
}

// HostPorts lists the ports that the pod holds on its node.
func (t *Template) HostPorts() []Port {
	var ports []Port
	for _, container := range t.Containers {
		for _, port := range container.Ports {
			if port.Host.Value > 0 && container.Role != Init {
				ports = append(ports, port)
			}
		}
	}
	return ports
}

// Container finds a container by name, or returns nil.
func (t *Template) Container(name string) *Container {
	if i := slices.IndexFunc(t.Containers, func(c *Container) bool { return c.Name == name }); i >= 0 {
		return t.Containers[i]
	}
	return nil
}

func (d decoder) template(c cursor) *Template {
	meta, spec := c.get("metadata"), c.get("spec")
	labels := meta.get("labels")
	t := &Template{
		At:          spec.place(),
		Labels:      Field[map[string]string]{labels.textMap(), labels.place()},
		Annotations: decodeAnnotations(meta),
		Grace:       spec.get("terminationGracePeriodSeconds").intOr(defaultGrace),

		RestartPolicy:  spec.get("restartPolicy").textOr("Always"),
		ActiveDeadline: spec.get("activeDeadlineSeconds").place(),
		Placement:      d.placement(spec),
	}
	if !d.shareContainers(t, spec) {
		hostNetwork := spec.get("hostNetwork").flag().Value
		for item := range spec.get("initContainers").items() {
			t.Containers = append(t.Containers, d.container(item, Init, hostNetwork))
		}
		for item := range spec.get("containers").items() {
			t.Containers = append(t.Containers, d.container(item, Regular, hostNetwork))
		}
		t.Requests, t.Limits = podResources(spec, requestsOf), podResources(spec, limitsOf)
	}
	t.SharesHost = spec.get("hostNetwork").flag().Value || spec.get("hostPID").flag().Value
	for volume := range spec.get("volumes").items() {
		t.SharesHost = t.SharesHost || volume.get("hostPath").written()
		if claim := volume.get("persistentVolumeClaim", "claimName"); claim.written() {
			t.Claims = append(t.Claims, claim.textOr(""))
		}
		// A volume with nothing but a name defaults to emptyDir.
		if empty := volume.get("emptyDir"); empty.node != nil || typeOf(volume.node) == mappingType && len(volume.node.Content) == 2 {
			t.EmptyDir = empty.place()
			t.EmptyDir.Written = true
		}
	}
	return t
}

// shareContainers gives a dumped Pod the containers of the one before it, if they are the same
// and have one owner. A dump lists such pods together, and their containers are most of its memory.
func (d decoder) shareContainers(t *Template, spec cursor) bool {
	o, last := d.object, &spec.tree.lastPod
	if o.Kind != PodKind || o.UID == "" || o.Owner == nil {
		return false
	}
	sum := hashText(o.Namespace+"/"+o.Owner.Name, 0)
	for _, key := range []string{"hostNetwork", "resources", "overhead"} {
		sum = hashText(key, sum+fingerprint(spec.get(key).node))
	}
	for _, list := range []string{"initContainers", "containers"} {
		for container := range spec.get(list).items() {
			for key, value := range container.entries() {
				if key != "volumeMounts" { // each pod's token volume has a name of its own
					sum = hashText(list+key, sum+fingerprint(value.node))
				}
			}
		}
	}
	if last.template == nil || last.fingerprint != sum {
		last.template, last.fingerprint = t, sum
		return false
	}
	t.Containers, t.Requests, t.Limits = last.template.Containers, last.template.Requests, last.template.Limits
	return true
}
