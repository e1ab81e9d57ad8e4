package nodepool

import (
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// DoNotDisrupt is the annotation that keeps Karpenter from choosing a node.
const DoNotDisrupt = "karpenter.sh/do-not-disrupt"

var disruptedTaint = manifest.Taint{Key: "karpenter.sh/disrupted", Effect: "NoSchedule"}

// evictionTier models groupPodsByPriority: ordinary pods, then DaemonSet pods, and then the critical ones of each.
func evictionTier(pod *engine.Pod) int {
	kind := pod.Workload.Kind
	isStatic := kind.StaysOnDrain && !kind.OnEachNode
	if isStatic || pod.Finished || pod.Template.MayTolerateNoSchedule && pod.Template.App.Tolerates(disruptedTaint) {
		return drain.NotEvicted
	}
	tier := 0
	if kind.OnEachNode {
		tier++
	}
	if pod.Priority() >= cluster.SystemCritical {
		tier += 2
	}
	return tier
}

// podHolds knows which pods keep their node from being chosen.
type podHolds struct {
	upgrade       *Upgrade
	gracePeriodOf func(*engine.Node) float64
	// lastHolder is asked first, as a waiting node is looked at again and again.
	lastHolder map[*engine.Node]*engine.Pod
}

func newPodHolds(u *Upgrade) *podHolds {
	c := u.run.State.Cluster
	h := &podHolds{
		upgrade:       u,
		gracePeriodOf: gracePeriods(c, nodePoolNamed(c, u.pool.Name)),
		lastHolder:    map[*engine.Node]*engine.Pod{},
	}
	if given := u.settings.DrainTimeout; given != nil {
		h.gracePeriodOf = func(*engine.Node) float64 { return *given }
	}
	return h
}

// gracePeriods reads each node's terminationGracePeriod from its NodeClaim, which is never updated, and only
// without one from the NodePool, which may be nil.
func gracePeriods(c *cluster.Cluster, pool *manifest.NodePool) func(*engine.Node) float64 {
	byNode := map[string]float64{}
	for _, claim := range c.Set.NodeClaims {
		byNode[claim.NodeName] = claim.GracePeriod.Value
	}
	return func(node *engine.Node) float64 {
		if period, claimed := byNode[node.Name]; claimed || pool == nil {
			return period
		}
		return pool.GracePeriod.Value
	}
}

// protectedUntil is when a pod's annotation lapses: never for "true", and otherwise that long after the pod's start.
func (h *podHolds) protectedUntil(pod *engine.Pod) float64 {
	if !pod.Template.HasAnnotations || !pod.Active() {
		return 0
	}
	value := pod.Template.App.Annotations.Get(DoNotDisrupt).Value
	if value == "" {
		return 0
	}
	lasts, err := time.ParseDuration(value)
	switch {
	case value == "true":
		return engine.Never
	case err != nil:
		return 0
	case pod.Source == nil || pod.Source.Status.Placed.IsZero():
		return pod.RunsAt + lasts.Seconds()
	default:
		return pod.Source.Status.Placed.Add(lasts).Sub(h.upgrade.run.State.Cluster.Now()).Seconds()
	}
}

func (h *podHolds) saysDoNotDisrupt(pod *engine.Pod) bool {
	return h.protectedUntil(pod) > h.upgrade.run.Clock.Now
}

// budgetRefuses asks no budget about a pod that would not be evicted.
func (h *podHolds) budgetRefuses(pod *engine.Pod) bool {
	return len(pod.Template.Budgets) > 0 && !h.upgrade.Drainer.MayEvict(pod) && evictionTier(pod) != drain.NotEvicted
}

func (h *podHolds) podHoldsUntil(pod *engine.Pod) float64 {
	if h.budgetRefuses(pod) {
		return engine.Never // a change to the budget brings another look
	}
	return h.protectedUntil(pod)
}

// heldUntil models ValidatePodsDisruptable. A grace period overrides all but the node's own annotation.
func (h *podHolds) heldUntil(node *engine.Node) float64 {
	if nodeSaysDoNotDisrupt(node) {
		return engine.Never
	}
	if h.gracePeriodOf(node) > 0 {
		return 0
	}
	now := h.upgrade.run.Clock.Now
	if pod := h.lastHolder[node]; pod != nil && pod.Occupies() == node && h.podHoldsUntil(pod) > now {
		return h.podHoldsUntil(pod)
	}
	for _, pod := range node.Pods {
		if until := h.podHoldsUntil(pod); until > now {
			h.lastHolder[node] = pod
			return until
		}
	}
	return 0
}

// worthWatching lists the pods that hold a node whenever their budgets are spent, if one of them has just held it.
func (h *podHolds) worthWatching(node *engine.Node) []*engine.Pod {
	cannotHold := func(pod *engine.Pod) bool {
		return !h.upgrade.Drainer.NeedsOneToSpare(pod) || evictionTier(pod) == drain.NotEvicted
	}
	if pod := h.lastHolder[node]; pod == nil || cannotHold(pod) || !h.budgetRefuses(pod) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(node.Pods), cannotHold)
}

func nodeSaysDoNotDisrupt(node *engine.Node) bool {
	return node.Annotations.Get(DoNotDisrupt).Value == "true"
}

// staysToTheEnd reports whether a pod is sure to be on its node until the grace period ends. It gets no successor.
func (h *podHolds) staysToTheEnd(pod *engine.Pod) bool {
	if h.gracePeriodOf(pod.Node) == 0 {
		return false
	}
	budgets := pod.Template.Budgets
	neverEvicted := h.budgetRefuses(pod) && (len(budgets) > 1 || budgets[0].Declared.AllowsNoneAsWritten())
	return h.saysDoNotDisrupt(pod) || neverEvicted
}

func (h *podHolds) blockersOn(node *engine.Node) []drain.Blocker {
	if nodeSaysDoNotDisrupt(node) {
		blocker := poolBlocker(node, nil)
		blocker.Cause = drain.NodeDoNotDisrupt
		return []drain.Blocker{blocker}
	}
	if h.gracePeriodOf(node) > 0 {
		return nil
	}
	var all []drain.Blocker
	for _, pod := range node.PodsByAge() {
		if h.saysDoNotDisrupt(pod) || h.budgetRefuses(pod) {
			all = append(all, h.upgrade.Drainer.WhyHeld(pod))
		}
	}
	return all
}
