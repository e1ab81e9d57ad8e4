package manifest

import (
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

// KarpenterPoolLabel names a node's NodePool.
const KarpenterPoolLabel = "karpenter.sh/nodepool"

// NodePool is Karpenter's.
type NodePool struct {
	Object
	// Budgets are those that cover drift. A pool that writes none has one of 10%.
	Budgets []NodeBudget
	// Static is set if it has replicas, and so keeps its size whatever its pods need.
	Static bool
	// Consolidates is set if it replaces nodes that still hold pods, to save cost.
	Consolidates bool
	// Limits cap the capacity of its nodes.
	Limits   Resources
	LimitsAt document.Place
	// GracePeriod is the terminationGracePeriod of the nodes that it makes from now on, in seconds.
	GracePeriod document.Field[float64]

	// NodeLabels, Requirements and Taints describe those nodes.
	NodeLabels   map[string]string
	Requirements Selector
	Taints       []Taint
}

// NodeBudget caps how many of a pool's nodes are disrupted at once.
type NodeBudget struct {
	Nodes document.Field[Count]
	// Schedule is a cron expression, or empty for always. The budget holds for Duration seconds from each hit.
	Schedule string
	Duration float64
}

// NodeClaim is Karpenter's record of one node.
type NodeClaim struct {
	Object
	NodeName    string
	GracePeriod document.Field[float64]
}

func (d decoder) nodePool(c document.Cursor) Typed {
	spec := c.Get("spec")
	template := spec.Get("template")
	pool := &NodePool{
		Object:       d.clusterScoped(),
		Static:       spec.Get("replicas").Written(),
		Limits:       decodeResources(spec.Get("limits")),
		LimitsAt:     spec.Get("limits").Place(),
		GracePeriod:  decodeDuration(template.Get("spec", "terminationGracePeriod")),
		NodeLabels:   template.Get("metadata", "labels").TextMap(),
		Requirements: d.requirements(template.Get("spec", "requirements")),
	}
	disruption := spec.Get("disruption")
	pool.Consolidates = disruption.Get("consolidationPolicy").Text() != "WhenEmpty" && disruption.Get("consolidateAfter").Text() != "Never"
	for taint := range template.Get("spec", "taints").Items() {
		pool.Taints = append(pool.Taints, decodeTaint(taint))
	}
	tenPercent := Count{Number: 10, Percent: true}
	budgets := spec.Get("disruption", "budgets")
	if !budgets.Written() {
		pool.Budgets = []NodeBudget{{Nodes: document.Field[Count]{Value: tenPercent, Place: budgets.Place()}}}
	}
	for budget := range budgets.Items() {
		if reasons := budget.Get("reasons").Texts(); len(reasons) > 0 && !slices.Contains(reasons, "Drifted") {
			continue
		}
		nodes := budget.Get("nodes")
		count, err := ParseCount(nodes.Text())
		if err != nil {
			count = tenPercent
		}
		pool.Budgets = append(pool.Budgets, NodeBudget{
			Nodes:    document.Field[Count]{Value: count, Place: nodes.Place()},
			Schedule: budget.Get("schedule").Text(),
			Duration: decodeDuration(budget.Get("duration")).Value,
		})
	}
	return pool
}

func (d decoder) nodeClaim(c document.Cursor) Typed {
	return &NodeClaim{
		Object:      d.clusterScoped(),
		NodeName:    c.Get("status", "nodeName").Text(),
		GracePeriod: decodeDuration(c.Get("spec", "terminationGracePeriod")),
	}
}

// decodeDuration is not Written for what is no duration, such as Never.
func decodeDuration(c document.Cursor) document.Field[float64] {
	duration, err := time.ParseDuration(c.Text())
	field := document.Field[float64]{Value: duration.Seconds(), Place: c.Place()}
	field.Written = err == nil
	return field
}
