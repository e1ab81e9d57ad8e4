package workload

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// isScalingEvent models its namesake: replicas has changed since some set with pods was last sized.
func (d *deployment) isScalingEvent() bool {
	return slices.ContainsFunc(d.sets, func(rs *replicaSet) bool { return rs.size > 0 && rs.desiredReplicas != d.replicas() })
}

// scale follows a change of replicas without taking a rollout step, as the controller's scale does.
// It is all that happens to a paused Deployment.
func (d *deployment) scale() bool {
	active := slices.DeleteFunc(slices.Clone(d.sets), func(rs *replicaSet) bool { return rs.size == 0 })
	newSet := d.setOf(d.workload.Latest)
	switch {
	case len(d.sets) == 0:
		return false
	case len(active) == 0:
		return d.scaleOne(cmp.Or(newSet, d.sets[len(d.sets)-1]))
	case len(active) == 1:
		return d.scaleOne(active[0])
	case d.isSaturated(newSet):
		for _, rs := range active {
			if rs != newSet {
				d.resize(rs, 0, "the new replica set is complete")
			}
		}
		return true
	case d.workload.Settings.Strategy == manifest.Recreate:
		return false
	default:
		return d.scaleInProportion(active)
	}
}

// isSaturated models IsSaturated.
func (d *deployment) isSaturated(rs *replicaSet) bool {
	replicas := d.replicas()
	return rs != nil && rs.size == replicas && rs.desiredReplicas == replicas && rs.revision.Tally.Available == replicas
}

func (d *deployment) scaleOne(rs *replicaSet) bool {
	replicas := d.replicas()
	switch {
	case rs.revision == d.workload.Latest:
		return d.resize(rs, replicas, "replicas is now %d", replicas)
	case d.workload.Settings.Paused:
		return d.resize(rs, replicas, "a pause stops rollouts, not scaling, and only the old template has a replica set")
	default:
		return d.resize(rs, replicas, "scaling comes before the rollout, so it uses the old template")
	}
}

// scaleInProportion shares the change among the sets by their sizes, as GetReplicaSetProportion does.
func (d *deployment) scaleInProportion(active []*replicaSet) bool {
	replicas := d.replicas()
	total := d.maxTotal()
	if replicas == 0 {
		total = 0
	}
	toAdd := total - d.requested()
	growing := toAdd > 0
	if growing {
		slices.Reverse(active) // of equal sizes, the newer grows first and the older shrinks first
	}
	slices.SortStableFunc(active, func(a, b *replicaSet) int { return b.size - a.size })
	sizes := make([]int, len(active))
	for i, rs := range active {
		share := int(math.Round(float64(rs.size)*float64(total)/float64(max(rs.maxReplicas, 1)))) - rs.size
		switch {
		case toAdd == 0:
			share = 0
		case growing:
			share = min(share, toAdd)
		default:
			share = max(share, toAdd)
		}
		sizes[i] = rs.size + share
		toAdd -= share
	}
	sizes[0] = max(sizes[0]+toAdd, 0) // the largest takes what rounding left over
	changed := false
	for i, rs := range active {
		resized := d.resize(rs, sizes[i], "%d replicas and %d surge are shared in proportion to size", replicas, total-replicas)
		changed = changed || resized
	}
	return changed
}
