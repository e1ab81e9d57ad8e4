package manifest

// The kinds that run pods.
const (
	Deployment  = "Deployment"
	StatefulSet = "StatefulSet"
	DaemonSet   = "DaemonSet"
	Job         = "Job"
	CronJob     = "CronJob"
	PodKind     = "Pod"
	ReplicaSet  = "ReplicaSet"
	// NodeKind owns the API's copy of a static pod.
	NodeKind = "Node"
)

// Controller names one of the simulator's reconciliation loops.
type Controller int

// NoController is for a kind whose pods a template change does not replace.
const (
	NoController Controller = iota
	DeploymentController
	StatefulSetController
	DaemonSetController
)

// WorkloadKind describes a kind that runs pods. Code asks it, rather than compare the kind's name.
type WorkloadKind struct {
	Name string
	// Controller rolls it out.
	Controller Controller
	// RevisionLabel is the pod label by which that controller tells templates apart.
	RevisionLabel string

	// Scales is set if it has spec.replicas, which an autoscaler may drive.
	Scales bool
	// Surges is set if a new pod can start while the one that it replaces still runs.
	Surges bool
	// Pauses is set if it has spec.paused, and HasDeadline if it has progressDeadlineSeconds.
	Pauses      bool
	HasDeadline bool
	// OnEachNode is set if it runs one pod on every eligible node.
	OnEachNode bool
	// Ordinals is set if a replacement takes the name of the pod that it replaces.
	Ordinals bool
	// Batch is set if its pods run to completion.
	Batch bool

	// StaysOnDrain is set if a drain passes its running pods over.
	StaysOnDrain bool
	// Bare is set if nothing recreates its pod after an eviction.
	Bare bool
}

const (
	templateHashLabel = "pod-template-hash"
	revisionHashLabel = "controller-revision-hash"
)

var workloadKinds = []*WorkloadKind{
	{
		Name:          Deployment,
		Controller:    DeploymentController,
		RevisionLabel: templateHashLabel,
		Scales:        true,
		Surges:        true,
		Pauses:        true,
		HasDeadline:   true,
	},
	{
		Name:          StatefulSet,
		Controller:    StatefulSetController,
		RevisionLabel: revisionHashLabel,
		Scales:        true,
		Ordinals:      true,
	},
	{
		Name:          DaemonSet,
		Controller:    DaemonSetController,
		RevisionLabel: revisionHashLabel,
		Surges:        true,
		OnEachNode:    true,
		StaysOnDrain:  true,
	},
	{Name: Job, RevisionLabel: revisionHashLabel, Batch: true},
	{Name: CronJob, RevisionLabel: revisionHashLabel, Batch: true},
	{Name: PodKind, RevisionLabel: revisionHashLabel, Bare: true},
	{Name: NodeKind, RevisionLabel: revisionHashLabel, StaysOnDrain: true},
}

// otherKind stands for a ReplicaSet and for custom owners: all that is assumed is that an evicted pod is replaced.
var otherKind = &WorkloadKind{RevisionLabel: revisionHashLabel}

// KindNamed returns a kind's descriptor. It is never nil.
func KindNamed(name string) *WorkloadKind {
	for _, kind := range workloadKinds {
		if kind.Name == name {
			return kind
		}
	}
	return otherKind
}

// HasNoScale reports whether the disruption controller finds no replica count to work a budget out from.
func (k *WorkloadKind) HasNoScale() bool { return k.Batch || k.StaysOnDrain }

// Descriptor describes the workload's kind.
func (w *Workload) Descriptor() *WorkloadKind { return KindNamed(w.Kind) }

// Rolls reports whether a template change replaces the pods.
func (w *Workload) Rolls() bool { return w.Descriptor().Controller != NoController }

// Scales reports whether the kind has a replica count.
func (w *Workload) Scales() bool { return w.Descriptor().Scales }

// IsBatch reports whether the kind runs pods to completion.
func (w *Workload) IsBatch() bool { return w.Descriptor().Batch }
