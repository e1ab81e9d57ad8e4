package cluster

import (
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// CordonTaint is the taint that stands for a cordon.
var CordonTaint = manifest.Taint{Key: manifest.CordonKey, Effect: "NoSchedule"}

// daemonTaints are tolerated by every DaemonSet pod without its saying so.
var daemonTaints = []string{
	"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable", "node.kubernetes.io/disk-pressure",
	"node.kubernetes.io/memory-pressure", "node.kubernetes.io/pid-pressure", "node.kubernetes.io/network-unavailable",
	CordonTaint.Key,
}

// DaemonRunsOn reports whether a DaemonSet wants a pod on a node.
func DaemonRunsOn(t *manifest.Template, node *manifest.Node) bool {
	return t.Selects(node.Name, node.Labels) && !slices.ContainsFunc(node.Taints, func(taint manifest.Taint) bool {
		return !t.Tolerates(taint) && !slices.Contains(daemonTaints, taint.Key)
	})
}

// MarksCondition reports whether a taint describes a node's present state, and not its pool.
func MarksCondition(taint manifest.Taint) bool {
	return slices.Contains(daemonTaints, taint.Key) || taint.Key == "ToBeDeletedByClusterAutoscaler" || taint.Key == "karpenter.sh/disrupted"
}

// NodeNamesOfPods lists the nodes that the input's Pods are on, for an input without Nodes.
func (c *Cluster) NodeNamesOfPods() []string {
	names := map[string]bool{}
	for _, w := range c.Set.Workloads {
		if w.Descriptor().Bare && w.Template.NodeName.Written {
			names[w.Template.NodeName.Value] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// NodesNear lists the input's Nodes, of the environment that an object is in.
func (c *Cluster) NodesNear(o *manifest.Object) []*manifest.Node {
	return Environment(c, o, c.Set.Nodes)
}

func (c *Cluster) daemonCount(w *Workload) (document.Field[int], string) {
	switch nodes := c.NodesNear(&w.Object); {
	case len(nodes) > 0:
		count := document.Field[int]{Place: document.Flag("Nodes in the input")}
		for _, node := range nodes {
			if DaemonRunsOn(w.Template, node) {
				count.Value++
			}
		}
		return count, FromNodes
	case c.Options.NodeCount > 0:
		return document.Field[int]{Value: c.Options.NodeCount, Place: document.Flag("--node-count")}, FromFlag
	case w.Scheduled.Written && (w.Scheduled.Value > 0 || w.UID != ""): // generators write a status of zeros
		return w.Scheduled, FromStatus
	default:
		return document.Field[int]{Value: assumedNodes, Place: document.Place{Path: "--node-count"}}, FromAssumption
	}
}

// Mount is a claim and the volume that mounts it.
type Mount struct {
	*manifest.Claim
	Volume document.Place
	// OnePod is set when not even a second pod on the same node can use it.
	OnePod bool
}

func (c *Cluster) joinClaims() {
	for _, claim := range c.Set.Claims {
		c.claims.add(claim.Namespace, claim.Name, claim)
	}
	shared := func(mode string) bool { return mode != "ReadWriteOnce" && mode != "ReadWriteOncePod" }
	for _, w := range c.Workloads {
		for _, volume := range w.Template.Claims {
			for _, claim := range joined(c, &w.Object, c.claims.get(w.Namespace, volume.Value)) {
				if modes := claim.AccessModes.Value; len(modes) > 0 && !slices.ContainsFunc(modes, shared) {
					w.SingleNodeClaims = append(w.SingleNodeClaims, Mount{Claim: claim, Volume: volume.Place, OnePod: slices.Contains(modes, "ReadWriteOncePod")})
					break
				}
			}
		}
	}
}
