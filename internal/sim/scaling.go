package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// scale follows a change of replicas without taking a rollout step, as the Deployment controller's
// scale does. It is all that happens to a paused Deployment.
func (d *deployment) scale() bool {
	f, replicas := d.f, d.f.spec.Replicas
	active := slices.DeleteFunc(slices.Clone(d.sets), func(rs *replicaSet) bool { return rs.size == 0 })
	newSet := d.setOf(f.latest)
	switch {
	case len(d.sets) == 0:
		return false
	case len(active) <= 1:
		only := cmp.Or(newSet, d.sets[len(d.sets)-1])
		if len(active) == 1 {
			only = active[0]
		}
		switch {
		case only == newSet:
			return d.resize(only, replicas, "replicas is now %d", replicas)
		case f.paused:
			return d.resize(only, replicas, "a pause stops rollouts, not scaling, and only the old template has a replica set")
		default:
			return d.resize(only, replicas, "scaling comes before the rollout, so it uses the old template")
		}
	case newSet != nil && newSet.size == replicas && newSet.desired == replicas && newSet.available == replicas:
		for _, rs := range active {
			if rs != newSet {
				d.resize(rs, 0, "the new replica set is complete")
			}
		}
		return true
	case f.spec.Strategy.Value == manifest.Recreate:
		return false
	default:
		return d.scaleInProportion(active)
	}
}

// scaleInProportion shares the change among the sets by their sizes, as GetReplicaSetProportion does.
func (d *deployment) scaleInProportion(active []*replicaSet) bool {
	replicas := d.f.spec.Replicas
	surge, _ := d.limits()
	ceiling := replicas + surge
	if replicas == 0 {
		ceiling = 0
	}
	left := ceiling - d.requested()
	growing := left > 0
	if growing {
		slices.Reverse(active) // of equal sizes, the newer grows first and the older shrinks first
	}
	slices.SortStableFunc(active, func(a, b *replicaSet) int { return b.size - a.size })
	sizes := make([]int, len(active))
	for i, rs := range active {
		share := int(math.Round(float64(rs.size)*float64(ceiling)/float64(max(rs.ceiling, 1)))) - rs.size
		switch {
		case left == 0:
			share = 0
		case growing:
			share = min(share, left)
		default:
			share = max(share, left)
		}
		sizes[i], left = rs.size+share, left-share
	}
	sizes[0] = max(sizes[0]+left, 0)
	moved := false
	for i, rs := range active {
		moved = d.resize(rs, sizes[i], "%d replicas and %d surge are shared in proportion to size", replicas, ceiling-replicas) || moved
	}
	return moved
}
