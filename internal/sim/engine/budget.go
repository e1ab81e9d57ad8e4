package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// Budget keeps a running census of a PodDisruptionBudget's pods, as the disruption controller does.
type Budget struct {
	Declared *cluster.Budget

	pods    int
	healthy int
	// podsOf counts each workload's pods. Scale and unscalable sum over those workloads.
	podsOf     map[*Workload]int
	scale      int
	unscalable int
	// isSpent is the last answer of IsSpent, which holds while isKnown.
	isSpent, isKnown bool
}

// AddBudget must come before the templates that the budget selects.
func (s *State) AddBudget(declared *cluster.Budget) {
	s.budgets.Add(declared.Namespace, declared.Selector, &Budget{Declared: declared, podsOf: map[*Workload]int{}})
}

// Status is the budget's status now.
func (b *Budget) Status() cluster.Allowance {
	census := cluster.Census{Pods: b.pods, Healthy: b.healthy, Scale: b.scale, Unscalable: b.unscalable > 0}
	return cluster.Allow(b.Declared.Budget, census)
}

// IsSpent reports whether it allows no eviction now.
func (b *Budget) IsSpent() bool {
	if !b.isKnown {
		b.isSpent = b.Status().Allowed == 0
		b.isKnown = true
	}
	return b.isSpent
}

// Workloads lists the owners of its pods, in order of name.
func (b *Budget) Workloads() []*Workload {
	return slices.SortedFunc(maps.Keys(b.podsOf), func(x, y *Workload) int { return cmp.Compare(x.Declared.ID(), y.Declared.ID()) })
}

func (b *Budget) count(pod *Pod, sign int) {
	if !pod.Present {
		return
	}
	b.isKnown = false
	b.pods += sign
	if pod.Healthy() {
		b.healthy += sign
	}
	owner := pod.Workload
	firstOrLast := b.podsOf[owner] == 0 || b.podsOf[owner]+sign == 0
	addTo(b.podsOf, owner, sign)
	if !firstOrLast {
		return
	}
	b.scale += sign * owner.Declared.Scale.Replicas
	if b.Declared.CannotCount(owner.Declared) {
		b.unscalable += sign
	}
}
