package nodepool

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

var karpenter = Provider{
	Name:      "karpenter",
	Title:     "Karpenter",
	Assumed:   "nodes go in name order, and each replacement is a copy of the node that it replaces",
	AtTimeout: drain.Force,
	limits:    karpenterLimits,
	retry:     karpenterRetry,
	start:     startKarpenter,
}

const (
	// DoNotDisrupt is the annotation that keeps Karpenter from choosing a node.
	DoNotDisrupt = "karpenter.sh/do-not-disrupt"
	// disruptionPoll is how often Karpenter looks again for a node that it may disrupt.
	disruptionPoll = 10
)

func karpenterLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	return eitherLimit(asked, tenPercent, pool)
}

// karpenterRetry backs off from 100 ms to 10 s.
func karpenterRetry(refusals int) float64 { return min(0.1*float64(int(1)<<min(refusals-1, 7)), 10) }

// karpenterDrift replaces nodes that no longer match their pool, as its disruption budget has room.
type karpenterDrift struct {
	upgrade *Upgrade
	waiting []*engine.Node
	// disrupting counts the nodes under way, those whose successor is still starting included.
	disrupting int
	poll       *engine.Timer
	// lastHolder is asked first, as a waiting node is looked at again whenever another finishes.
	lastHolder map[*engine.Node]*engine.Pod
	// unreplaced are the nodes whose pods seemed to fit elsewhere, so that no successor was started.
	unreplaced   []vacatedNode
	provisioning bool
}

// vacatedNode is a node, with the number of pods that had to leave it.
type vacatedNode struct {
	node *engine.Node
	pods int
}

func startKarpenter(u *Upgrade) {
	k := &karpenterDrift{upgrade: u, waiting: slices.Clone(u.Pool), lastHolder: map[*engine.Node]*engine.Pod{}}
	k.poll = u.run.Clock.NewTimer(k.disruptCandidates)
	u.Drainer.Rules.GraceBeforeTimeout = true
	u.Drainer.OnBudgetChange = k.lookAgain
	u.Drainer.OnPending = k.provision
	u.passedOver = k.passedOver
	k.disruptCandidates()
}

func (k *karpenterDrift) budgetHasRoom() bool {
	return k.disrupting < max(k.upgrade.Plan.MaxSurge, k.upgrade.Plan.MaxUnavailable)
}

func (k *karpenterDrift) lookAgain() {
	if k.budgetHasRoom() && len(k.waiting) > 0 {
		k.poll.Start(disruptionPoll)
	}
}

// disruptCandidates passes over the nodes that a pod holds.
func (k *karpenterDrift) disruptCandidates() {
	for i := 0; i < len(k.waiting) && k.budgetHasRoom(); {
		node := k.waiting[i]
		if k.isHeld(node) {
			i++
			continue
		}
		k.waiting = slices.Delete(k.waiting, i, i+1)
		k.disrupt(node)
	}
	if k.disrupting == 0 && len(k.waiting) == 0 && k.upgrade.FinishedAt == engine.Never {
		k.upgrade.complete()
	}
}

func (k *karpenterDrift) disrupt(node *engine.Node) {
	u := k.upgrade
	k.disrupting++
	u.Drainer.Cordon(node)
	only := []*engine.Node{node}
	needSuccessor := only
	// An assumed node's size is unknown, so nothing says that its pods fit elsewhere. Pending pods have first call on any room.
	if !node.Assumed && !slices.ContainsFunc(u.run.Queue.Pending, drain.IsDisplaced) {
		if pods, fit := k.fitElsewhere(node); fit {
			needSuccessor = nil
			k.unreplaced = append(k.unreplaced, vacatedNode{node: node, pods: pods})
		}
	}
	u.launch(needSuccessor, func() {
		u.retire(only, func() {
			k.disrupting--
			k.disruptCandidates()
		})
	})
}

// fitElsewhere models SimulateScheduling: it assumes a node's pods onto the others, and forgets them again.
func (k *karpenterDrift) fitElsewhere(node *engine.Node) (pods int, fit bool) {
	run := k.upgrade.run
	var assumed []*engine.Pod
	defer func() {
		for _, pod := range assumed {
			run.State.SetPod(pod, engine.PodState{})
		}
	}()
	for _, pod := range node.PodsByAge() {
		if !pod.Active() || drain.Stays(pod) || drain.IsBare(pod) {
			continue
		}
		replacement := run.State.NewPod(pod.Workload, k.upgrade.Drainer.Disrupt(pod.Workload).Workload.SuccessorOf(pod), pod.Ordinal)
		target := run.Scheduler.Choose(replacement)
		if target == nil {
			return 0, false
		}
		run.State.SetPod(replacement, engine.PodState{Present: true, Node: target})
		assumed = append(assumed, replacement)
	}
	return len(assumed), true
}

// provision starts nodes after all when pods are left Pending, as when two drains counted on the same room.
func (k *karpenterDrift) provision() {
	if k.provisioning {
		return
	}
	models := k.nodesForPending()
	if len(models) == 0 {
		return
	}
	k.provisioning = true
	k.upgrade.launch(models, func() {
		k.provisioning = false
		k.upgrade.run.Clock.After(disruptionPoll, k.provision)
	})
}

// nodesForPending picks the nodes to copy. One batch covers all the pods, each in a zone that its spread allows.
func (k *karpenterDrift) nodesForPending() (models []*engine.Node) {
	var batch []vacatedNode
	for _, pod := range k.upgrade.run.Queue.Pending {
		if !drain.IsDisplaced(pod) {
			continue
		}
		suits := func(v vacatedNode) bool { return v.pods > 0 && scheduler.FitsAmongPods(pod, v.node) }
		if i := slices.IndexFunc(batch, suits); i >= 0 {
			batch[i].pods--
			continue
		}
		i := slices.IndexFunc(k.unreplaced, suits)
		if i < 0 && len(models) == 0 { // a fresh copy may suit where the node itself did not
			i = len(k.unreplaced) - 1
		}
		if i < 0 {
			continue
		}
		chosen := k.unreplaced[i]
		k.unreplaced = slices.Delete(k.unreplaced, i, i+1)
		models = append(models, chosen.node)
		batch = append(batch, vacatedNode{node: chosen.node, pods: chosen.pods - 1})
	}
	return models
}

func (k *karpenterDrift) isHeld(node *engine.Node) bool {
	if pod := k.lastHolder[node]; pod != nil && pod.Active() && pod.Node == node && k.holds(pod) {
		return true
	}
	i := slices.IndexFunc(node.Pods, k.holds)
	if i >= 0 {
		k.lastHolder[node] = node.Pods[i]
	}
	return i >= 0
}

// holds reports whether a pod keeps its node from being chosen. A drain timeout overrides all but the node's annotation.
func (k *karpenterDrift) holds(pod *engine.Pod) bool {
	drainer := k.upgrade.Drainer
	switch {
	case saysDoNotDisrupt(pod.Node.Annotations):
		return true
	case drainer.Rules.Timeout > 0 || !pod.Active() || drain.Stays(pod):
		return false
	default:
		return !drainer.MayEvict(pod) || saysDoNotDisrupt(pod.Template.App.Annotations)
	}
}

func saysDoNotDisrupt(annotations manifest.Annotations) bool {
	return annotations.Get(DoNotDisrupt).Value == "true"
}

func (k *karpenterDrift) passedOver() []drain.Blocker {
	drainer := k.upgrade.Drainer
	var all []drain.Blocker
	for _, node := range k.waiting {
		for _, pod := range node.PodsByAge() {
			if !k.holds(pod) {
				continue
			}
			drainer.Recorder.NodePhase(node, drain.Blocked)
			switch {
			case saysDoNotDisrupt(node.Annotations):
				all = append(all, drain.Blocker{Cause: drain.NodeDoNotDisrupt, Pod: pod})
			case saysDoNotDisrupt(pod.Template.App.Annotations):
				all = append(all, drain.Blocker{Cause: drain.PodDoNotDisrupt, Pod: pod})
			default:
				all = append(all, drainer.WhyHeld(pod))
			}
		}
	}
	return all
}
