package live

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Need is what a command reads beside the workloads, their pods and their limits.
type Need int

// The needs.
const (
	// Nodes are needed to place pods. So is all else that decides whether a new pod is admitted, and where it fits.
	Nodes Need = 1 << iota
	// OtherNamespaces adds their pods, which take room on the nodes.
	OtherNamespaces
	// Routes are how requests reach a workload, and what KEDA scales it by.
	Routes
	Events
	// NodePools are Karpenter's, with its NodeClaims.
	NodePools
	// ScaleUps are the few Events that show a cluster autoscaler which runs out of sight.
	ScaleUps

	// Everything is what any command reads of the namespaces in its scope.
	Everything = Nodes | Routes | Events | NodePools
)

// kind is a kind that is listed.
type kind struct {
	APIVersion, Name, Resource string
	need                       Need
	// custom is set for one that a cluster may lack, and bulk for one whose source nobody reads.
	custom, bulk  bool
	clusterScoped bool
	// fields is a field selector, or empty.
	fields string
}

// allKinds are all that is ever asked for, but for the custom kinds that own pods. Secrets and ConfigMaps are not among them.
func allKinds() []kind {
	const gateway = "gateway.networking.k8s.io/v1"
	const admission = "admissionregistration.k8s.io/v1"
	const argo = manifest.ArgoGroup + "/v1alpha1"
	const karpenter = "karpenter.sh/v1"
	kinds := []kind{{APIVersion: "v1", Name: manifest.NodeKind, Resource: "nodes", need: Nodes, bulk: true, clusterScoped: true}}
	for _, workload := range manifest.WorkloadKinds() {
		madeByController := workload.HoldsRevision || workload.Bare
		kinds = append(kinds, kind{
			APIVersion: workload.API.Current, Name: workload.Name, Resource: workload.Resource, custom: workload.API.AnyVersion, bulk: madeByController,
		})
	}
	return append(kinds, []kind{
		{APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets"},
		{APIVersion: "autoscaling/v2", Name: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers"},
		{APIVersion: "v1", Name: "ResourceQuota", Resource: "resourcequotas"},
		{APIVersion: "v1", Name: "Event", Resource: "events", need: Events, bulk: true},
		{APIVersion: "v1", Name: "Event", Resource: "events", need: ScaleUps, bulk: true, fields: "reason=TriggeredScaleUp"},
		{APIVersion: "v1", Name: "Service", Resource: "services", need: Nodes},
		{APIVersion: "v1", Name: "PersistentVolumeClaim", Resource: "persistentvolumeclaims", need: Nodes},
		{APIVersion: "v1", Name: "PersistentVolume", Resource: "persistentvolumes", need: Nodes, clusterScoped: true},
		{APIVersion: "v1", Name: "LimitRange", Resource: "limitranges", need: Nodes},
		{APIVersion: "v1", Name: "Namespace", Resource: "namespaces", need: Nodes, bulk: true, clusterScoped: true},
		{APIVersion: "apps/v1", Name: "ControllerRevision", Resource: "controllerrevisions", need: Nodes, bulk: true},
		{APIVersion: "scheduling.k8s.io/v1", Name: "PriorityClass", Resource: "priorityclasses", need: Nodes, clusterScoped: true},
		{APIVersion: admission, Name: "ValidatingWebhookConfiguration", Resource: "validatingwebhookconfigurations", need: Nodes, clusterScoped: true},
		{APIVersion: admission, Name: "MutatingWebhookConfiguration", Resource: "mutatingwebhookconfigurations", need: Nodes, clusterScoped: true},
		{APIVersion: karpenter, Name: "NodePool", Resource: "nodepools", need: NodePools, custom: true, clusterScoped: true},
		{APIVersion: karpenter, Name: "NodeClaim", Resource: "nodeclaims", need: NodePools, custom: true, bulk: true, clusterScoped: true},
		{APIVersion: argo, Name: manifest.AnalysisTemplateKind, Resource: "analysistemplates", custom: true},
		{APIVersion: argo, Name: manifest.ClusterAnalysisTemplateKind, Resource: "clusteranalysistemplates", custom: true, clusterScoped: true},
		{APIVersion: "networking.k8s.io/v1", Name: "Ingress", Resource: "ingresses", need: Routes},
		{APIVersion: "cloud.google.com/v1", Name: "BackendConfig", Resource: "backendconfigs", need: Routes, custom: true},
		{APIVersion: "keda.sh/v1alpha1", Name: "ScaledObject", Resource: "scaledobjects", need: Routes, custom: true},
		{APIVersion: gateway, Name: "HTTPRoute", Resource: "httproutes", need: Routes, custom: true},
		{APIVersion: gateway, Name: "GRPCRoute", Resource: "grpcroutes", need: Routes, custom: true},
	}...)
}

func kindsFor(needs Need) []kind {
	return slices.DeleteFunc(allKinds(), func(k kind) bool { return k.need&needs != k.need })
}

func (k kind) group() string {
	group, _, _ := strings.Cut(k.APIVersion, "/")
	return group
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
