package manifest

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/words"
)

// API says in which versions the API server has a modelled kind.
type API struct {
	// Current is the apiVersion to use; Older lists the others with the minor release that removed each.
	Current string
	Older   map[string]int
	// Strict kinds have their unknown keys reported.
	Strict bool
	// AnyVersion is for custom resources, whose versions depend on what is installed.
	AnyVersion bool
}

// stillServed is later than any release.
const stillServed = 1 << 30

// kinds has the API of every modelled kind.
var kinds = func() map[string]API {
	all := maps.Clone(supportingKinds)
	for _, kind := range WorkloadKinds() {
		all[kind.Name] = kind.API
	}
	return all
}()

// supportingKinds are those that run no pods.
var supportingKinds = map[string]API{
	"PodDisruptionBudget": {Current: "policy/v1", Strict: true, Older: map[string]int{"policy/v1beta1": 25}},
	"HorizontalPodAutoscaler": {
		Current: "autoscaling/v2",
		Older:   map[string]int{"autoscaling/v1": stillServed, "autoscaling/v2beta1": 25, "autoscaling/v2beta2": 26},
	},
	"Ingress":               {Current: "networking.k8s.io/v1", Older: map[string]int{"extensions/v1beta1": 22, "networking.k8s.io/v1beta1": 22}},
	"Service":               {Current: "v1"},
	"Node":                  {Current: "v1"},
	"ResourceQuota":         {Current: "v1"},
	"PersistentVolumeClaim": {Current: "v1"},
	ScaledObject:            {Current: "keda.sh/v1alpha1", AnyVersion: true},
	"HTTPRoute":             {Current: "gateway.networking.k8s.io/v1", AnyVersion: true},
	"GRPCRoute":             {Current: "gateway.networking.k8s.io/v1", AnyVersion: true},
}

// modelled tells Kubernetes' own kinds from custom ones of the same name, such as Knative's Service.
func modelled(apiVersion, name string) (API, bool) {
	k, known := kinds[name]
	group := apiGroup(apiVersion)
	// A group without a dot cannot be a custom resource's, so it is a mistake in a built-in one.
	return k, known && (group == apiGroup(k.Current) || !k.AnyVersion && !strings.Contains(group, "."))
}

// Other is an object of a kind that is not modelled.
type Other struct {
	Object
	// RunsPods is set when the object is known or seen to describe pods.
	RunsPods bool
	// Why says why it is not analysed, if its kind does not.
	Why, Remedy string
	// Counts are the whole numbers in the spec of a custom resource from a cluster, by a path such as .spec.replicas.
	Counts map[string]int
	// Draining is the connection draining timeout of GKE's BackendConfig, in seconds.
	Draining int
	// Provisioner is a StorageClass's.
	Provisioner    string
	IsDefaultClass bool
	// OwnAnswers are the paths for which a web server's settings in a ConfigMap give 200 themselves.
	OwnAnswers []string
}

// ofUnknownKind is an object whose very kind is a placeholder, so that it may be anything.
func ofUnknownKind(c document.Cursor, file string) *Other {
	o := &Other{RunsPods: true, Why: "its kind is a placeholder", Remedy: "fill it in, and pipe that in"}
	o.Object = Object{Kind: "File", Name: path.Base(file), At: c.Get("kind").Place()}
	if c.Get("sops").Written() {
		o.Why = "SOPS has encrypted even its kind"
		o.Remedy = "pipe in the output of sops --decrypt"
	}
	return o
}

// definitionKind can describe a pod template's schema, and runs no pod.
const definitionKind = "CustomResourceDefinition"

// podRunners are kinds that make pods from something other than a plain pod template, by group/kind.
var podRunners = []string{
	"/ReplicationController", "serving.knative.dev/Service", "serving.knative.dev/Configuration",
	"apps.openshift.io/DeploymentConfig", "keda.sh/ScaledJob", "helm.toolkit.fluxcd.io/HelmRelease",
	"monitoring.coreos.com/Prometheus", "monitoring.coreos.com/PrometheusAgent", "monitoring.coreos.com/Alertmanager",
	"monitoring.coreos.com/ThanosRuler", "postgresql.cnpg.io/Cluster", "kafka.strimzi.io/Kafka",
	"elasticsearch.k8s.elastic.co/Elasticsearch", "leaderworkerset.x-k8s.io/LeaderWorkerSet", "jobset.x-k8s.io/JobSet",
}

func (d decoder) other(c document.Cursor) *Other {
	o := &Other{Object: *d.object}
	// Nothing reads the rest, and a Secret's can hold its data.
	o.Labels = nil
	o.Annotations = slices.DeleteFunc(slices.Clone(o.Annotations), func(a Annotation) bool { return !ordersRelease(a) })
	spec := c.Get("spec")
	o.RunsPods = slices.Contains(podRunners, o.Group()+"/"+o.Kind) || o.Kind != definitionKind &&
		(spec.Get("template", "spec", "containers").Written() || spec.Get("podTemplate", "spec", "containers").Written())
	if o.Kind == "BackendConfig" && o.Group() == "cloud.google.com" {
		o.Draining = spec.Get("connectionDraining", "drainingTimeoutSec").IntOr(0).Value
	}
	switch o.Kind {
	case "StorageClass":
		o.Provisioner = c.Get("provisioner").Text()
		o.IsDefaultClass = d.object.Annotations.Get("storageclass.kubernetes.io/is-default-class").Value == "true"
	case "ConfigMap":
		o.OwnAnswers = ownAnswers(c)
	}
	if o.isStoredCustom() {
		const levels = 3
		o.addCounts(spec, ".spec", levels)
	}
	// In a dump, what these have deployed is there itself.
	if deployers[o.Group()+"/"+o.Kind] && o.UID == "" {
		o.RunsPods = true
		o.Why = "what it deploys is not in the input"
		o.Remedy = "run rollcast on the folder of its repository"
	}
	if slices.Contains(unfollowedDeployers, o.Group()+"/"+o.Kind) && o.UID == "" {
		o.RunsPods = true
		o.Why = "rollcast does not render what this kind deploys"
		o.Remedy = "render that yourself, and pipe it in"
	}
	return o
}

var unfollowedDeployers = []string{
	"helm.cattle.io/HelmChart", "helm.fluxcd.io/HelmRelease", "fluxcd.controlplane.io/ResourceSet", "template.openshift.io/Template",
	"kappctrl.k14s.io/App", "helm.crossplane.io/Release", "fleet.cattle.io/GitRepo",
}

var deployers = map[string]bool{
	"argoproj.io/Application": true, "argoproj.io/ApplicationSet": true,
	"kustomize.toolkit.fluxcd.io/Kustomization": true, "helm.toolkit.fluxcd.io/HelmRelease": true,
}

// MayOwnPods reports whether an operator might run pods for the object.
func (o *Other) MayOwnPods() bool {
	group := o.Group()
	if o.RunsPods || !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") {
		return o.RunsPods
	}
	return !slices.ContainsFunc([]string{"Monitor", "Route", "Autoscaler", "PrometheusRule", "Probe", "VirtualService", "TriggerAuthentication"},
		func(suffix string) bool { return strings.HasSuffix(o.Kind, suffix) })
}

// misspeltKind catches `kind: deployment` and the like, which would else be skipped as not modelled.
func misspeltKind(c document.Cursor, apiVersion, name string) *document.Unread {
	group := apiGroup(apiVersion)
	if _, exact := kinds[name]; exact || name == "PersistentVolume" || deployers[group+"/"+name] {
		return nil
	}
	if apiVersion == "v1" && (name == "ConfigMap" || name == "ServiceAccount" || name == "Secret") { // too common to compare each time
		return nil
	}
	var sameVersion []string
	for deployer := range deployers {
		if known, inGroup := strings.CutPrefix(deployer, group+"/"); inGroup && !strings.HasSuffix(name, "List") {
			sameVersion = append(sameVersion, known)
		}
	}
	if len(sameVersion) == 0 && strings.Contains(group, ".") {
		return nil
	}
	for known, k := range kinds {
		if k.Current == apiVersion {
			sameVersion = append(sameVersion, known)
		}
	}
	slices.Sort(sameVersion)
	// Of this version we know every kind, so any other is a mistake however it is spelt.
	allKnown := apiVersion == appsAPI.Current && name != "ControllerRevision" && !strings.HasSuffix(name, "List")
	if _, likely := words.Nearest(name, sameVersion); !likely && !allKnown {
		return nil
	}
	problem := document.UnreadAt(c.Get("kind").Place(), fmt.Sprintf("%s has no kind %q", apiVersion, name), words.Suggest(name, sameVersion))
	return &problem
}

// needsOnlyItsName tells what may be skimmed. A custom kind is read whole if it might describe pods, and an escape
// could spell any key.
func needsOnlyItsName(o document.Outline, text []byte) bool {
	if _, isModelled := modelled(o.APIVersion, o.Kind); isModelled || strings.HasSuffix(o.Kind, "List") ||
		slices.Contains([]string{"", "Event", "Secret", "Kustomization", "StorageClass"}, o.Kind) {
		return false
	}
	if surroundingKinds[apiGroup(o.APIVersion)+"/"+o.Kind] != nil {
		return false
	}
	has := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	if o.Kind == "ConfigMap" && (has(nginxAnswer) || has(caddyAnswer)) {
		return false
	}
	return o.Kind == definitionKind || !slices.Contains(o.Keys, "spec") ||
		(!has("containers") || !has("emplate")) && !slices.ContainsFunc([]string{`\x`, `\u`, `\U`, "\\\n"}, has)
}
