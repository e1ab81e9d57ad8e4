package manifest

// Update strategies and pod management policies.
const (
	RollingUpdate = "RollingUpdate"
	Recreate      = "Recreate"
	OnDelete      = "OnDelete"
	OrderedReady  = "OrderedReady"
	Parallel      = "Parallel"
)

const defaultDeadline = 600

// Workload is an object that runs pods, or a Pod itself. Fields that its kind lacks are zero.
type Workload struct {
	Object
	Template *Template
	Selector Selector
	Replicas Field[int]
	Strategy Field[string]
	// Rolling is the place of the rollingUpdate block.
	Rolling                  Place
	MaxSurge, MaxUnavailable Field[Count]
	MinReady, Deadline       Field[int]
	Paused                   Field[bool]

	Partition, FirstOrdinal Field[int]
	PodManagement           Field[string]
	ServiceName             string
	// UnavailableGate is whether a StatefulSet's controller paces updates by maxUnavailable.
	UnavailableGate bool

	// Scheduled is a DaemonSet's status.desiredNumberScheduled.
	Scheduled Field[int]
	// Status is a Pod's. Rollout is nil unless the workload comes from a cluster.
	Status  PodStatus
	Rollout *RolloutStatus

	// Applied is set on a manifest that is laid over a cluster, and Replaces is its namesake there, or nil.
	Applied  bool
	Replaces *Workload
}

func (d decoder) workload(c cursor) *Workload {
	spec := c.get("spec")
	w := &Workload{Object: *d.object}
	d.object = &w.Object
	switch w.Kind {
	case PodKind:
		w.Template, w.Status = d.template(c), decodePodStatus(c)
		w.Replicas.Value, w.Labels, w.Annotations = 1, w.Template.Labels.Value, w.Template.Annotations // one copy will do
		return w
	case CronJob:
		spec = spec.get("jobTemplate", "spec")
	}
	w.Template = d.template(spec.get("template"))
	w.Template.Fingerprint = fingerprint(spec.get("template").node)
	w.Selector, w.MinReady = d.selector(spec.get("selector")), spec.get("minReadySeconds").intOr(0)
	switch w.Kind {
	case Deployment:
		w.Replicas = spec.get("replicas").intOr(1)
		w.Deadline, w.Paused = spec.get("progressDeadlineSeconds").intOr(defaultDeadline), spec.get("paused").flag()
		d.strategy(w, spec.get("strategy"), Count{25, true}, Count{25, true})
	case StatefulSet:
		d.statefulSet(w, spec)
	case DaemonSet:
		w.Scheduled = c.get("status", "desiredNumberScheduled").intOr(0)
		d.strategy(w, spec.get("updateStrategy"), Count{}, Count{Number: 1})
	case ReplicaSet:
		w.Replicas = spec.get("replicas").intOr(1)
	default:
		w.Replicas = spec.get("parallelism").intOr(1)
	}
	if w.Rolls() {
		w.Rollout = decodeRolloutStatus(c, &w.Object)
	}
	return w
}

func (d decoder) strategy(w *Workload, c cursor, surge, unavailable Count) {
	rolling := c.get("rollingUpdate")
	w.Strategy, w.Rolling = c.get("type").choiceOr(RollingUpdate), rolling.place()
	if w.Kind == DaemonSet && w.Strategy.Value == OnDelete {
		return // the block is kept but never read
	}
	w.MaxSurge, w.MaxUnavailable = d.count(rolling.get("maxSurge"), surge), d.count(rolling.get("maxUnavailable"), unavailable)
}

func (d decoder) statefulSet(w *Workload, spec cursor) {
	strategy := spec.get("updateStrategy")
	rolling := strategy.get("rollingUpdate")
	w.Replicas, w.ServiceName = spec.get("replicas").intOr(1), spec.get("serviceName").text()
	w.Strategy, w.Rolling = strategy.get("type").choiceOr(RollingUpdate), rolling.place()
	w.Partition = rolling.get("partition").intOr(0)
	w.PodManagement = spec.get("podManagementPolicy").choiceOr(OrderedReady)
	if start := spec.get("ordinals", "start"); d.gated(start, d.version.hasStartOrdinal(), "ordinals start at 0") {
		w.FirstOrdinal = start.intOr(0)
	}
	w.UnavailableGate = d.version.HasStatefulSetMaxUnavailable()
	w.MaxUnavailable = Field[Count]{Count{Number: 1}, w.Rolling.Child("maxUnavailable")}
	if unavailable := rolling.get("maxUnavailable"); d.gated(unavailable, w.UnavailableGate, "pods are replaced one at a time") {
		w.MaxUnavailable, w.UnavailableGate = d.count(unavailable, Count{Number: 1}), true
	}
}
