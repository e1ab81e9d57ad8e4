package partial

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Name is that of a fragment's workload, and of its container if that has none.
const Name = "fragment"

// HasField reports whether a type of k8s.io/api has a key.
type HasField func(typ, key string) bool

// The paths of a workload's levels.
const (
	specPath      = "spec"
	strategyPath  = "spec.strategy"
	rollingPath   = "spec.strategy.rollingUpdate"
	templatePath  = "spec.template"
	podPath       = "spec.template.spec"
	containerPath = "spec.template.spec.containers[0]"
	lifecyclePath = "spec.template.spec.containers[0].lifecycle"
)

// telling are the keys that make a fragment worth a forecast, and that other YAML seldom has at its top.
var telling = []string{
	"livenessProbe", "readinessProbe", "startupProbe", "lifecycle", "preStop", "containers", "terminationGracePeriodSeconds",
	"strategy", "updateStrategy", "rollingUpdate", "maxSurge", "template", "minReadySeconds",
}

// IsBareProbe reports whether a value is a probe without the key that says which.
func IsBareProbe(root *yaml.Node) bool {
	keys := slices.Concat(handlers, []string{"initialDelaySeconds", "periodSeconds", "failureThreshold"})
	return slices.ContainsFunc(keys, func(key string) bool { return get(root, key) != nil })
}

// entry is a key of a fragment, with the level that it belongs at.
type entry struct {
	key, value *yaml.Node
	// level is empty if none has the key, and written is the path of its mapping in the fragment.
	level, written string
}

// Complete makes a workload of a fragment. It returns nil for any other value.
func Complete(root *yaml.Node, has HasField) *Object {
	entries := entriesOf(root, "", has)
	known := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.level == "" })
	isTelling := func(e entry) bool {
		return slices.Contains(telling, e.key.Value) || e.level == containerPath && e.key.Value == "ports" && len(known) > 2
	}
	// One unknown key may be a mistake. With more, it is something else, such as a chart's values.
	if unknown := len(entries) - len(known); !slices.ContainsFunc(known, isTelling) || unknown > 1 || unknown >= len(known) {
		return nil
	}
	out := &Object{Root: object(root, kindOf(known), Name), Info: Info{Source: Fragment}}
	for _, e := range entries {
		if e.level == "" {
			e.level = known[0].level
		}
		put(levelAt(out.Root, e.level), e.key, e.value)
		if anchor := (Anchor{Path: e.level, Written: e.written}); !slices.Contains(out.Anchors, anchor) {
			out.Anchors = append(out.Anchors, anchor)
		}
	}
	if root.Kind == yaml.SequenceNode {
		out.Anchors = []Anchor{{Path: podPath + ".containers"}}
	}
	leaveOpen(out.Root)
	return out
}

func entriesOf(node *yaml.Node, written string, has HasField) (entries []entry) {
	if node.Kind == yaml.SequenceNode && written == "" && len(node.Content) > 0 {
		first := entriesOf(node.Content[0], "[0]", has)
		if get(node.Content[0], "name") != nil && slices.ContainsFunc(first, func(e entry) bool { return e.level == containerPath && slices.Contains(telling, e.key.Value) }) {
			return []entry{{key: number(node, "containers"), value: node, level: podPath}}
		}
	}
	if node.Kind != yaml.MappingNode {
		return nil
	}
	isPod := get(node, "containers") != nil
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0].Value
		switch {
		case key == "spec" && written == "":
			entries = append(entries, entriesOf(pair[1], key, has)...)
		case key == "metadata" && written == "":
			if labels := get(pair[1], "labels"); labels != nil && get(get(node, "spec"), "containers") != nil {
				entries = append(entries, entry{key: pair[0], value: pair[1], level: templatePath})
			}
		case key == "data" || key == "stringData" || key == "minAvailable": // a Secret's, or a budget's
			return nil
		default:
			entries = append(entries, entry{key: pair[0], value: pair[1], level: levelOf(key, isPod, has), written: written})
		}
	}
	return entries
}

func levelOf(key string, isPod bool, has HasField) string {
	switch {
	case has("DeploymentSpec", key) || has("StatefulSetSpec", key) || key == "backoffLimit":
		return specPath
	case has("PodSpec", key) && (isPod || !has("Container", key)):
		return podPath
	case has("Container", key):
		return containerPath
	case has("Lifecycle", key):
		return lifecyclePath
	case has("DeploymentStrategy", key):
		return strategyPath
	case has("RollingUpdateDeployment", key):
		return rollingPath
	default:
		return ""
	}
}

// kindOf is Deployment, unless a key rules that out.
func kindOf(entries []entry) string {
	values := mapping(entries[0].key)
	for _, e := range entries {
		put(values, e.key, e.value)
	}
	c := document.Detached(values)
	restart := c.Get("restartPolicy").Text() + c.Get("template", "spec", "restartPolicy").Text()
	hasAny := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return c.Get(key).Written() })
	}
	switch {
	case restart == "Never" || restart == "OnFailure" || hasAny("backoffLimit"):
		return "Job"
	case hasAny("serviceName", "podManagementPolicy", "volumeClaimTemplates") || c.Get("updateStrategy", "rollingUpdate", "partition").Written():
		return "StatefulSet"
	case hasAny("updateStrategy") && hasAny("replicas"):
		return "StatefulSet"
	case hasAny("updateStrategy"):
		return "DaemonSet"
	default:
		return "Deployment"
	}
}

func levelAt(node *yaml.Node, path string) *yaml.Node {
	for key := range strings.SplitSeq(path, ".") {
		if key != "containers[0]" {
			node = below(node, key)
			continue
		}
		containers := containerList(node)
		if containers == nil || len(containers.Content) == 0 {
			return mapping(node)
		}
		node = containers.Content[0]
	}
	return node
}

// WrittenAt turns the path of a field of the workload into its path in the fragment, if that has a place for it.
func (i *Info) WrittenAt(path string) (written string, found bool) {
	var nearest Anchor
	for _, anchor := range i.Anchors {
		rest, isBelow := strings.CutPrefix(path, anchor.Path)
		if isBelow && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "[")) && len(anchor.Path) > len(nearest.Path) {
			nearest = anchor
			found = true
		}
	}
	return strings.TrimPrefix(nearest.Written+strings.TrimPrefix(path, nearest.Path), "."), found
}
