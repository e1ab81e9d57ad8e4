package live

import (
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Need is what a command reads beside the workloads, their pods and their limits.
type Need int

// The needs.
const (
	// Nodes are needed to place pods.
	Nodes Need = 1 << iota
	// OtherNamespaces adds their pods, which take room on the nodes.
	OtherNamespaces
	// RoutesAndClaims are how requests and volumes reach a workload.
	RoutesAndClaims
	Events
)

// kind is a kind that is listed.
type kind struct {
	APIVersion, Name, Resource string
	need                       Need
	// custom is set for one that a cluster may lack, and bulk for one whose source nobody reads.
	custom, bulk bool
}

// allKinds are all that is ever asked for. Secrets and ConfigMaps are not among them.
func allKinds() []kind {
	const gateway = "gateway.networking.k8s.io/v1"
	kinds := []kind{{APIVersion: "v1", Name: manifest.NodeKind, Resource: "nodes", need: Nodes, bulk: true}}
	for _, workload := range manifest.WorkloadKinds() {
		madeByController := workload.HoldsRevision || workload.Bare
		kinds = append(kinds, kind{APIVersion: workload.API.Current, Name: workload.Name, Resource: workload.Resource, bulk: madeByController})
	}
	return append(kinds, []kind{
		{APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets"},
		{APIVersion: "autoscaling/v2", Name: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers"},
		{APIVersion: "v1", Name: "ResourceQuota", Resource: "resourcequotas"},
		{APIVersion: "v1", Name: "Event", Resource: "events", need: Events, bulk: true},
		{APIVersion: "v1", Name: "Service", Resource: "services", need: RoutesAndClaims},
		{APIVersion: "v1", Name: "PersistentVolumeClaim", Resource: "persistentvolumeclaims", need: RoutesAndClaims},
		{APIVersion: "networking.k8s.io/v1", Name: "Ingress", Resource: "ingresses", need: RoutesAndClaims},
		{APIVersion: "keda.sh/v1alpha1", Name: "ScaledObject", Resource: "scaledobjects", need: RoutesAndClaims, custom: true},
		{APIVersion: gateway, Name: "HTTPRoute", Resource: "httproutes", need: RoutesAndClaims, custom: true},
		{APIVersion: gateway, Name: "GRPCRoute", Resource: "grpcroutes", need: RoutesAndClaims, custom: true},
	}...)
}

func kindsFor(needs Need) []kind {
	return slices.DeleteFunc(allKinds(), func(k kind) bool { return k.need&needs != k.need })
}

func (k kind) groupPath() string {
	if k.APIVersion == "v1" {
		return "/api/v1"
	}
	return "/apis/" + k.APIVersion
}

// path lists the kind in a namespace, or in all if that is empty.
func (k kind) path(namespace string) string {
	if namespace == "" {
		return path.Join(k.groupPath(), k.Resource)
	}
	return path.Join(k.groupPath(), "namespaces", namespace, k.Resource)
}
