package manifest

import (
	"reflect"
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

	// SharesHost is set if it uses the node's files, network or processes.
	SharesHost bool
	// SharesProcesses is set if no container's first process is PID 1.
	SharesProcesses   bool
	HasReadinessGates bool
	// Breaches are the pod's own, apart from its containers'.
	Breaches Breaches

	// Admitted is set on a Pod from a cluster, which has had its defaults and has its Priority.
	Admitted      bool
	NeverPreempts bool
	Priority      int
	// SchedulerName is empty when it is left out.
	SchedulerName string
	// Requests and Limits are the pod's totals.
	Requests Resources
	Limits   Resources
	Placement
	*Extras

	// Fingerprint tells whether two templates are the same revision.
	Fingerprint uint64
	unstamped   uint64
}

// Extras are the fields that many pods leave out. Those pods share an empty one, so it is never changed once it is read.
type Extras struct {
	// ActiveDeadline is activeDeadlineSeconds, which only pods that finish may have.
	ActiveDeadline document.Place
	// Claims are the PersistentVolumeClaims that it mounts.
	Claims []document.Field[string]
	// EmptyDir is Written if it has such a volume.
	EmptyDir document.Place
	// ConfigMaps are those that it mounts.
	ConfigMaps []string
	// Uses is read only of a deploy hook.
	Uses []Reference

	// PodRequests and PodLimits are its own spec.resources.
	PodRequests Resources
	PodLimits   Resources
	overhead    Resources

	PriorityClassName document.Field[string]
	// SchedulingGates keep a new pod from the scheduler until some controller removes them.
	SchedulingGates []string
	// Finalizers are the pod's own.
	Finalizers   []string
	FinalizersAt document.Place
}

// WithClaims is a copy that mounts other claims.
func (t *Template) WithClaims(claims []document.Field[string]) *Template {
	other := copyOf(t)
	other.Extras = copyOf(t.Extras)
	other.Claims = claims
	return other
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
	return d.templateWith(c, meta.Get("labels").TextMap(), decodeAnnotations(meta))
}

func (d decoder) templateWith(c document.Cursor, labels map[string]string, annotations Annotations) *Template {
	meta := c.Get("metadata")
	spec := c.Get("spec")
	hostNetwork := spec.Get("hostNetwork").Flag().Value
	hostPID := spec.Get("hostPID").Flag().Value
	t := &Template{
		At:                spec.Place(),
		Labels:            document.Field[map[string]string]{Value: labels, Place: meta.Get("labels").Place()},
		Annotations:       annotations,
		Grace:             spec.Get("terminationGracePeriodSeconds").IntOr(DefaultGrace),
		RestartPolicy:     spec.Get("restartPolicy").TextOr("Always"),
		SharesHost:        hostNetwork || hostPID,
		SharesProcesses:   hostPID || spec.Get("shareProcessNamespace").Flag().Value,
		HasReadinessGates: spec.Get("readinessGates").Written(),
		Breaches:          podBreaches(spec),
		NeverPreempts:     neverPreempts(spec),
		Priority:          spec.Get("priority").IntOr(0).Value,
		SchedulerName:     spec.Get("schedulerName").Text(),
		Placement:         d.placement(spec),
		Extras:            d.extras(meta, spec),
	}
	t.SharesHost = t.SharesHost || t.Breaches&usesHostPath != 0
	if d.shareContainers(t, spec) {
		return t
	}
	add := func(list string, role Role) {
		for item := range spec.Get(list).Items() {
			container := d.container(item, role, hostNetwork)
			container.Breaches = containerBreaches(item, spec)
			t.Containers = append(t.Containers, container)
		}
	}
	add("initContainers", Init)
	add("containers", Regular)
	t.Requests, t.Limits = t.ResourcesWith(nil, nil)
	return t
}

var noExtras Extras

func (d decoder) extras(meta, spec document.Cursor) *Extras {
	e := Extras{Finalizers: meta.Get("finalizers").Texts(), overhead: decodeResources(spec.Get("overhead"))}
	if e.Finalizers != nil {
		e.FinalizersAt = meta.Get("finalizers").Place()
	}
	if deadline := spec.Get("activeDeadlineSeconds"); deadline.Written() {
		e.ActiveDeadline = deadline.Place()
	}
	if resources := spec.Get("resources"); resources.Written() && d.keeps(podLevelResources) {
		e.PodRequests, e.PodLimits = decodeRequirements(resources)
	}
	for gate := range spec.Get("schedulingGates").Items() {
		e.SchedulingGates = append(e.SchedulingGates, gate.Get("name").Text())
	}
	if class := spec.Get("priorityClassName"); class.Written() {
		e.PriorityClassName = class.TextOr("")
	}
	if d.object.IsHook() {
		e.Uses = decodeReferences(spec)
	}
	for volume := range spec.Get("volumes").Items() {
		e.addVolume(volume)
	}
	return sharedIfZero(e, &noExtras)
}

func (e *Extras) addVolume(volume document.Cursor) {
	if name := volume.Get("configMap", "name").Text(); name != "" {
		e.ConfigMaps = append(e.ConfigMaps, name)
	}
	if claim := volume.Get("persistentVolumeClaim", "claimName"); claim.Written() {
		e.Claims = append(e.Claims, claim.TextOr(""))
	}
	// A volume with nothing but a name defaults to emptyDir.
	if empty := volume.Get("emptyDir"); empty.Node != nil || volume.Type() == document.MappingType && len(volume.Node.Content) == 2 {
		e.EmptyDir = empty.Place()
		e.EmptyDir.Written = true
	}
}

func sharedIfZero[T any](value T, zero *T) *T {
	if reflect.ValueOf(&value).Elem().IsZero() {
		return zero
	}
	return new(value)
}
