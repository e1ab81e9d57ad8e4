package manifest

import (
	"math"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// never stands for a release after those that are modelled.
const never = math.MaxInt

// Feature is a field, or a value of one, that not every release takes. Gates are as each release sets them by default.
type Feature struct {
	// Name is empty if the field's key says it.
	Name string
	// Fields are written TYPE.KEY, with the types of k8s.io/api. Admission looks for them.
	// A feature has none if the code that reads the field reports it too.
	Fields []string
	// Only, if set, picks the values that need the feature.
	Only func(document.Cursor) bool
	// Known is the first minor release whose API has the field, and Gone the first after that without it, or 0.
	Known int
	Gone  int
	// On is the first minor release that keeps the field.
	On int
	// Briefly is an earlier release that kept it from its first patch up to this one.
	Briefly Version
	// Rejected is set if the server refuses the object until then. Otherwise it drops the field, and InForce says what follows.
	Rejected bool
	InForce  string
	// DroppedFrom, if set, is the release from which a Rejected field is only dropped.
	DroppedFrom int
}

// The features that forecasts and advice depend on.
var (
	probeGrace      = &Feature{On: 25, InForce: "the pod's grace period applies"}
	startOrdinal    = &Feature{On: 27, InForce: "ordinals start at 0"}
	UnhealthyPolicy = &Feature{On: 27, InForce: "IfHealthyBudget applies"}
	Sidecars        = &Feature{On: 29, InForce: "this is a plain init container, and the pod waits for it to exit"}
	SleepAction     = &Feature{On: 30, InForce: "the hook is left without a handler"}
	ZeroSleep       = &Feature{On: 33, Rejected: true}

	statefulSetMaxUnavailable = &Feature{On: 37, Briefly: Version{Minor: 35, Patch: 3}, InForce: "pods are replaced one at a time"}

	affinityLabelKeys = &Feature{
		Fields:  []string{"PodAffinityTerm.matchLabelKeys", "PodAffinityTerm.mismatchLabelKeys"},
		On:      31,
		InForce: "the term goes by its labelSelector alone",
	}
	podLevelResources = &Feature{Fields: []string{"PodSpec.resources"}, Known: 32, On: 34, InForce: "only the containers' resources count"}
	ScaleToZero       = &Feature{On: 37, Rejected: true}
)

// Features is the table of what differs between releases, from k8s.io/api and the default gates of each.
var Features = []*Feature{
	probeGrace, startOrdinal, UnhealthyPolicy, Sidecars, SleepAction, ZeroSleep,
	statefulSetMaxUnavailable, affinityLabelKeys, podLevelResources, ScaleToZero,

	{Fields: []string{"JobSpec.podReplacementPolicy"}, On: 29, InForce: "a pod is replaced as soon as it starts to terminate"},
	{Fields: []string{"JobSpec.backoffLimitPerIndex", "JobSpec.maxFailedIndexes"}, On: 29, InForce: "backoffLimit counts for the whole Job"},
	{Fields: []string{"SecurityContext.appArmorProfile", "PodSecurityContext.appArmorProfile"}, Known: 30, On: 30},
	{Fields: []string{"JobSpec.successPolicy"}, Known: 30, On: 31, InForce: "the Job needs all its completions"},
	{Fields: []string{"VolumeMount.recursiveReadOnly"}, Known: 30, On: 31, InForce: "mounts below this one can be written to"},
	{Fields: []string{"JobSpec.managedBy"}, Known: 30, On: 32, InForce: "the built-in controller runs the Job"},
	{Fields: []string{"Volume.image"}, Known: 31, On: 35, InForce: "the image is not mounted"},
	{Fields: []string{"Lifecycle.stopSignal"}, Known: 33, On: never, InForce: "the process gets the image's stop signal, or else SIGTERM"},
	{Fields: []string{"HPAScalingRules.tolerance"}, Known: 33, On: 35, InForce: "the cluster's tolerance applies, by default 10%"},
	{Fields: []string{"DeploymentStatus.terminatingReplicas"}, Known: 33, On: 35, InForce: "the status does not count terminating pods"},
	{
		Fields:      []string{"Container.restartPolicy"},
		Name:        "a container's own restartPolicy, except Always on an init container",
		Only:        makesNoSidecar,
		On:          35,
		Rejected:    true,
		DroppedFrom: 34,
		InForce:     "the pod's restartPolicy applies",
	},
	{Fields: []string{"Container.restartPolicyRules"}, Known: 34, On: 35, InForce: "the pod's restartPolicy applies"},
	{Fields: []string{"PodSpec.hostnameOverride"}, Known: 34, On: 35, InForce: "the pod keeps its usual hostname"},
	{Fields: []string{"EnvVarSource.fileKeyRef"}, Known: 34, On: 35, Rejected: true}, // once dropped, it leaves an invalid valueFrom
	{Fields: []string{"Toleration.operator"}, Name: "a toleration that compares numbers", Only: valueIs("Gt", "Lt"), On: never, Rejected: true},
	{Fields: []string{"PodSpec.workloadRef"}, Known: 35, Gone: 36, On: never, InForce: "each pod is scheduled by itself"},
	{Fields: []string{"PodSpec.schedulingGroup"}, Known: 36, On: never, InForce: "each pod is scheduled by itself"},
	{Fields: []string{"StatefulSetUpdateStrategy.type"}, Name: "a StatefulSet of strategy Recreate", Only: valueIs(Recreate), On: never, Rejected: true},
	{Fields: []string{"HTTPGetAction.protocol"}, Known: 37, On: never, InForce: "the request uses HTTP/1.1"},
	{Fields: []string{"GRPCAction.mode"}, Known: 37, On: never, InForce: "the probe does not use TLS"},
	{Fields: []string{"PodSpec.evictionResponders"}, Known: 37, On: never, InForce: "nothing is asked before an eviction"},

	// These bear on no forecast, so their gates are not followed: they count as kept once they are known.
	{Fields: []string{"ServiceSpec.trafficDistribution"}, Known: 30, On: 30},
	{
		Fields: []string{
			"PodSecurityContext.supplementalGroupsPolicy", "ResourceClaim.request",
			"PodResourceClaim.resourceClaimName", "PodResourceClaim.resourceClaimTemplateName",
		},
		Known: 31,
		On:    31,
	},
	{Fields: []string{"PodResourceClaim.source"}, Gone: 31},
	{Fields: []string{"PodSecurityContext.seLinuxChangePolicy"}, Known: 32, On: 32},
	{Fields: []string{"VolumeProjection.podCertificate"}, Known: 34, On: 34},
	{Fields: []string{"PodCertificateProjection.userAnnotations"}, Known: 35, On: 35},
	{
		Fields: []string{
			"JobSpec.scheduling", "VolumeMount.bindMountOptions", "EmptyDirVolumeSource.mode",
			"ConfigMapVolumeSource.defaultUser", "DownwardAPIVolumeSource.defaultUser", "ProjectedVolumeSource.defaultUser",
			"SecretVolumeSource.defaultUser", "ClusterTrustBundleProjection.user", "DownwardAPIVolumeFile.user", "KeyToPath.user",
			"PodCertificateProjection.user", "ServiceAccountTokenProjection.user",
		},
		Known: 37,
		On:    37,
	},
}

func valueIs(values ...string) func(document.Cursor) bool {
	return func(c document.Cursor) bool { return slices.Contains(values, c.Text()) }
}

func makesNoSidecar(restartPolicy document.Cursor) bool {
	return restartPolicy.Text() != "Always" || !strings.Contains(restartPolicy.Path(), "initContainers[")
}

// Knows reports whether a release's API has a feature's field.
func (v Version) Knows(f *Feature) bool {
	minor := v.Nearest().Minor
	return minor >= f.Known && (f.Gone == 0 || minor < f.Gone)
}

// Has reports whether a release keeps a feature's field. One that is older than those modelled still lacks
// what came after it. One with no patch number is taken at its latest.
func (v Version) Has(f *Feature) bool {
	briefly := v.Minor == f.Briefly.Minor && v.HasPatch && v.Patch <= f.Briefly.Patch
	return v.Knows(f) && (min(v.Minor, NewestMinor) >= f.On || briefly)
}
