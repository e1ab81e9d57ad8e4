package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Evictor is a node autoscaler that evicts pods to save nodes.
type Evictor struct {
	Name string
	// A pod opts out by giving the annotation the value.
	annotation, value string
}

var (
	karpenter         = &Evictor{Name: "Karpenter", annotation: "karpenter.sh/do-not-disrupt", value: "true"}
	clusterAutoscaler = &Evictor{Name: "the cluster autoscaler", annotation: "cluster-autoscaler.kubernetes.io/safe-to-evict", value: "false"}
)

// OptOut is the annotation as it is written.
func (e *Evictor) OptOut() string { return e.annotation + `: "` + e.value + `"` }

func (e *Evictor) spares(t *manifest.Template) bool {
	return t.Annotations.Get(e.annotation).Value == e.value
}

// OptsOutOfEviction reports whether a pod has either autoscaler's opt-out.
func OptsOutOfEviction(t *manifest.Template) bool {
	return karpenter.spares(t) || clusterAutoscaler.spares(t)
}

// evictors are those that the input shows, whatever a pod selects.
type evictors struct{ karpenter, clusterAutoscaler bool }

func (c *Cluster) findEvictors() (found evictors) {
	_, found.clusterAutoscaler = c.ClusterAutoscaler()
	_, found.karpenter = c.Karpenter()
	found.karpenter = found.karpenter && c.mayConsolidate()
	return found
}

func (c *Cluster) mayConsolidate() bool {
	pools := c.Set.NodePools
	return len(pools) == 0 || slices.ContainsFunc(pools, func(pool *manifest.NodePool) bool { return pool.Consolidates })
}

// EvictorOf finds an autoscaler that may evict a workload's pods, or returns nil.
func (c *Cluster) EvictorOf(w *Workload) *Evictor {
	t := w.Template
	shown := c.evictors()
	hasKarpenter := shown.karpenter || t.SelectsBy("karpenter.sh/") && c.mayConsolidate()
	hasAutoscaler := shown.clusterAutoscaler || t.SelectsBy("cloud.google.com/compute-class")
	switch {
	case hasKarpenter && !karpenter.spares(t):
		return karpenter
	case hasAutoscaler && !clusterAutoscaler.spares(t) && w.Namespace != "kube-system": // whose pods keep their nodes by default
		return clusterAutoscaler
	default:
		return nil
	}
}
