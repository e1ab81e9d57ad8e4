package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// DefaultGrace is that of terminationGracePeriodSeconds.
const DefaultGrace = 30

// Template describes a pod: a workload's template, or a Pod's own metadata and spec.
type Template struct {
	// At is the place of the pod spec.
	At          document.Place
	Labels      document.Field[map[string]string]
	Annotations Annotations
	// Containers are in start order: init containers and sidecars, then the rest.
	Containers    []*Container
	Grace         document.Field[int]
	RestartPolicy document.Field[string]
	// ActiveDeadline is activeDeadlineSeconds, which only pods that finish may have.
	ActiveDeadline document.Place
	// Claims are the PersistentVolumeClaims that it mounts.
	Claims []document.Field[string]
	// EmptyDir is Written if it has such a volume.
	EmptyDir document.Place
	// SharesHost is set if it uses the node's files, network or processes.
	SharesHost bool
	// SharesProcesses is set if no container's first process is PID 1.
	SharesProcesses   bool
	HasReadinessGates bool
	// ConfigMaps are those that it mounts.
	ConfigMaps []string
	// Uses is read only of a deploy hook.
	Uses []Reference
	// Breaches are the pod's own, apart from its containers'.
	Breaches Breaches
	// Requests and Limits are the pod's totals. PodRequests and PodLimits are its own spec.resources.
	Requests    Resources
	Limits      Resources
	PodRequests Resources
	PodLimits   Resources
	overhead    Resources
	// Admitted is set on a Pod from a cluster, which has had its defaults and has its Priority.
	Admitted          bool
	Priority          int
	PriorityClassName document.Field[string]
	NeverPreempts     bool
	// SchedulerName is empty when it is left out.
	SchedulerName string
	// SchedulingGates keep a new pod from the scheduler until some controller removes them.
	SchedulingGates []string
	// Finalizers are the pod's own.
	Finalizers   []string
	FinalizersAt document.Place
	Placement
	// Fingerprint tells whether two templates are the same revision.
	Fingerprint uint64
	unstamped   uint64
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

func (d decoder) template(c document.Cursor) *Template {
	meta := c.Get("metadata")
	spec := c.Get("spec")
	labels := meta.Get("labels")
	t := &Template{
		At:          spec.Place(),
		Labels:      document.Field[map[string]string]{Value: labels.TextMap(), Place: labels.Place()},
		Annotations: decodeAnnotations(meta),
		Grace:       spec.Get("terminationGracePeriodSeconds").IntOr(DefaultGrace),

		RestartPolicy:  spec.Get("restartPolicy").TextOr("Always"),
		ActiveDeadline: spec.Get("activeDeadlineSeconds").Place(),
		Placement:      d.placement(spec),

		Priority:      spec.Get("priority").IntOr(0).Value,
		NeverPreempts: neverPreempts(spec),
		SchedulerName: spec.Get("schedulerName").Text(),
		Finalizers:    meta.Get("finalizers").Texts(),
		overhead:      decodeResources(spec.Get("overhead")),
	}
	if d.keeps(podLevelResources) {
		t.PodRequests = requestsOf(spec.Get("resources"))
		t.PodLimits = limitsOf(spec.Get("resources"))
	}
	if t.Finalizers != nil {
		t.FinalizersAt = meta.Get("finalizers").Place()
	}
	for gate := range spec.Get("schedulingGates").Items() {
		t.SchedulingGates = append(t.SchedulingGates, gate.Get("name").Text())
	}
	if class := spec.Get("priorityClassName"); class.Written() {
		t.PriorityClassName = class.TextOr("")
	}
	if !d.shareContainers(t, spec) {
		hostNetwork := spec.Get("hostNetwork").Flag().Value
		for item := range spec.Get("initContainers").Items() {
			t.Containers = append(t.Containers, d.container(item, Init, hostNetwork))
			t.Containers[len(t.Containers)-1].Breaches = containerBreaches(item, spec)
		}
		for item := range spec.Get("containers").Items() {
			t.Containers = append(t.Containers, d.container(item, Regular, hostNetwork))
			t.Containers[len(t.Containers)-1].Breaches = containerBreaches(item, spec)
		}
		t.Requests, t.Limits = t.ResourcesWith(nil, nil)
	}
	t.SharesHost = spec.Get("hostNetwork").Flag().Value || spec.Get("hostPID").Flag().Value
	t.SharesProcesses = spec.Get("shareProcessNamespace").Flag().Value || spec.Get("hostPID").Flag().Value
	t.HasReadinessGates = spec.Get("readinessGates").Written()
	t.Breaches = podBreaches(spec)
	if d.object.IsHook() {
		t.Uses = decodeReferences(spec)
	}
	for volume := range spec.Get("volumes").Items() {
		if name := volume.Get("configMap", "name").Text(); name != "" {
			t.ConfigMaps = append(t.ConfigMaps, name)
		}
		t.SharesHost = t.SharesHost || volume.Get("hostPath").Written()
		if claim := volume.Get("persistentVolumeClaim", "claimName"); claim.Written() {
			t.Claims = append(t.Claims, claim.TextOr(""))
		}
		// A volume with nothing but a name defaults to emptyDir.
		if empty := volume.Get("emptyDir"); empty.Node != nil || volume.Type() == document.MappingType && len(volume.Node.Content) == 2 {
			t.EmptyDir = empty.Place()
			t.EmptyDir.Written = true
		}
	}
	return t
}
