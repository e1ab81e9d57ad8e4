package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Each of these is the effect of a neededKind.

func ifEvicting(effect string) func(*reach) string {
	return func(r *reach) string {
		if len(r.pods) == 0 {
			return ""
		}
		return effect
	}
}

// effectOn fills in the names of some workloads, and is empty if there are none.
func effectOn(workloads []*cluster.Workload, format string) string {
	if len(workloads) == 0 {
		return ""
	}
	return fmt.Sprintf(format, named(workloads))
}

// unfollowed lists the owners of the running pods that mount a claim whose volume is not found. Lacks is given the claim, or nil.
func (r *reach) unfollowed(lacks func(*manifest.Claim) bool) []*cluster.Workload {
	set := r.cluster.Set
	claims := map[[2]string]*manifest.Claim{}
	for _, claim := range set.Claims {
		claims[[2]string{claim.Namespace, claim.Name}] = claim
	}
	volumes := map[string]bool{}
	claimed := map[[2]string]bool{}
	for _, volume := range set.Volumes {
		volumes[volume.Name] = true
		claimed[[2]string{volume.ClaimNamespace, volume.ClaimName}] = true
	}
	return r.owners(func(pod evictee) bool {
		return pod.Status.Phase != "" && !pod.owner.Descriptor().Bare && slices.ContainsFunc(pod.Template.Claims, func(name document.Field[string]) bool {
			key := [2]string{pod.Namespace, name.Value}
			claim := claims[key]
			isFound := claimed[key] || claim != nil && volumes[claim.VolumeName]
			return !isFound && lacks(claim)
		})
	})
}

func (r *reach) withoutClaims() string {
	if len(r.cluster.Set.Volumes) == 0 {
		return "" // the doubt about volumes says it all, as each names its claim
	}
	return effectOn(r.unfollowed(func(claim *manifest.Claim) bool { return claim == nil }), "the volumes of %s are not found, and are taken to follow their pods to any node")
}

func (r *reach) withoutVolumes() string {
	lacks := func(claim *manifest.Claim) bool { return claim != nil || len(r.cluster.Set.Volumes) == 0 }
	return effectOn(r.unfollowed(lacks), "the volumes of %s are taken to follow their pods to any node, though each may be tied to one node or zone")
}

func withoutOwners(kind string) func(*reach) string {
	return func(r *reach) string {
		lacking := r.owners(func(pod evictee) bool {
			return pod.owner.Foreign && pod.owner.Kind == kind && !strings.Contains(pod.owner.Group(), ".")
		})
		return effectOn(lacking, "an evicted pod of %s is taken to be replaced by its like, whatever its owner now asks for")
	}
}

// withoutDaemonSets matters only to an upgrade, as a drain leaves their pods where they are.
func (r *reach) withoutDaemonSets() string {
	if r.upgrade == nil {
		return ""
	}
	lacking := slices.DeleteFunc(slices.Clone(r.cluster.Foreign), func(w *cluster.Workload) bool {
		isDrained := func(pod *cluster.Pod) bool { return r.nodes[pod.Template.NodeName.Value] }
		return !w.Descriptor().OnEachNode || !slices.ContainsFunc(w.Pods, isDrained)
	})
	return effectOn(lacking, "nothing shows which new nodes run %s, or how much room that takes")
}

// withoutPriorities leaves out a class that a Pod shows the value of, or that Kubernetes defines.
func (r *reach) withoutPriorities() string {
	if !slices.ContainsFunc(slices.Concat(r.played.Blockers, r.played.Lost), func(b result.Blocker) bool { return slices.Contains(forWantOfRoom, b.Cause) }) {
		return ""
	}
	known := map[string]bool{"": true, "system-cluster-critical": true, "system-node-critical": true}
	for _, class := range r.cluster.Set.PriorityClasses {
		known[class.Name] = true
	}
	for _, w := range r.cluster.Set.Workloads {
		if w.Template.Admitted {
			known[w.Template.PriorityClassName.Value] = true
		}
	}
	lacking := r.owners(func(pod evictee) bool { return !known[pod.owner.Template.PriorityClassName.Value] })
	return effectOn(lacking, "the priority of %s counts as 0, though it may be high enough to make room by preemption")
}

// withoutDefinitions matters where a budget needs a custom owner's replica count, and its own status does not say that it fails.
func (r *reach) withoutDefinitions() string {
	var counting cluster.Selectors[*cluster.Budget]
	for _, b := range r.cluster.Budgets {
		if (b.MaxUnavailable.Written || b.MinAvailable.Value.Percent) && !b.SyncFailed {
			counting.Add(b.Namespace, b.Selector, b)
		}
	}
	lacking := r.owners(func(pod evictee) bool {
		return pod.owner.Scale.Unknown && isCustom(pod.Owner) && len(counting.Matching(pod.Namespace, pod.Template.Labels.Value)) > 0
	})
	return effectOn(lacking, "the owner of %s is taken to have a scale subresource, without which its budget allows nothing")
}

func (r *reach) withoutNodePools() string {
	replaced := r.replacedByKarpenter()
	for _, node := range r.drainedNodes() {
		name := node.Labels[manifest.KarpenterPoolLabel]
		isKnown := slices.ContainsFunc(r.cluster.Set.NodePools, func(pool *manifest.NodePool) bool { return pool.Name == name })
		if replaced[node.Name] && name != "" && !isKnown {
			return "the disruption budgets, limits and terminationGracePeriod of " + name + " are taken to be Karpenter's defaults"
		}
	}
	return ""
}

// withoutNodeClaims matters where a pool's grace period has forced a pod out, as a node has only the one that it was made with.
func (r *reach) withoutNodeClaims() string {
	replaced := r.replacedByKarpenter()
	isForced := func(b result.Blocker) bool { return b.Cause == "forced-out" && replaced[b.Node] }
	hasGrace := func(pool *manifest.NodePool) bool { return pool.GracePeriod.Written }
	if !slices.ContainsFunc(r.played.Lost, isForced) || !slices.ContainsFunc(r.cluster.Set.NodePools, hasGrace) {
		return ""
	}
	return "each node is taken to have its NodePool's terminationGracePeriod, which one made before that was set does not"
}

// refusers are the webhooks that refuse new pods while their backend is down.
func (r *reach) refusers() []*manifest.Webhook {
	return slices.DeleteFunc(r.cluster.Set.Webhooks(), func(webhook *manifest.Webhook) bool {
		return !webhook.OnCreate || webhook.FailurePolicy.Value != "Fail" || webhook.Service.Name == ""
	})
}

func (r *reach) withoutBackends() string {
	for _, webhook := range r.refusers() {
		backend := webhook.Service
		isKnown := slices.ContainsFunc(r.cluster.Set.Services, func(s *manifest.Service) bool {
			return s.Name == backend.Name && s.Namespace == backend.Namespace
		})
		if !isKnown && slices.ContainsFunc(r.pods, func(pod evictee) bool { return pod.Namespace == backend.Namespace }) {
			return "nothing shows whether the drain takes the last pod behind webhook " + webhook.Name + ", which then refuses new pods"
		}
	}
	return ""
}

// withoutNamespaces matters where a webhook's backend is evicted, and only a Namespace's labels say whose pods it then refuses.
func (r *reach) withoutNamespaces() string {
	for _, gate := range r.cluster.Gates {
		webhook := gate.Webhook
		isBackend := func(pod evictee) bool { return gate.IsServedBy(pod.Namespace, pod.Template.Labels.Value) }
		isOpen := func(pod evictee) bool {
			podLabels := pod.Template.Labels.Value
			return webhook.ObjectSelector.Matches(podLabels) && r.mayCover(webhook, pod.Namespace) && !r.cluster.WebhookSelects(webhook, pod.Namespace, podLabels)
		}
		if slices.ContainsFunc(r.pods, isBackend) && slices.ContainsFunc(r.pods, isOpen) {
			return "webhook " + webhook.Name + ", which picks namespaces by their labels, is taken to refuse no pod while its backend is down"
		}
	}
	return ""
}
