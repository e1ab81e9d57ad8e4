package nodepool

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

// shapeFor turns the copy of an old node into one that a NodePool would make now for a pod, and reports whether it can.
// Without a NodePool, the copy stays as it is.
func shapeFor(node *engine.Node, pool *manifest.NodePool, pod *engine.Pod) bool {
	if pool == nil {
		return scheduler.Suits(pod, node)
	}
	offered := pool.Requirements.Requirements()
	mayVary := func(key string) bool {
		_, fixed := pool.NodeLabels[key]
		listed := slices.ContainsFunc(offered, func(r labels.Requirement) bool { return r.Key() == key })
		return !fixed && key != manifest.HostnameLabel && key != manifest.KarpenterPoolLabel && (listed || isWellKnown(key))
	}
	// A label that was put on the old node by hand is not on the new one.
	maps.DeleteFunc(node.Labels, func(key, _ string) bool { return key != manifest.HostnameLabel && !mayVary(key) })
	maps.Copy(node.Labels, pool.NodeLabels)
	node.Labels[manifest.KarpenterPoolLabel] = pool.Name
	node.Taints = pool.Taints

	base := node.Labels
	for _, wanted := range alternativesOf(pod) {
		node.Labels = maps.Clone(base)
		all := slices.Concat(offered, wanted, largeEnough(pod, offered))
		for _, requirement := range all {
			if mayVary(requirement.Key()) {
				pickValue(node.Labels, requirement.Key(), all)
			}
		}
		if labels.Everything().Add(all...).Matches(labels.Set(node.Labels)) && scheduler.Suits(pod, node) {
			return true
		}
	}
	return false
}

// sizeLabels end the names of the labels by which a NodePool limits its nodes' size, and give the unit of each.
var sizeLabels = []struct {
	ending   string
	resource string
	unit     int64
}{
	{ending: "-cpu", resource: "cpu", unit: manifest.Unit},
	{ending: "-memory", resource: "memory", unit: manifest.Unit << 20},
}

// largeEnough asks, of each size that a NodePool limits, for more than the pod requests.
func largeEnough(pod *engine.Pod, offered labels.Requirements) (wanted labels.Requirements) {
	for _, limited := range offered {
		key := limited.Key()
		for _, size := range sizeLabels {
			// A value such as 8Gi cannot be compared.
			isNumber := !slices.ContainsFunc(limited.ValuesUnsorted(), func(value string) bool { return strings.Trim(value, "0123456789") != "" })
			if !strings.HasPrefix(key, "karpenter.") || !strings.HasSuffix(key, size.ending) || strings.Contains(key, "gpu") || !isNumber {
				continue
			}
			needs := strconv.FormatInt(pod.Template.Admission.Requests[size.resource]/size.unit, 10)
			if requirement, err := labels.NewRequirement(key, selection.GreaterThan, []string{needs}); err == nil {
				wanted = append(wanted, *requirement)
			}
		}
	}
	return wanted
}

// isWellKnown reports whether a cloud gives every node such a label, so that a NodePool that is silent on it offers any value.
func isWellKnown(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	if strings.HasPrefix(domain, "node-role.") || strings.HasPrefix(domain, "node-restriction.") {
		return false
	}
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(domain, suffix) }
	return strings.HasPrefix(domain, "karpenter.") || strings.HasPrefix(domain, "topology.") ||
		slices.ContainsFunc([]string{"kubernetes.io", "k8s.io", "amazonaws.com", "azure.com"}, hasSuffix)
}

// alternativesOf lists the sets of conditions on labels of which a pod's node must meet one.
func alternativesOf(pod *engine.Pod) []labels.Requirements {
	spec := pod.Template.App.Template
	always := slices.Clone(spec.NodeSelector.Requirements())
	for _, bound := range pod.Volumes() {
		if terms := bound.Volume.NodeAffinity.Value; len(terms) > 0 {
			always = append(always, terms[0].Labels.Requirements()...)
		}
	}
	if len(spec.NodeAffinity.Value) == 0 {
		return []labels.Requirements{always}
	}
	var alternatives []labels.Requirements
	for _, term := range spec.NodeAffinity.Value {
		alternatives = append(alternatives, slices.Concat(always, term.Labels.Requirements()))
	}
	return alternatives
}

// pickValue gives a label a value that meets every requirement on it, keeping the one that it has if that does.
func pickValue(nodeLabels map[string]string, key string, requirements labels.Requirements) {
	var candidates []string
	for _, requirement := range requirements {
		if requirement.Key() == key {
			candidates = append(candidates, requirement.ValuesUnsorted()...)
		}
		if requirement.Key() == key && requirement.Operator() == selection.GreaterThan {
			bound, _ := strconv.Atoi(requirement.ValuesUnsorted()[0])
			candidates = append(candidates, strconv.Itoa(bound+1))
		}
	}
	slices.Sort(candidates)
	// Any other value will do for NotIn and Exists, and the lowest for Lt.
	candidates = append(candidates, "other", "0")
	meetsAll := func(set labels.Set) bool {
		return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() == key && !r.Matches(set) })
	}
	switch i := slices.IndexFunc(candidates, func(value string) bool { return meetsAll(labels.Set{key: value}) }); {
	case meetsAll(nodeLabels):
	case i >= 0:
		nodeLabels[key] = candidates[i]
	default:
		delete(nodeLabels, key)
	}
}
