package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/result"
)

// managedBudgets are those over an evictee that an operator changes as the drain goes.
func (r *reach) managedBudgets() []result.Doubt {
	var managed cluster.Selectors[*cluster.Budget]
	for _, b := range r.cluster.Budgets {
		if b.OperatorMayLift() || b.Operator == nil && isCustom(b.Owner) {
			managed.Add(b.Namespace, b.Selector, b)
		}
	}
	under := map[*cluster.Budget][]evictee{}
	for _, pod := range r.pods {
		for _, b := range managed.Matching(pod.Namespace, pod.Template.Labels.Value) {
			under[b] = append(under[b], pod)
		}
	}
	held := map[result.Object]bool{}
	refuses := map[result.Object]bool{}
	for _, b := range slices.Concat(r.played.Blockers, r.played.Lost) {
		if b.Cause == "empty-dir" {
			continue
		}
		held[workloadOf(b)] = true
		refuses[b.Object] = refuses[b.Object] || slices.Contains(liftable, b.Cause)
	}
	var doubts []result.Doubt
	for _, b := range r.cluster.Budgets {
		doubt := result.Doubt{Cause: operatorManagesBudget, Object: b.Ref()}
		isHeld := slices.ContainsFunc(under[b], func(pod evictee) bool { return held[pod.owner.Ref()] })
		switch {
		case len(under[b]) == 0:
			continue
		case b.Operator == nil && refuses[b.Ref()]:
			doubt.Reason = fmt.Sprintf("It is kept by the operator of kind %s (%s), which may move the pod or lift the budget once the node is cordoned.", b.Owner.Kind, b.Owner.Group)
			doubt.Remedy = "Check in that operator's documentation what it does on a drain."
		case b.Operator != nil && (!b.Operator.Paces || isHeld || r.evictsSeveral(under[b])):
			doubt.Reason = whatItDoes(b.Operator) + " That is not simulated."
			doubt.Remedy = b.Operator.Check
		default:
			continue
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

// evictsSeveral reports whether one run takes more than one of some pods.
func (r *reach) evictsSeveral(pods []evictee) bool {
	seen := map[string]bool{}
	for _, pod := range pods {
		run := ""
		if r.eachNode {
			run = pod.Template.NodeName.Value
		}
		if seen[run] {
			return true
		}
		seen[run] = true
	}
	return false
}

// liftable are the causes that an operator ends by moving the pod or changing its budget.
var liftable = []string{"budget-allows-none", "budget-too-slow", "too-few-pods", "forced-out"}

// leaveToOperators rewords what is held by an operator's budget. To edit that is no remedy, as the operator writes it back.
func (r *reach) leaveToOperators() {
	budgets := map[result.Object]*cluster.Budget{}
	for _, b := range r.cluster.Budgets {
		budgets[b.Ref()] = b
	}
	neverTainted := r.replacedByKarpenter()
	for _, node := range r.played.Nodes {
		if node.Outcome != "" {
			delete(neverTainted, node.Name)
		}
	}
	eachBlocker(r.played, func(blocker *result.Blocker) {
		budget := budgets[blocker.Object]
		switch {
		case budget == nil || !slices.Contains(liftable, blocker.Cause):
		case budget.Stance.Answer == cluster.Lifts && neverTainted[blocker.Node]:
			blocker.Reason += fmt.Sprintf(" %s acts once a node is cordoned or tainted, and Karpenter does neither to a node that a budget holds.", budget.Operator.Name)
			blocker.Remedy = "Cordon the node yourself, so that the operator moves the pod."
		case budget.Stance.Answer == cluster.Lifts:
			blocker.WaitsFor = budget.Operator.Name
			blocker.Reason = fmt.Sprintf("Budget %q refuses the eviction until %s has acted.", budget.Name, budget.Operator.Name)
			if blocker.Cause == "forced-out" {
				blocker.Reason += " If it has not by the drain timeout, the pod is deleted anyway."
			}
			blocker.Remedy = fmt.Sprintf("Leave the budget to %s, which keeps it so that it can act first.", budget.Operator.Name)
		case budget.Stance.Answer == cluster.MayLift:
			blocker.Remedy = budget.Operator.Check
		case budget.Stance.Answer == cluster.Holds:
			blocker.Reason += " " + budget.Stance.Why
			blocker.Remedy = budget.Stance.Remedy
		case isCustom(budget.Owner):
			blocker.Remedy += fmt.Sprintf(" Change it through %s %q, whose operator writes the budget.", budget.Owner.Kind, budget.Owner.Name)
		}
	})
}

// redirectRemedies replaces the advice to add a replica where an operator makes one pod for each of its objects.
func (r *reach) redirectRemedies() {
	for _, w := range r.played.Workloads {
		operator := operatorOf(r.workloads[w.Object])
		if operator == nil || !operator.RunsSinglePods || !r.workloads[w.Object].Foreign {
			continue
		}
		for i := range w.Causes {
			w.Causes[i].Reason = fmt.Sprintf("%s runs one pod for each %s.", operator.Name, w.Kind)
			w.Causes[i].Remedy = operator.Check
		}
	}
}

func whatItDoes(operator *cluster.Operator) string {
	return operator.Name + " " + operator.OnDrain + "."
}

// operatorOf finds the known operator that runs a workload's pods, or returns nil.
func operatorOf(w *cluster.Workload) *cluster.Operator {
	if len(w.Pods) == 0 {
		return nil
	}
	return cluster.OperatorOf(w.Pods[0].Workload)
}
