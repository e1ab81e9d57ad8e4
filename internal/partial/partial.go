// Package partial makes whole objects of text that shows only a part of one: a fragment, a manifest with "..." in it,
// or the output of `kubectl describe`.
//
// What must stay true:
//   - A field that a forecast reads, and that the text could not show, is marked as unshown. It never takes its default in silence.
//   - Every node has the position of the text that it stands for.
package partial

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Source is the sort of text that an object was made from.
type Source int

// The sources.
const (
	Fragment Source = iota
	Elided
	Described
	// DescribedPod is a workload that only one of its Pods shows.
	DescribedPod
)

// Info is what is kept of how an object was made.
type Info struct {
	Source Source
	// Anchors say where the parts of a fragment are in its text.
	Anchors []Anchor
	// Pods is the number that a described budget counts.
	Pods int
}

// Anchor says that the mapping at Path in the object has its keys at Written in the fragment.
type Anchor struct{ Path, Written string }

// IsDescribed reports whether a cluster has stored the object. It takes nil.
func (i *Info) IsDescribed() bool { return i != nil && i.Source >= Described }

// Object is the tree of one that has been completed.
type Object struct {
	Root *yaml.Node
	Info
}

// The keys, of each level, whose absence a forecast or a rule would act on.
var (
	specKeys = map[string][]string{
		"Deployment":  {"replicas", "strategy", "minReadySeconds", "progressDeadlineSeconds", "selector"},
		"StatefulSet": {"replicas", "updateStrategy", "minReadySeconds", "podManagementPolicy", "selector"},
		"DaemonSet":   {"updateStrategy", "minReadySeconds", "selector"},
		"Job":         {"backoffLimit", "podFailurePolicy"},
	}
	podKeys       = []string{"terminationGracePeriodSeconds", "affinity", "securityContext", "readinessGates"}
	containerKeys = []string{"image", "ports", "resources", "startupProbe", "livenessProbe", "readinessProbe", "lifecycle", "securityContext"}
)

// WithElisions completes a workload in which "..." stands for some lines. It returns nil for any other kind.
func WithElisions(root *yaml.Node) *Object {
	if specKeys[document.Detached(root).Get("kind").Text()] == nil {
		return nil
	}
	leaveOpen(root)
	return &Object{Root: root, Info: Info{Source: Elided}}
}

// leaveOpen marks every such key that a workload lacks.
func leaveOpen(root *yaml.Node) {
	spec := below(root, "spec")
	template := below(spec, "template")
	pod := below(template, "spec")
	matchSelector(spec, below(template, "metadata"))
	markUnshown(spec, specKeys[get(root, "kind").Value]...)
	markUnshown(pod, podKeys...)
	for _, container := range containersOf(pod) {
		markUnshown(container, containerKeys...)
		for _, name := range []string{"startupProbe", "livenessProbe", "readinessProbe"} {
			standInForHandler(get(container, name), name)
		}
	}
}

// matchSelector takes the labels from the selector, or the selector from the labels.
func matchSelector(spec, podMeta *yaml.Node) {
	labels := get(podMeta, "labels")
	wanted := document.Detached(spec).Get("selector", "matchLabels").Node
	switch {
	case labels == nil && wanted != nil:
		set(podMeta, "labels", wanted)
	case labels != nil && get(spec, "selector") == nil:
		set(below(spec, "selector"), "matchLabels", labels)
	}
	markUnshown(podMeta, "labels")
}

// containersOf gives a pod one container if it shows none, and each a name.
func containersOf(pod *yaml.Node) []*yaml.Node {
	written := containerList(pod)
	if written == nil { // the spec is no mapping, which the schema check reports
		return nil
	}
	containers := slices.DeleteFunc(slices.Clone(written.Content), func(n *yaml.Node) bool { return n.Kind != yaml.MappingNode })
	if len(containers) == 1 && get(containers[0], "name") == nil {
		set(containers[0], "name", text(containers[0], Name))
	}
	return containers
}

// containerList gives a pod spec one empty container if it names none.
func containerList(pod *yaml.Node) *yaml.Node {
	if document.IsNull(get(pod, "containers")) {
		set(pod, "containers", list(pod, mapping(pod)))
	}
	return get(pod, "containers")
}

// standInForHandler is for a probe of which only the timings were copied.
func standInForHandler(probe *yaml.Node, name string) {
	hasHandler := slices.ContainsFunc(handlers, func(key string) bool { return get(probe, key) != nil })
	if probe != nil && probe.Kind == yaml.MappingNode && !hasHandler {
		set(below(probe, "httpGet"), "port", number(probe, "1"))
		set(below(probe, "httpGet"), "path", text(probe, "/"+name))
	}
}

var handlers = []string{"exec", "httpGet", "tcpSocket", "grpc"}

func markUnshown(mapping *yaml.Node, keys ...string) {
	for _, key := range keys {
		if document.IsNull(get(mapping, key)) {
			set(mapping, key, document.Unshown(mapping))
		}
	}
}
