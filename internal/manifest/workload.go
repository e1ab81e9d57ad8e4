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

// Workload is an object that runs pods, or a Pod itself. Fields that its kind lacks are zero. Copy it with Clone.
type Workload struct {
	_ noCopy
	Object
	Template *Template
	*Controls

	// Status is a Pod's. Rollout is nil unless the workload comes from a cluster.
	Status  PodStatus
	Rollout *RolloutStatus

	// Applied is set on a manifest that is laid over a cluster, and Replaces is its namesake there, or nil.
	Applied  bool
	Replaces *Workload
}

// Controls are what a workload's spec says beside its template. All Pods share one, as a dump has so many.
type Controls struct {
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
	// ClaimTemplates name a StatefulSet's volumeClaimTemplates.
	ClaimTemplates []document.Field[string]
	// ClaimClasses are their storage classes.
	ClaimClasses []document.Field[string]
	// UnavailableGate is whether a StatefulSet's controller paces updates by maxUnavailable.
	UnavailableGate bool

	// Argo is nil unless it is an Argo Rollout. InvalidSpec is why that controller would refuse it, or nil.
	Argo        *Argo
	InvalidSpec *Problem
	// TemplateFrom is the Deployment that a workloadRef names. That one has OnlyLends set if it runs no pod itself.
	TemplateFrom *Workload
	OnlyLends    bool

	// Retries and Run are a Job's, or those of a CronJob's Jobs.
	Retries *Retries
	Run     *JobRun

	// Scheduled is a DaemonSet's status.desiredNumberScheduled.
	Scheduled document.Field[int]
}

var controlsOfPod = &Controls{Replicas: document.Field[int]{Value: 1}}

// NewWorkload has only metadata and a template.
func NewWorkload(object Object, template *Template) *Workload {
	return &Workload{Object: object, Template: template, Controls: &Controls{}}
}

// Clone is a copy whose own fields, and those of its Controls, may be changed.
func (w *Workload) Clone() *Workload {
	clone := copyOf(w)
	clone.Controls = copyOf(w.Controls)
	return clone
}

// copyOf is for the copies that are meant. go vet reports any other of a type that holds noCopy.
func copyOf[T any](value *T) *T { return new(*value) }

func (d decoder) workload(c document.Cursor) *Workload {
	w := &Workload{Object: *d.object}
	d.object = &w.Object
	kind := w.Descriptor()
	if kind.Bare {
		d.pod(w, c)
		return w
	}
	w.Controls = &Controls{}
	spec := c.Get("spec")
	if kind.jobTemplate {
		spec = spec.Get("jobTemplate", "spec")
	}
	template := spec.Get("template")
	w.Template = d.template(template)
	w.Template.setFingerprints(template.Node)
	w.Selector = d.selector(spec.Get("selector"))
	w.MinReady = spec.Get("minReadySeconds").IntOr(0)
	if kind.frozen != nil {
		w.Frozen = d.freeze(spec, kind.frozen...)
	}
	kind.decodeSpec(d, w, c, spec)
	if kind.Rolls() {
		w.Rollout = decodeRolloutStatus(c, w)
	}
	return w
}

// pod reads an object that is its own template.
func (d decoder) pod(w *Workload, c document.Cursor) {
	w.Template = d.templateWith(c, w.Labels, w.Annotations)
	w.Status = decodePodStatus(c)
	w.Template.Admitted = w.Status.Phase != ""
	w.Controls = controlsOfPod
	d.shareOwner(w)
}

func (d decoder) deployment(w *Workload, _, spec document.Cursor) {
	w.Replicas = spec.Get("replicas").IntOr(1)
	w.Deadline = spec.Get("progressDeadlineSeconds").IntOr(DefaultDeadline)
	w.Paused = spec.Get("paused").Flag()
	rolling := decodeStrategy(w, spec.Get("strategy"))
	quarter := Count{Number: 25, Percent: true}
	w.MaxSurge = d.count(rolling.Get("maxSurge"), quarter)
	w.MaxUnavailable = d.count(rolling.Get("maxUnavailable"), quarter)
}

func (d decoder) statefulSet(w *Workload, _, spec document.Cursor) {
	w.Replicas = spec.Get("replicas").IntOr(1)
	w.ServiceName = spec.Get("serviceName").Text()
	for claim := range spec.Get("volumeClaimTemplates").Items() {
		w.ClaimTemplates = append(w.ClaimTemplates, claim.Get("metadata", "name").TextOr(""))
		w.ClaimClasses = append(w.ClaimClasses, claim.Get("spec", "storageClassName").TextOr(""))
	}
	rolling := decodeStrategy(w, spec.Get("updateStrategy"))
	w.Partition = rolling.Get("partition").IntOr(0)
	w.PodManagement = spec.Get("podManagementPolicy").ChoiceOr(OrderedReady)
	start := spec.Get("ordinals", "start")
	if d.gated(start, startOrdinal) {
		w.FirstOrdinal = start.IntOr(0)
	}
	w.UnavailableGate = d.version.Has(statefulSetMaxUnavailable)
	w.MaxUnavailable = document.Field[Count]{Value: Count{Number: 1}, Place: w.Rolling.Child("maxUnavailable")}
	unavailable := rolling.Get("maxUnavailable")
	if d.gated(unavailable, statefulSetMaxUnavailable) {
		w.MaxUnavailable = d.count(unavailable, Count{Number: 1})
		w.UnavailableGate = true
	}
}

func (d decoder) daemonSet(w *Workload, object, spec document.Cursor) {
	w.Scheduled = object.Get("status", "desiredNumberScheduled").IntOr(0)
	rolling := decodeStrategy(w, spec.Get("updateStrategy"))
	if w.Strategy.Value == OnDelete {
		return // the block is kept but never read
	}
	w.MaxSurge = d.count(rolling.Get("maxSurge"), Count{})
	w.MaxUnavailable = d.count(rolling.Get("maxUnavailable"), Count{Number: 1})
}

func (decoder) replicaSet(w *Workload, _, spec document.Cursor) {
	w.Replicas = spec.Get("replicas").IntOr(1)
}

// decodeStrategy reads the type, and returns the rollingUpdate block.
func decodeStrategy(w *Workload, strategy document.Cursor) document.Cursor {
	rolling := strategy.Get("rollingUpdate")
	w.Strategy = strategy.Get("type").ChoiceOr(RollingUpdate)
	w.Rolling = rolling.Place()
	return rolling
}

// noCopy has go vet report a copy, which would share the Controls.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
