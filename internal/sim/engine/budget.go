package engine

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// Budget keeps a running census of a PodDisruptionBudget's pods, as the disruption controller does.
type Budget struct {
	Limit  cluster.Limit
	census cluster.Census
	// allowed is what the census gives, or unknown.
	allowed int32
	// Number is its place among the State's budgets.
	Number int32

	// podsOf counts each workload's pods. The census's scale and unscalable sum over those workloads.
	podsOf     Counts[*Workload]
	unscalable int
	Declared   *cluster.Budget
	// Unsettled are those of the State's Unsettled workloads that own some of its pods, in order of name.
	Unsettled []*Workload
}

const unknown = -1

// AddBudget must come before the templates that the budget selects.
func (s *State) AddBudget(declared *cluster.Budget) {
	budget := &Budget{Declared: declared, Limit: cluster.LimitOf(declared.Budget), Number: int32(s.budgetCount), allowed: unknown}
	s.budgets.Add(declared.Namespace, declared.Selector, budget)
	s.budgetCount++
}

// BudgetCount is above the Number of each.
func (s *State) BudgetCount() int { return s.budgetCount }

// Status is the budget's status now.
func (b *Budget) Status() cluster.Allowance { return b.Limit.Allow(b.census) }

// Allowed is the number of evictions that it allows now.
func (b *Budget) Allowed() int {
	if b.allowed == unknown {
		b.allowed = int32(b.Status().Allowed)
	}
	return int(b.allowed)
}

// IsSpent reports whether that is none.
func (b *Budget) IsSpent() bool { return b.Allowed() == 0 }

// IsShared reports whether its pods have more than one owner.
func (b *Budget) IsShared() bool { return b.podsOf.Len() > 1 }

// WorkloadsThat lists some of the owners of its pods, in order of name.
func (b *Budget) WorkloadsThat(keep func(*Workload) bool) (owners []*Workload) {
	for owner := range b.podsOf.all() {
		if keep(owner) {
			owners = append(owners, owner)
		}
	}
	slices.SortFunc(owners, byID)
	return owners
}

func byID(a, b *Workload) int { return cmp.Compare(a.Declared.ID(), b.Declared.ID()) }

// listUnsettled gives each budget its Unsettled.
func (s *State) listUnsettled() {
	for _, w := range slices.SortedFunc(slices.Values(s.Unsettled()), byID) {
		for _, pod := range w.Pods {
			for _, budget := range pod.Template.Budgets {
				isListed := len(budget.Unsettled) > 0 && budget.Unsettled[len(budget.Unsettled)-1] == w
				if pod.Present && !isListed {
					budget.Unsettled = append(budget.Unsettled, w)
				}
			}
		}
	}
}

// count takes how the numbers of an owner's present and healthy pods change.
func (b *Budget) count(owner *Workload, present, healthy int) {
	b.allowed = unknown
	b.census.Healthy += healthy
	if present == 0 {
		return
	}
	b.census.Pods += present
	now := b.podsOf.add(owner, present)
	if isFirstOrLast := now == 0 || now == present; !isFirstOrLast {
		return
	}
	b.census.Scale += present * owner.Declared.Scale.Replicas
	if b.Declared.CannotCount(owner.Declared) {
		b.unscalable += present
		b.census.Unscalable = b.unscalable > 0
	}
}
