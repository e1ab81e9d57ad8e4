package cluster

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// MayAddNodes reports whether the input shows an autoscaler that launches nodes for Pending pods.
func (c *Cluster) MayAddNodes() bool {
	_, hasAutoscaler := c.ClusterAutoscaler()
	_, hasKarpenter := c.Karpenter()
	return hasAutoscaler || hasKarpenter
}

// ClusterAutoscaler finds a sign of it. A provider that runs it beside the control plane leaves only the later ones.
func (c *Cluster) ClusterAutoscaler() (sign result.Object, found bool) {
	if w := c.Runs("cluster-autoscaler"); w != nil {
		return w.Ref(), true
	}
	for _, other := range c.Set.Others {
		if other.Kind == "ConfigMap" && other.Name == "cluster-autoscaler-status" {
			return other.Ref(), true
		}
	}
	for _, node := range c.Set.Nodes {
		if slices.ContainsFunc(node.Taints, func(t manifest.Taint) bool { return strings.HasSuffix(t.Key, "ClusterAutoscaler") }) {
			return node.Ref(), true
		}
	}
	for _, event := range c.Set.Events {
		if event.Reason == "TriggeredScaleUp" {
			return result.Object{Kind: "Event", Namespace: event.About.Namespace, Name: event.Reason}, true
		}
	}
	return result.Object{}, false
}

// Karpenter finds a sign of it.
func (c *Cluster) Karpenter() (sign result.Object, found bool) {
	if pools := c.Set.NodePools; len(pools) > 0 {
		return pools[0].Ref(), true
	}
	for _, node := range c.Set.Nodes {
		if pool := node.Labels[manifest.KarpenterPoolLabel]; pool != "" {
			return result.Object{Kind: "NodePool", Name: pool}, true
		}
	}
	return result.Object{}, false
}
