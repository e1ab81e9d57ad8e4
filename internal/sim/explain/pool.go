package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/nodepool"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// aboutKarpenter words why Karpenter never chooses a node.
func aboutKarpenter(out *result.Blocker, b drain.Blocker) {
	switch b.Cause {
	case drain.PodDoNotDisrupt:
		annotation := b.Pod.Template.App.Annotations.Get(nodepool.DoNotDisrupt)
		out.Cause = "do-not-disrupt"
		out.Reason = fmt.Sprintf("It is annotated %s, so Karpenter never chooses its node.", nodepool.DoNotDisrupt)
		out.Field = fieldAt(annotation.Place, annotation.Value)
		out.Remedy = "Remove the annotation, or give the NodePool a terminationGracePeriod (--drain-timeout), which holds for nodes made from then on."
		if b.ForcedOut {
			out.Reason = fmt.Sprintf("Its annotation %s only delays that.", nodepool.DoNotDisrupt)
			out.Remedy = "Let it finish before the upgrade, or raise the NodePool's terminationGracePeriod."
		}
	case drain.NodeDoNotDisrupt:
		out.Cause = "do-not-disrupt"
		out.Reason = fmt.Sprintf("Its node is annotated %s, so Karpenter never chooses it.", nodepool.DoNotDisrupt)
		out.Object = b.Node.Ref()
		out.Field = fieldAt(b.Node.Annotations.Get(nodepool.DoNotDisrupt).Place, "true")
		out.Remedy = "Remove the annotation."
	case drain.FitsNoPool:
		why, field := unschedulable(b.Diagnosis)
		out.Cause = "replacement-unschedulable"
		out.Reason = fmt.Sprintf("It fits no other node (%s) and none that a NodePool makes, so Karpenter never chooses its node.", why)
		out.Field = fieldAt(field, "")
		out.Remedy = "Give a NodePool the labels that it selects and only taints that it tolerates, or loosen what it asks of a node."
		if volumes := b.Pod.Volumes(); len(volumes) > 0 {
			out.Cause = "replacement-volume-bound"
			out.Reason += fmt.Sprintf(" Its claim %s ties it to the nodes that can mount volume %s.", volumes[0].Claim.Value, volumes[0].Volume.Name)
			out.Field = fieldAt(volumes[0].Claim.Place, volumes[0].Claim.Value)
			out.Remedy = "Let a NodePool make nodes in the volume's zone. A local volume stays with its node: move the data first."
		}
	case drain.PoolLimited:
		aboutPoolLimit(out, b.Limit)
	}
}

func aboutPoolLimit(out *result.Blocker, limit *drain.PoolLimit) {
	out.Cause = "pool-limit"
	pool := "The pool"
	if limit.NodePool != nil {
		out.Object = limit.NodePool.Ref()
		pool = fmt.Sprintf("NodePool %q", limit.NodePool.Name)
	}
	out.Field = fieldAt(limit.Budget.Place, limit.Budget.Value)
	switch resource := limit.Resource; {
	case resource == "nodes" && limit.NodePool.Static:
		out.Reason = fmt.Sprintf("%s keeps its size, and its limit on nodes leaves no room for a successor.", pool)
		out.Field = fieldAt(limit.NodePool.LimitsAt.Child(resource), limit.NodePool.Limits[resource]/manifest.Unit)
		out.Remedy = "Raise limits.nodes above the pool's replicas."
	case resource != "":
		most := manifest.FormatAmount(resource, limit.NodePool.Limits[resource])
		out.Reason = fmt.Sprintf("%s has %s of %s, which is above its limit of %s, so it launches no successor for pods that fit nowhere else.",
			pool, manifest.FormatAmount(resource, limit.Used), resource, most)
		out.Field = fieldAt(limit.NodePool.LimitsAt.Child(resource), most)
		out.Remedy = "Raise the limit to at least what the pool has now."
	case len(limit.NotReady) > 0 && limit.Budget.Value.Number > 0:
		const mostNamed = 5
		out.Reason = fmt.Sprintf("%s has a disruption budget of %s, and %s not ready, which uses it up.",
			pool, limit.Budget.Value, words.List(limit.NotReady, mostNamed)+words.Plural(len(limit.NotReady), " is", " are"))
		out.Remedy = "Mend or delete the nodes that are not ready, or raise the budget."
	default:
		out.Reason = fmt.Sprintf("%s has a disruption budget of %s that covers drift and never lifts, so no node is chosen.", pool, limit.Budget.Value)
		out.Remedy = "Raise the budget, or limit it to the reasons Empty and Underutilized."
	}
}

// PoolNote says what is assumed of a pool.
func PoolNote(note nodepool.Note) string {
	switch note.Cause {
	case nodepool.SpotWithoutSurge:
		return fmt.Sprintf("Pool %q is of spot nodes, which AKS gives no surge and no drain, only an eviction notice. "+
			"They are taken to go one at a time, with %s for their pods whatever the budgets.", note.Pool, words.Seconds(nodepool.SpotNotice))
	case nodepool.SpotWithoutWait:
		return fmt.Sprintf("Pool %q is of spot nodes, so GKE drains each without waiting for its surge node.", note.Pool)
	case nodepool.BelowBudget:
		return fmt.Sprintf("A budget is only a ceiling. Of the nodes that need a successor for pods of one size, Karpenter is taken to start %d together, "+
			"as it does on average; the low end of the window uses the whole budget.", note.Nodes)
	case nodepool.GraceFromNodePool:
		return fmt.Sprintf("The input has no NodeClaims, so the nodes of NodePool %q are taken to have its terminationGracePeriod. "+
			"A node that is older than that setting has none.", note.NodePool.Name)
	}
	budget := fmt.Sprintf("NodePool %q has a budget of %s for %s from each hit of the schedule %q (UTC).",
		note.NodePool.Name, note.Budget.Nodes.Value, words.Seconds(note.Budget.Duration), note.Budget.Schedule)
	if note.Start.IsZero() {
		return budget + " The input has no time of day, so the time leaves that window out."
	}
	return budget + " The time is for an upgrade that starts on " + note.Start.UTC().Format("Monday at 15:04") + ", when the cluster was read."
}

// ProviderNote says how far a provider's model can be trusted, or is empty.
func ProviderNote(provider *nodepool.Provider) string {
	switch {
	case provider.Assumed == "":
		return ""
	case provider.Measured:
		return fmt.Sprintf("%s behaves as measured with its real controller on simulated nodes. Here %s.", provider.Title, provider.Assumed)
	default:
		return fmt.Sprintf("%s behaves as its documentation says; that is not measured. Where it is silent, %s.", provider.Title, provider.Assumed)
	}
}
