package status

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const (
	karpenter              = "Karpenter"
	doNotDisruptAnnotation = "karpenter.sh/do-not-disrupt"
)

// remover is an autoscaler that is taking a node away. It taints the node, and need not cordon it.
type remover struct {
	name  string
	taint manifest.Taint
}

// removers has each one's name by the key of its taint.
var removers = map[string]string{
	"karpenter.sh/disrupted":         karpenter,
	"karpenter.sh/disruption":        karpenter, // before its v1
	"ToBeDeletedByClusterAutoscaler": "the cluster autoscaler",
}

func removerOf(n *manifest.Node) *remover {
	for _, taint := range n.Taints {
		if name := removers[taint.Key]; name != "" {
			return &remover{name: name, taint: taint}
		}
	}
	return nil
}

// IsDraining reports whether a node is cordoned, or an autoscaler has begun to remove it.
func IsDraining(n *manifest.Node) bool { return n.Cordoned || removerOf(n) != nil }

func (r *remover) isKarpenter() bool { return r != nil && r.name == karpenter }

// leaves reports whether a pod is never evicted.
func (r *remover) leaves(p *cluster.Pod) bool {
	return r.isKarpenter() && p.Template.Tolerates(r.taint)
}

func (j *Judge) removal(d *drain) string {
	text := fmt.Sprintf("It has the taint %s, which %s sets before it drains a node.", d.remover.taint.Key, d.remover.name)
	if !d.node.Deleted.IsZero() {
		text += fmt.Sprintf(" Its deletion began %s ago.", words.Seconds(j.since(d.node.Deleted)))
	}
	return text
}

// judgeAsKarpenter fills in an item where Karpenter differs from kubectl, and reports whether it has. Held is what would stop kubectl, or nil.
func (j *Judge) judgeAsKarpenter(d *drain, played result.Maintenance, held *trouble, item *result.InFlight) bool {
	if d.node.Deleted.IsZero() {
		// No pod is evicted before the node is deleted, and that waits for a successor with room for them all.
		if held != nil && !held.provisional || slices.ContainsFunc(d.pods, isStopping) {
			return false
		}
		evicting := cmp.Or(played.Seconds, &result.Window{})
		item.Reason = fmt.Sprintf("Karpenter waits for its replacement, and will then evict its %s", words.Count(len(d.pods), "pod"))
		item.SecondsLeft = kubelet.Window(evicting.Min, evicting.Typical+sim.DefaultNodeStartup/2, evicting.Max+sim.DefaultNodeStartup)
		item.Evidence = append(item.Evidence, fmt.Sprintf("A new node is taken to need %s.", words.Seconds(sim.DefaultNodeStartup)))
		return true
	}
	if i := slices.IndexFunc(d.pods, j.optsOut); i >= 0 {
		pod := d.pods[i]
		held = troubled(doNotDisrupt, "Karpenter does not evict pod %s/%s", pod.Namespace, pod.Name).
			because("The pod is annotated %s, so the node waits until it ends.", doNotDisruptAnnotation).
			advise("Let it finish, or remove the annotation: %s.", kubectl(&pod.Object, "annotate pod %s %s-", pod.Name, doNotDisruptAnnotation))
	}
	if held == nil {
		return false
	}
	left := j.nodeGrace(d.node) - j.since(d.node.Deleted)
	if left <= 0 {
		held.report(item)
		return true
	}
	item.Reason = held.reason + ", until the node's terminationGracePeriod ends"
	item.Evidence = append(item.Evidence, held.evidence...)
	item.Evidence = append(item.Evidence, "Karpenter then deletes the pods that are left, whatever their budgets.")
	item.SecondsLeft = kubelet.Window(left, left, left)
	return true
}

func isStopping(m member) bool { return m.Stage == sim.Terminating }

// optsOut reports whether a pod holds Karpenter off: for good, or for a duration from its start.
func (j *Judge) optsOut(m member) bool {
	value := m.Annotations.Get(doNotDisruptAnnotation).Value
	duration, err := time.ParseDuration(value)
	protected := value == "true" || err == nil && j.since(cmp.Or(m.Status.Placed, m.Created)) < duration.Seconds()
	return protected && !isStopping(m)
}

// nodeGrace is a node's terminationGracePeriod, or 0. Its NodeClaim has it; the NodePool's stands in where that is not in the input.
func (j *Judge) nodeGrace(n *manifest.Node) float64 {
	for _, claim := range j.cluster.Set.NodeClaims {
		if claim.NodeName == n.Name {
			return claim.GracePeriod.Value
		}
	}
	for _, pool := range j.cluster.Set.NodePools {
		if pool.Name == n.Labels["karpenter.sh/nodepool"] {
			return pool.GracePeriod.Value
		}
	}
	return 0
}
