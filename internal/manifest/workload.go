package manifest

import "github.com/rollcast/rollcast/internal/document"

// Update strategies and pod management policies.
const (
	RollingUpdate = "RollingUpdate"
	Recreate      = "Recreate"
	OnDelete      = "OnDelete"
	OrderedReady  = "OrderedReady"
	Parallel      = "Parallel"
)

// DefaultDeadline is that of progressDeadlineSeconds.
const DefaultDeadline = 600

// Workload is an object that runs pods, or a Pod itself. Fields that its kind lacks are zero.
type Workload struct {
	Object
	Template *Template
	Selector Selector
	Replicas document.Field[int]
	Strategy document.Field[string]
	// Rolling is the place of the rollingUpdate block.
	Rolling                  document.Place
	MaxSurge, MaxUnavailable document.Field[Count]
	MinReady, Deadline       document.Field[int]
	Paused                   document.Field[bool]

	Partition, FirstOrdinal document.Field[int]
	PodManagement           document.Field[string]
	ServiceName             string
	// UnavailableGate is whether a StatefulSet's controller paces updates by maxUnavailable.
	UnavailableGate bool

	// Scheduled is a DaemonSet's status.desiredNumberScheduled.
	Scheduled document.Field[int]
	// Status is a Pod's. Rollout is nil unless the workload comes from a cluster.
	Status  PodStatus
	Rollout *RolloutStatus

	// Applied is set on a manifest that is laid over a cluster, and Replaces is its namesake there, or nil.
	Applied  bool
	Replaces *Workload
}

func (d decoder) workload(c document.Cursor) *Workload {
	spec := c.Get("spec")
	w := &Workload{Object: *d.object}
	d.object = &w.Object
	switch w.Kind {
	case PodKind:
		w.Template, w.Status = d.template(c), decodePodStatus(c)
		w.Replicas.Value, w.Labels, w.Annotations = 1, w.Template.Labels.Value, w.Template.Annotations // one copy will do
		return w
	case CronJob:
		spec = spec.Get("jobTemplate", "spec")
	}
	w.Template = d.template(spec.Get("template"))
	w.Template.Fingerprint = fingerprint(spec.Get("template").Node)
	w.Selector, w.MinReady = d.selector(spec.Get("selector")), spec.Get("minReadySeconds").IntOr(0)
	switch w.Kind {
	case Deployment:
		w.Replicas = spec.Get("replicas").IntOr(1)
		w.Deadline, w.Paused = spec.Get("progressDeadlineSeconds").IntOr(DefaultDeadline), spec.Get("paused").Flag()
		d.strategy(w, spec.Get("strategy"), Count{25, true}, Count{25, true})
	case StatefulSet:
		d.statefulSet(w, spec)
	case DaemonSet:
		w.Scheduled = c.Get("status", "desiredNumberScheduled").IntOr(0)
		d.strategy(w, spec.Get("updateStrategy"), Count{}, Count{Number: 1})
	case ReplicaSet:
		w.Replicas = spec.Get("replicas").IntOr(1)
	default:
		w.Replicas = spec.Get("parallelism").IntOr(1)
	}
	if w.Rolls() {
		w.Rollout = decodeRolloutStatus(c, &w.Object)
	}
	return w
}

func (d decoder) strategy(w *Workload, c document.Cursor, surge, unavailable Count) {
	rolling := c.Get("rollingUpdate")
	w.Strategy, w.Rolling = c.Get("type").ChoiceOr(RollingUpdate), rolling.Place()
	if w.Kind == DaemonSet && w.Strategy.Value == OnDelete {
		return // the block is kept but never read
	}
	w.MaxSurge, w.MaxUnavailable = d.count(rolling.Get("maxSurge"), surge), d.count(rolling.Get("maxUnavailable"), unavailable)
}

func (d decoder) statefulSet(w *Workload, spec document.Cursor) {
	strategy := spec.Get("updateStrategy")
	rolling := strategy.Get("rollingUpdate")
	w.Replicas, w.ServiceName = spec.Get("replicas").IntOr(1), spec.Get("serviceName").Text()
	w.Strategy, w.Rolling = strategy.Get("type").ChoiceOr(RollingUpdate), rolling.Place()
	w.Partition = rolling.Get("partition").IntOr(0)
	w.PodManagement = spec.Get("podManagementPolicy").ChoiceOr(OrderedReady)
	if start := spec.Get("ordinals", "start"); d.gated(start, d.version.hasStartOrdinal(), "ordinals start at 0") {
		w.FirstOrdinal = start.IntOr(0)
	}
	w.UnavailableGate = d.version.HasStatefulSetMaxUnavailable()
	w.MaxUnavailable = document.Field[Count]{Value: Count{Number: 1}, Place: w.Rolling.Child("maxUnavailable")}
	if unavailable := rolling.Get("maxUnavailable"); d.gated(unavailable, w.UnavailableGate, "pods are replaced one at a time") {
		w.MaxUnavailable, w.UnavailableGate = d.count(unavailable, Count{Number: 1}), true
	}
}
