package manifest

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/document"
)

// The API server leaves kind and apiVersion off the items of a list, and some support bundles hold just those items.

// shapes tell a kind by a field that only it has. The first that fits wins.
var shapes = []struct{ kind, field string }{
	{"Node", "status.nodeInfo"},
	{"Node", "status.daemonEndpoints"},
	{"Node", "status.allocatable"},
	{PodKind, "spec.containers"},
	{"CronJob", "spec.jobTemplate"},
	{"Job", "spec.backoffLimit"},
	{"Job", "spec.parallelism"},
	{"StatefulSet", "spec.podManagementPolicy"},
	{"StatefulSet", "spec.serviceName"},
	{"StatefulSet", "spec.volumeClaimTemplates"},
	{"DaemonSet", "status.desiredNumberScheduled"},
	{Deployment, "spec.progressDeadlineSeconds"},
	{Deployment, "spec.strategy"},
	{ReplicaSet, "spec.selector.matchLabels.pod-template-hash"},
	{"PodDisruptionBudget", "status.disruptionsAllowed"},
	{"PodDisruptionBudget", "spec.minAvailable"},
	{"PodDisruptionBudget", "spec.maxUnavailable"},
	{"HorizontalPodAutoscaler", "spec.scaleTargetRef"},
	{"Service", "spec.clusterIP"},
	{"Service", "spec.sessionAffinity"},
	{"PersistentVolume", "spec.persistentVolumeReclaimPolicy"},
	{"PersistentVolume", "spec.capacity"},
	{"PersistentVolumeClaim", "spec.accessModes"},
	{"ResourceQuota", "spec.hard"},
	{"LimitRange", "spec.limits"},
	{"Namespace", "spec.finalizers"},
	{definitionKind, "spec.names.plural"},
	{"ControllerRevision", "revision"},
	{"PriorityClass", "value"},
	{"Event", "involvedObject"},
}

// shortNames are what bundles call some kinds, beside their plurals.
var shortNames = map[string]string{
	"pvs": "PersistentVolume", "pvcs": "PersistentVolumeClaim", "pdbs": "PodDisruptionBudget", "hpas": "HorizontalPodAutoscaler",
}

// storedAPIs has the apiVersion of each kind that is read from a cluster.
var storedAPIs = sync.OnceValue(func() map[string]string {
	apis := map[string]string{"Event": "v1", "ReplicationController": "v1", definitionKind: "apiextensions.k8s.io/v1"}
	for kind, api := range kinds {
		apis[kind] = api.Current
	}
	for id := range surroundingKinds {
		group, kind, _ := strings.Cut(id, "/")
		apis[kind] = path.Join(group, "v1")
	}
	return apis
})

// kindOfFile reads the kind from a name such as pods/shop.json or nodes.json. The folder comes first, as a
// namespace can be named like a kind.
func kindOfFile(name string) string {
	base, _, _ := strings.Cut(path.Base(name), ".")
	for _, word := range []string{path.Base(path.Dir(name)), base} {
		word = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(word))
		if kind := shortNames[word]; kind != "" {
			return kind
		}
		for kind := range storedAPIs() {
			ending, named := strings.CutPrefix(word, strings.ToLower(kind))
			if named && slices.Contains([]string{"", "s", "es"}, ending) {
				return kind
			}
		}
	}
	return ""
}

// isStored reports whether a value has the metadata that only an API server gives.
func isStored(c document.Cursor) bool {
	meta := c.Get("metadata")
	return meta.Get("name").Written() &&
		(meta.Get("uid").Written() || meta.Get("resourceVersion").Written() || meta.Get("creationTimestamp").Written())
}

// recognise tells what a stored object with no kind is: by its shape, or else by its file's name.
// Both results are empty if neither says.
func recognise(c document.Cursor, file string) (apiVersion, kind string) {
	if !isStored(c) {
		return "", ""
	}
	for _, shape := range shapes {
		if c.Get(strings.Split(shape.field, ".")...).Written() {
			kind = shape.kind
			break
		}
	}
	if kind == "" {
		kind = kindOfFile(file)
	}
	if kind == "" && c.Get("metadata", "annotations", "deployment.kubernetes.io/revision").Written() {
		kind = Deployment // its ReplicaSets have this too, and are told by their selectors
	}
	return storedAPIs()[kind], kind
}

// isKindlessList reports whether a value is a list as a Go client encodes it: items, and no kind.
func isKindlessList(c document.Cursor) bool {
	for item := range c.Get("items").Items() {
		return isStored(item)
	}
	return c.Get("items").Node != nil && c.Get("metadata", "resourceVersion").Written()
}

// hidesPods reports whether an object that was not recognised runs pods, so that it must not be skipped in silence.
func hidesPods(c document.Cursor) bool {
	return isStored(c) && c.Get("spec", "template", "spec", "containers").Written()
}

// withoutTwins empties the YAML copy that a support bundle keeps beside each JSON file of custom resources.
func withoutTwins(inputs []document.Input) []document.Input {
	twins := map[string]bool{}
	for _, input := range inputs {
		stem, isJSON := strings.CutSuffix(input.Name, ".json")
		if isJSON && input.Found && strings.Contains("/"+stem, "/cluster-resources/custom-resources/") {
			twins[stem+".yaml"] = true
		}
	}
	if len(twins) == 0 {
		return inputs
	}
	inputs = slices.Clone(inputs)
	for i := range inputs {
		if twins[inputs[i].Name] {
			inputs[i].Data = nil // each input keeps its index
		}
	}
	return inputs
}
