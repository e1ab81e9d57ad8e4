package nodepool

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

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
		all := slices.Concat(offered, wanted)
		for _, requirement := range all {
			if mayVary(requirement.Key()) {
				pickValue(node.Labels, requirement.Key(), all)
			}
		}
		if pool.Requirements.Matches(node.Labels) && scheduler.Suits(pod, node) {
			return true
		}
	}
	return false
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
	for _, bound := range pod.Volumes {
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
	}
	slices.Sort(candidates)
	// Any other value will do for NotIn and Exists, the highest for Gt, and the lowest for Lt.
	candidates = append(candidates, "other", "1000000000", "0")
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
