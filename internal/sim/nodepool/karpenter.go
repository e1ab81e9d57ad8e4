package nodepool

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var karpenter = &Provider{
	Name:       "karpenter",
	Title:      "Karpenter",
	Measured:   true,
	Assumed:    "a successor is the size of the node that it replaces, an instance terminates at once, and nothing is consolidated",
	AtTimeout:  drain.Force,
	poolLabel:  manifest.KarpenterPoolLabel,
	spotLabels: map[string]string{"karpenter.sh/capacity-type": "spot"},
	limits:     karpenterLimits,
	adjust:     adjustKarpenter,
	retry:      karpenterRetry,
	start:      startKarpenter,
}

// Karpenter's own times in seconds, as measured with its real controller.
const (
	// lookEvery is the sleep after a look that starts nothing, and lookAfterLaunch that after one that launches a successor.
	lookEvery       = 10
	lookAfterLaunch = 1
	// initializeTakes runs from a successor's being Ready to the deletion of the old node.
	initializeTakes = 2
	// nominationLasts is how long a node that is expected to receive pods is not chosen.
	nominationLasts = 20
)

var (
	firstLook = kubelet.Paced{5, 2.5, 7.5}
	// leastDeletion is the least time from the start of a node's deletion to its end.
	leastDeletion = kubelet.Paced{5.2, 4, 6}
	// collectOrphans runs from a node's going to the garbage collection of the pods that were left on it.
	collectOrphans = kubelet.Paced{52, 45, 60}
)

func karpenterLimits(asked Limits, pool []*engine.Node, _ manifest.Version) (surge, unavailable int) {
	return eitherLimit(asked, tenPercent, pool)
}

// karpenterRetry backs off from 100 ms to 10 s.
func karpenterRetry(refusals int) float64 { return min(0.1*float64(int(1)<<min(refusals-1, 7)), 10) }

// karpenterDrift replaces the nodes of a pool that have all drifted. It models the disruption controller's loop.
type karpenterDrift struct {
	upgrade     *Upgrade
	budget      *disruptionBudget
	holds       *podHolds
	provisioner *provisioner

	waiting *driftQueue
	// disrupting counts the nodes under way, those whose successor is still starting included.
	disrupting int
	// nominatedUntil is, by its slot, when each node may be chosen again.
	nominatedUntil []float64
	// lookedAt is the last look, and nextLook the one that is on the clock, or Never.
	lookedAt float64
	nextLook float64
}

func startKarpenter(u *Upgrade) {
	k := &karpenterDrift{
		upgrade:        u,
		budget:         newDisruptionBudget(u),
		holds:          newPodHolds(u),
		waiting:        newDriftQueue(u.Pool, u.run.State.BudgetCount()),
		nominatedUntil: make([]float64, u.run.State.Nodes.Newest().Slot+1),
		lookedAt:       u.BeganAt + firstLook[u.run.Pace] - lookEvery,
		nextLook:       engine.Never,
	}
	k.provisioner = newProvisioner(u, k.holds, k.wake)

	rules := &u.Drainer.Rules
	rules.GraceBeforeTimeout = true
	rules.TimeoutOf = k.holds.gracePeriodOf
	rules.Tier = evictionTier
	rules.SparedUntil = k.holds.protectedUntil
	u.Drainer.OnBudgetChange = k.budgetChanged
	u.Drainer.OnPending = k.provisioner.provision
	u.passedOver = k.passedOver
	k.wake()
}

func (k *karpenterDrift) budgetChanged(budget *engine.Budget, by *engine.Pod) {
	k.waiting.budgetChanged(budget, by)
	k.wake()
}

// wake plays the next look, now that it might start something. Those that could not are skipped, so that a block lets the run end.
func (k *karpenterDrift) wake() { k.wakeAt(k.upgrade.run.Clock.Now) }

func (k *karpenterDrift) wakeAt(time float64) {
	if !k.waiting.isEmpty() && !k.upgrade.stopped {
		k.lookAt(k.lookedAt + lookEvery*max(math.Ceil((time-k.lookedAt)/lookEvery), 1))
	}
}

func (k *karpenterDrift) lookAt(time float64) {
	if time >= k.nextLook {
		return
	}
	k.nextLook = time
	k.upgrade.run.Clock.AtUnless(time, func() bool { return k.nextLook != time }, k.look)
}

// look starts at most one node.
func (k *karpenterDrift) look() {
	now := k.upgrade.run.Clock.Now
	k.lookedAt = now
	k.nextLook = engine.Never
	if k.budget.allowed(now) <= k.disrupting+len(k.waiting.notReady) {
		k.wakeAt(k.budget.nextRelease(now))
		return
	}
	// In a large pool, a few that must wait for a successor stand for the rest.
	const mostOutwaited = 20
	outwaited := 0
	retryAt := engine.Never
	for i, node := range k.waiting.worthAsking() {
		if until := k.nominatedUntil[node.Slot]; until > now {
			if until < retryAt { // which spares most of them a look at their pods
				retryAt = min(retryAt, max(until, k.holds.heldUntil(node)))
			}
			continue
		}
		if until := k.holds.heldUntil(node); until > now {
			retryAt = min(retryAt, until)
			for _, pod := range k.holds.worthWatching(node) {
				k.waiting.watch(i, pod)
			}
			continue
		}
		if k.provisioner.wouldTakeStartingNode(node) {
			outwaited++
			if outwaited == mostOutwaited {
				break
			}
			continue
		}
		move, possible := k.provisioner.planMove(node)
		if !possible {
			continue
		}
		k.waiting.take(i)
		k.disrupt(node, move)
		return
	}
	k.wakeAt(retryAt)
}

func (k *karpenterDrift) disrupt(node *engine.Node, move move) {
	u := k.upgrade
	clock := u.run.Clock
	k.disrupting++
	u.Drainer.Cordon(node) // its taint has the same effect on every pod that is evicted
	u.residentsOf[node] = u.residents(node)
	for _, placed := range move.placed {
		if int(placed.on) < len(k.nominatedUntil) { // a later one is not waiting to be chosen
			k.nominatedUntil[placed.on] = clock.Now + nominationLasts
		}
	}
	k.provisioner.promise(node, move)
	if len(move.successors) == 0 {
		k.delete(node)
		k.lookAt(clock.Now)
		return
	}
	k.provisioner.launchFor(node, move, func() { k.delete(node) })
	k.lookAt(clock.Now + lookAfterLaunch)
}

// delete models the termination controller.
func (k *karpenterDrift) delete(node *engine.Node) {
	u := k.upgrade
	clock := u.run.Clock
	earliest := clock.Now + leastDeletion[u.run.Pace]
	u.Drainer.Drain([]*engine.Node{node}, func() {
		clock.At(max(earliest, clock.Now+u.soak), func() {
			u.Drainer.Orphan(node, collectOrphans[u.run.Pace])
			u.remove(node)
			k.provisioner.removed(node)
			k.disrupting--
			if k.disrupting == 0 && k.waiting.isEmpty() {
				u.complete()
			}
			k.wake()
		})
	})
}

// passedOver says why the nodes that are still waiting were never chosen. What holds the whole pool is said once.
func (k *karpenterDrift) passedOver() []drain.Blocker {
	if k.waiting.isEmpty() {
		return nil
	}
	var all []drain.Blocker
	if limit := k.budget.usedUpBy(k.waiting.notReady, k.upgrade.run.Clock.Now); limit != nil {
		all = append(all, poolBlocker(k.waiting.all()[0], limit))
	}
	noBudget := len(all) > 0
	overLimit := false
	for _, node := range k.waiting.all() {
		blockers := slices.Concat(k.holds.blockersOn(node), k.provisioner.blockersOn(node))
		if noBudget || len(blockers) > 0 {
			k.upgrade.Drainer.Recorder.NodePhase(node, drain.Blocked)
		}
		for _, blocker := range blockers {
			if blocker.Limit == nil || !overLimit {
				all = append(all, blocker)
			}
			overLimit = overLimit || blocker.Limit != nil
		}
	}
	return all
}

// poolBlocker names one of the node's own pods, if it has any, as an example.
func poolBlocker(node *engine.Node, limit *drain.PoolLimit) drain.Blocker {
	blocker := drain.Blocker{Cause: drain.PoolLimited, Node: node, Limit: limit}
	pods := slices.Concat(movable(node), node.PodsByAge())
	if i := slices.IndexFunc(pods, func(pod *engine.Pod) bool { return pod.Replaces == nil }); i >= 0 {
		blocker.Pod = pods[i]
	}
	return blocker
}

// movable are the pods of a node that will need another.
func movable(node *engine.Node) []*engine.Pod { return node.PodsByAgeThat(isMovable) }

func isMovable(pod *engine.Pod) bool { return pod.Active() && !drain.Stays(pod) && !drain.IsBare(pod) }
