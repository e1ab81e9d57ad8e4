package sim

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

func unscalable(w *cluster.Workload) bool {
	return w.Descriptor().HasNoScale()
}

// budget keeps a running census of a PodDisruptionBudget's pods.
type budget struct {
	*manifest.Budget
	declared      *cluster.Budget
	pods, healthy int
	// owners counts the pods of each workload; scale and unscalable sum over those workloads.
	owners            map[*group]int
	scale, unscalable int
}

func (b *budget) status() cluster.Allowance {
	return cluster.Allow(b.Budget, cluster.Census{Pods: b.pods, Healthy: b.healthy, Scale: b.scale, Unscalable: b.unscalable > 0})
}

func (b *budget) count(p *pod, sign int) {
	if !p.present {
		return
	}
	if b.owners == nil {
		b.owners = map[*group]int{}
	}
	b.pods += sign
	if before := b.owners[p.group]; before == 0 || before+sign == 0 {
		b.scale += sign * p.group.scale
		if unscalable(p.group.workload) {
			b.unscalable += sign
		}
	}
	bump(b.owners, p.group, sign)
	if p.healthy() {
		b.healthy += sign
	}
}
