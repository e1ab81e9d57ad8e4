package partial

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/lazy"
)

var rollingLimits = lazy.Regexp(`^(\d+%?) max unavailable, (\d+%?) max surge$`)

// Describe reads what `kubectl describe` prints of one workload, Pod or budget. It returns nil for any other text.
// The copy may stop at any line.
func Describe(text []byte) *Object {
	if !bytes.HasPrefix(bytes.TrimLeft(text, " \n"), []byte("Name:")) {
		return nil
	}
	top := outline(string(text))
	var out *Object
	switch {
	case slices.ContainsFunc(top.rows[1:], func(r *row) bool { return r.key.Value == "Name" }): // all but one would be lost
		return nil
	case top.has("Min available", "Max unavailable"):
		out = describedBudget(top)
	case top.has("StrategyType"):
		out = describedWorkload(top, "Deployment")
	case top.has("Update Strategy"):
		out = describedWorkload(top, "StatefulSet")
	case top.has("Desired Number of Nodes Scheduled"):
		out = describedWorkload(top, "DaemonSet")
	case top.has("Schedule") && top.has("Concurrency Policy"):
		out = describedWorkload(top, "CronJob")
	case top.has("Parallelism"):
		out = describedWorkload(top, "Job")
	case top.has("Containers") && top.has("Node", "Status"):
		out = describedPod(top)
	default:
		return nil
	}
	meta := below(out.Root, "metadata")
	setFrom(meta, "namespace", top.find("Namespace").value)
	if out.Source == Described {
		describeMeta(meta, top)
	}
	return out
}

func named(top *row, kind string) *Object {
	name := top.find("Name")
	root := object(name.key, kind, "")
	set(below(root, "metadata"), "name", text(name.value, name.value.Value))
	return &Object{Root: root, Info: Info{Source: Described}}
}

func describeMeta(meta *yaml.Node, r *row) {
	if labels := r.find("Labels"); labels != none {
		set(meta, "labels", pairs(labels.key, labels.lines(), "="))
	}
	if annotations := r.find("Annotations"); annotations != none {
		set(meta, "annotations", pairs(annotations.key, annotations.lines(), ": "))
	}
}

func pairs(at *yaml.Node, lines []*yaml.Node, separator string) *yaml.Node {
	all := mapping(at)
	for _, line := range lines {
		if key, value, found := strings.Cut(line.Value, separator); found && !strings.ContainsAny(key, ` "{`) {
			all.Content = append(all.Content, text(line, key), text(part(line, len(key+separator), len(line.Value)), value))
		}
	}
	return all
}

var operatorNames = map[selection.Operator]string{
	selection.In: "In", selection.NotIn: "NotIn", selection.NotEquals: "NotIn", selection.Exists: "Exists", selection.DoesNotExist: "DoesNotExist",
}

// describeSelector does without metav1, which would add a megabyte to the page.
func describeSelector(into *yaml.Node, key string, written *yaml.Node) {
	requirements, err := labels.ParseToRequirements(written.Value)
	if err != nil || written.Value == "" {
		return
	}
	selector := mapping(written)
	set(into, key, selector)
	expressions := list(written)
	for _, requirement := range requirements {
		values := requirement.ValuesUnsorted()
		if requirement.Operator() == selection.Equals {
			set(below(selector, "matchLabels"), requirement.Key(), text(written, values[0]))
			continue
		}
		expression := mapping(written)
		set(expression, "key", text(written, requirement.Key()))
		set(expression, "operator", text(written, operatorNames[requirement.Operator()]))
		set(expression, "values", texts(written, values))
		expressions.Content = append(expressions.Content, expression)
	}
	set(selector, "matchExpressions", expressions)
}

func texts(at *yaml.Node, values []string) *yaml.Node {
	all := list(at)
	for _, value := range values {
		all.Content = append(all.Content, text(at, value))
	}
	return all
}

func describedBudget(top *row) *Object {
	out := named(top, "PodDisruptionBudget")
	spec := below(out.Root, "spec")
	setFrom(spec, "minAvailable", top.find("Min available").value)
	setFrom(spec, "maxUnavailable", top.find("Max unavailable").value)
	describeSelector(spec, "selector", top.find("Selector").value)
	markUnshown(spec, "unhealthyPodEvictionPolicy", "selector")
	out.Pods, _ = strconv.Atoi(top.find("Status").find("Total").value.Value) // 0 if it was not copied
	return out
}

func describedWorkload(top *row, kind string) *Object {
	out := named(top, kind)
	spec := below(out.Root, "spec")
	if kind == "CronJob" {
		spec = below(below(spec, "jobTemplate"), "spec")
		kind = "Job"
	}
	describeSelector(spec, "selector", top.find("Selector").value)
	setFrom(spec, "replicas", top.find("Replicas").firstWord())
	setFrom(spec, "minReadySeconds", top.find("MinReadySeconds").value)
	setFrom(spec, "parallelism", top.find("Parallelism").value)
	setFrom(spec, "backoffLimit", top.find("Backoff Limit").value)
	setFrom(below(out.Root, "status"), "desiredNumberScheduled", top.find("Desired Number of Nodes Scheduled").value)
	describeStrategy(spec, top)
	template := below(spec, "template")
	pod := top.find("Pod Template")
	describeMeta(below(template, "metadata"), pod)
	describePod(below(template, "spec"), pod, kind == "Job")
	describeClaims(spec, top.find("Volume Claims"))
	matchSelector(spec, below(template, "metadata"))
	markUnshown(spec, specKeys[kind]...)
	return out
}

func describeStrategy(spec *yaml.Node, top *row) {
	if update := top.find("Update Strategy"); update != none {
		strategy := mapping(update.key)
		set(spec, "updateStrategy", strategy)
		setFrom(strategy, "type", update.value)
		if update.has("Partition") {
			setFrom(below(strategy, "rollingUpdate"), "partition", update.find("Partition").value)
			setFrom(below(strategy, "rollingUpdate"), "maxUnavailable", update.find("MaxUnavailable").value)
		}
	}
	kind := top.find("StrategyType")
	limits := top.find("RollingUpdateStrategy").value
	at := rollingLimits().FindStringSubmatchIndex(limits.Value)
	if at == nil && kind.value.Value != "Recreate" {
		return
	}
	strategy := mapping(kind.key)
	set(spec, "strategy", strategy)
	setFrom(strategy, "type", kind.value)
	if at != nil {
		set(below(strategy, "rollingUpdate"), "maxUnavailable", part(limits, at[2], at[3]))
		set(below(strategy, "rollingUpdate"), "maxSurge", part(limits, at[4], at[5]))
	}
}

func describeClaims(spec *yaml.Node, claims *row) {
	all := list(spec)
	for _, r := range claims.rows {
		switch last := len(all.Content) - 1; {
		case r.key.Value == "Name":
			claim := mapping(r.key)
			set(below(claim, "metadata"), "name", text(r.value, r.value.Value))
			all.Content = append(all.Content, claim)
		case r.key.Value == "StorageClass" && last >= 0:
			setFrom(below(all.Content[last], "spec"), "storageClassName", r.value)
		}
	}
	if len(all.Content) > 0 {
		set(spec, "volumeClaimTemplates", all)
	}
}

// describedPod stands for the Pod's owner, if it has one.
func describedPod(top *row) *Object {
	owner := top.find("Controlled By").value
	kind, name, _ := strings.Cut(owner.Value, "/")
	labels := pairs(top.find("Name").key, top.find("Labels").lines(), "=")
	if hash := get(labels, "pod-template-hash"); kind == "ReplicaSet" && hash != nil {
		kind = "Deployment"
		name = strings.TrimSuffix(name, "-"+hash.Value)
	}
	if specKeys[kind] == nil {
		out := named(top, "Pod")
		describePod(below(out.Root, "spec"), top, false)
		return out
	}
	out := &Object{Root: object(top.find("Name").key, kind, name), Info: Info{Source: DescribedPod}}
	set(below(out.Root, "metadata"), "name", text(part(owner, strings.Index(owner.Value, "/")+1, len(owner.Value)), name))
	spec := below(out.Root, "spec")
	template := below(spec, "template")
	describeMeta(below(template, "metadata"), top)
	describePod(below(template, "spec"), top, kind == "Job")
	markUnshown(spec, specKeys[kind]...)
	return out
}
