package workload

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Where a router or a Service's selector moves the traffic, each set jumps to its size.

// moveSwitched models CalculateReplicaCountsForTrafficRoutedCanary, and blue-green's sets.
func (a *argoRollout) moveSwitched(newSet *replicaSet) bool {
	why := a.where()
	if a.stable != nil && a.stable != newSet && a.stable.resize(a.stableSize(newSet), why) {
		return true
	}
	if a.aborted {
		return a.retireAborted(newSet)
	}
	return newSet.resize(a.switchedSize(), why) || a.retireOthers(newSet)
}

// podsFor is the size of a set that takes a share of the traffic.
func (a *argoRollout) podsFor(share manifest.Count) int {
	pods := share.Up(a.replicas())
	if pods == 0 || !share.Percent {
		return pods
	}
	return max(pods, a.spec().MinPodsPerSet)
}

func percent(weight int) manifest.Count { return manifest.Count{Number: weight, Percent: true} }

// switchedSize is the new set's: that of the last setCanaryScale, or else of the weight.
func (a *argoRollout) switchedSize() int {
	if a.step == len(a.steps) {
		return a.replicas()
	}
	for _, step := range slices.Backward(a.steps[:a.step+1]) {
		if step.Kind == manifest.SetCanaryScale {
			return a.podsFor(step.Size)
		}
		if step.Kind == manifest.MatchTrafficWeight {
			break
		}
	}
	return a.podsFor(percent(a.weight()))
}

func (a *argoRollout) stableSize(newSet *replicaSet) int {
	if !a.spec().DynamicStableScale.Value {
		return a.replicas()
	}
	if a.aborted {
		return max(a.stable.size, a.podsFor(percent(100-a.weightOnTheWayBack())))
	}
	size := a.podsFor(percent(100 - a.weight()))
	if !newSet.hasAvailable(a.switchedSize()) { // the traffic has not moved yet
		return max(size, a.stable.size)
	}
	return size
}

// weightOnTheWayBack is the highest of the steps' weights that asks for more stable pods than are available.
func (a *argoRollout) weightOnTheWayBack() (weight int) {
	for _, step := range a.steps {
		if step.Kind == manifest.SetWeight && step.Size.Up(a.replicas()) < a.replicas()-a.stable.available() {
			weight = max(weight, step.Size.Number)
		}
	}
	return weight
}

func (a *argoRollout) retireAborted(newSet *replicaSet) bool {
	missing := max(a.replicas()-a.stable.available(), 0)
	switch delay := a.spec().AbortScaleDownDelay; {
	case delay == 0:
		return false
	case a.spec().DynamicStableScale.Value:
		return newSet.resize(min(newSet.size, missing), "the stable pods take its traffic back")
	default:
		return missing == 0 && a.retire(newSet, delay, "abortScaleDownDelaySeconds has passed")
	}
}

func (a *argoRollout) retireOthers(newSet *replicaSet) (changed bool) {
	for _, rs := range a.sets {
		_, isDue := a.goesAt[rs]
		isKept := isDue || a.stable == newSet || a.workload.Settings.Strategy == manifest.BlueGreen
		switch {
		case rs == newSet || rs == a.stable:
		case isKept && !a.spec().DynamicStableScale.Value:
			changed = a.retire(rs, a.spec().ScaleDownDelay.Value, "scaleDownDelaySeconds has passed") || changed
		default:
			changed = rs.resize(0, "it takes no traffic") || changed
		}
	}
	return changed
}

// retire scales a set down after a delay, which the first call starts.
func (a *argoRollout) retire(rs *replicaSet, delay int, why string) bool {
	w := a.workload
	clock := w.run.Clock
	if rs.size == 0 {
		return false
	}
	if _, isDue := a.goesAt[rs]; !isDue {
		a.goesAt[rs] = clock.Now + max(float64(delay)-wholeSecondsLoss[w.run.Pace], 0)
		clock.At(a.goesAt[rs], w.syncNow)
	}
	return clock.Now >= a.goesAt[rs] && rs.resize(0, why)
}
