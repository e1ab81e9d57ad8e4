package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// The kinds that run pods.
const (
	Deployment  = "Deployment"
	StatefulSet = "StatefulSet"
	DaemonSet   = "DaemonSet"
	Job         = "Job"
	CronJob     = "CronJob"
	PodKind     = "Pod"
	ReplicaSet  = "ReplicaSet"
	ArgoRollout = "Rollout"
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
	ArgoController
)

// WorkloadKind describes a kind that runs pods. Code asks it, rather than compare the kind's name.
type WorkloadKind struct {
	Name string
	// API is zero for a kind that is only ever met as the owner of Pods.
	API API
	// Resource is its plural in the API's paths, and ShortName is kubectl's, if it has one.
	Resource  string
	ShortName string
	// jobTemplate is set if the spec that holds the pod template is itself inside spec.jobTemplate.
	jobTemplate bool
	// decodeSpec reads the fields that are the kind's own. The template, selector and minReadySeconds are read for all.
	decodeSpec func(d decoder, w *Workload, object, spec document.Cursor)
	// frozen are the keys of its spec that cannot be updated, and those that say when they can.
	frozen []string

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

	// HoldsRevision is set if it stands between a workload and the pods of one template, and so is not forecast itself.
	HoldsRevision bool
	// FoldsIntoOwner is set if it counts as part of its owner, where that is in the input.
	FoldsIntoOwner bool
}

const (
	templateHashLabel = "pod-template-hash"
	revisionHashLabel = "controller-revision-hash"
)

var appsAPI = API{
	Current: "apps/v1",
	Older:   map[string]int{"extensions/v1beta1": 16, "apps/v1beta1": 16, "apps/v1beta2": 16},
	Strict:  true,
}

var workloadKinds = []*WorkloadKind{
	{
		Name:          Deployment,
		API:           appsAPI,
		Resource:      "deployments",
		ShortName:     "deploy",
		decodeSpec:    decoder.deployment,
		frozen:        []string{"selector"},
		Controller:    DeploymentController,
		RevisionLabel: templateHashLabel,
		Scales:        true,
		Surges:        true,
		Pauses:        true,
		HasDeadline:   true,
	},
	{
		Name:          StatefulSet,
		API:           appsAPI,
		Resource:      "statefulsets",
		ShortName:     "sts",
		decodeSpec:    decoder.statefulSet,
		frozen:        []string{"selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"},
		Controller:    StatefulSetController,
		RevisionLabel: revisionHashLabel,
		Scales:        true,
		Ordinals:      true,
	},
	{
		Name:          DaemonSet,
		API:           appsAPI,
		Resource:      "daemonsets",
		ShortName:     "ds",
		decodeSpec:    decoder.daemonSet,
		frozen:        []string{"selector"},
		Controller:    DaemonSetController,
		RevisionLabel: revisionHashLabel,
		Surges:        true,
		OnEachNode:    true,
		StaysOnDrain:  true,
	},
	{
		Name:          ArgoRollout,
		API:           API{Current: ArgoGroup + "/v1alpha1", AnyVersion: true},
		Resource:      "rollouts",
		ShortName:     "ro",
		decodeSpec:    decoder.argoRollout,
		Controller:    ArgoController,
		RevisionLabel: "rollouts-pod-template-hash",
		Scales:        true,
		Surges:        true,
		Pauses:        true,
		HasDeadline:   true,
	},
	{
		Name:          ReplicaSet,
		API:           appsAPI,
		Resource:      "replicasets",
		ShortName:     "rs",
		decodeSpec:    decoder.replicaSet,
		frozen:        []string{"selector"},
		RevisionLabel: revisionHashLabel,
		HoldsRevision: true,
	},
	{
		Name:          CronJob,
		API:           API{Current: "batch/v1", Strict: true, Older: map[string]int{"batch/v1beta1": 25, "batch/v2alpha1": 21}},
		Resource:      "cronjobs",
		ShortName:     "cj",
		decodeSpec:    decoder.job,
		jobTemplate:   true,
		RevisionLabel: revisionHashLabel,
		Batch:         true,
	},
	{
		Name:           Job,
		API:            API{Current: "batch/v1", Strict: true},
		Resource:       "jobs",
		frozen:         []string{"selector", "template", "suspend", "ttlSecondsAfterFinished"},
		decodeSpec:     decoder.job,
		RevisionLabel:  revisionHashLabel,
		Batch:          true,
		FoldsIntoOwner: true,
	},
	{
		Name:          PodKind,
		API:           API{Current: "v1", Strict: true},
		Resource:      "pods",
		ShortName:     "po",
		RevisionLabel: revisionHashLabel,
		Bare:          true,
	},
	{Name: NodeKind, RevisionLabel: revisionHashLabel, StaysOnDrain: true},
}

// otherKind stands for custom owners: all that is assumed is that an evicted pod is replaced.
var otherKind = &WorkloadKind{RevisionLabel: revisionHashLabel}

// WorkloadKinds lists the kinds that are decoded into a Workload.
func WorkloadKinds() []*WorkloadKind { return decodedKinds }

var decodedKinds = slices.DeleteFunc(slices.Clone(workloadKinds), func(k *WorkloadKind) bool { return k.API.Current == "" })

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

// Rolls reports whether a template change replaces the pods.
func (k *WorkloadKind) Rolls() bool { return k.Controller != NoController }

// ReplacesInPlace reports whether each new pod takes the name or the node of one old pod, rather than go wherever it fits.
func (k *WorkloadKind) ReplacesInPlace() bool { return k.Ordinals || k.OnEachNode }

// Descriptor describes the workload's kind.
func (w *Workload) Descriptor() *WorkloadKind { return KindNamed(w.Kind) }

// Rolls reports whether a template change replaces the pods.
func (w *Workload) Rolls() bool { return w.Descriptor().Rolls() }

// RolledBy reports whether that controller rolls the workload out. It is for what is true of the controller's own code.
func (w *Workload) RolledBy(controller Controller) bool {
	return w.Descriptor().Controller == controller
}

// Scales reports whether the kind has a replica count.
func (w *Workload) Scales() bool { return w.Descriptor().Scales }

// IsBatch reports whether the kind runs pods to completion.
func (w *Workload) IsBatch() bool { return w.Descriptor().Batch }
