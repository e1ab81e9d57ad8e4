package workload

import (
	"math"
	"slices"
)

// A canary without traffic routing gets its share of requests by its share of the pods.

// canarySizes models approximateWeightedCanaryStableReplicaCounts: the split that comes closest to the weight.
func (a *argoRollout) canarySizes(newSet *replicaSet) (newSize, stableSize int) {
	replicas := a.replicas()
	if a.stable == nil || a.stable == newSet || replicas == 0 {
		return replicas, 0
	}
	weight := a.weight()
	surge, _ := a.limits()
	mayEmptyASet := weight == 0 || weight == 100 || replicas == 1 && surge == 0
	roundedDown := replicas * weight / 100
	roundedUp := (replicas*weight + 99) / 100

	closest := math.Inf(1)
	stableSize = replicas
	consider := func(allowed bool, size, total int) {
		if distance := math.Abs(float64(size*100)/float64(total) - float64(weight)); allowed && distance < closest {
			closest = distance
			newSize = size
			stableSize = total - size
		}
	}
	mayRoundDown := func(total int) bool { return (roundedDown > 0 || mayEmptyASet) && total*weight%100 != 50 }
	consider(roundedUp < replicas || mayEmptyASet, roundedUp, replicas)
	consider(mayRoundDown(replicas), roundedDown, replicas)
	consider(surge > 0, roundedUp, replicas+1)
	consider(surge > 0 && mayRoundDown(replicas+1), roundedDown, replicas+1)
	return newSize, stableSize
}

// moveWithinLimits models CalculateReplicaCountsForBasicCanary. It changes the stable set, or else the new one, or else the others.
func (a *argoRollout) moveWithinLimits(newSet *replicaSet) bool {
	surge, unavailable := a.limits()
	mostPods := a.replicas() + surge
	mustStay := a.replicas() - unavailable
	fresh := resizing{set: newSet, size: newSet.size}
	stable := resizing{}
	if a.stable != nil && a.stable != newSet {
		stable = resizing{set: a.stable, size: a.stable.size}
	}
	fresh.target, stable.target = a.canarySizes(newSet)

	requested := requestedBy(a.sets)
	othersHavePods := requested > fresh.size+stable.size
	room := mostPods - requested
	room -= stable.grow(room)
	fresh.grow(room)
	switch {
	case othersHavePods:
	case fresh.size > fresh.target:
		giveWay(&fresh, &stable, mustStay, mostPods)
	default:
		giveWay(&stable, &fresh, mustStay, mostPods)
	}
	why := a.where()
	return stable.set != nil && stable.set.resize(stable.size, why) || newSet.resize(fresh.size, why) || a.shrinkOthers(newSet, mustStay)
}

// resizing is a set whose next size is being worked out. The set is nil if there is none.
type resizing struct {
	set    *replicaSet
	size   int
	target int
}

func (r *resizing) grow(room int) int {
	added := max(min(room, r.target-r.size), 0)
	r.size += added
	return added
}

func (r *resizing) available() int {
	if r.set == nil {
		return 0
	}
	return r.set.available()
}

// giveWay shrinks the first set as far as availability allows, and then both to within the surge.
func giveWay(first, second *resizing, mustStay, mostPods int) {
	if first.set == nil {
		return
	}
	mayGo := first.set.size + second.available() - mustStay
	if mayGo <= 0 {
		return
	}
	if first.size > first.target {
		first.size = max(first.size-mayGo, first.target)
	}
	excess := first.size + second.size - mostPods
	if excess <= 0 {
		return
	}
	needed := min(second.available(), max(mustStay-min(first.available(), first.size), 0))
	fromSecond := max(min(excess, second.size-needed), 0)
	second.size -= fromSecond
	first.size = max(first.size-(excess-fromSecond), 0)
}

// shrinkOthers models scaleDownOldReplicaSetsForCanary: pods that are not available go first.
func (a *argoRollout) shrinkOthers(newSet *replicaSet, mustStay int) (changed bool) {
	surplus := -mustStay
	for _, rs := range a.sets {
		surplus += rs.available()
	}
	for _, rs := range slices.Backward(a.sets) {
		if rs == newSet || rs == a.stable {
			continue
		}
		drop := max(min(surplus, rs.available()), 0)
		surplus -= drop
		changed = rs.resize(rs.available()-drop, "it is neither the stable nor the new set") || changed
	}
	return changed
}
