package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// aboutBudget words a blocker that is mended in the budget.
func aboutBudget(out *result.Blocker, b drain.Blocker) {
	budget := b.Pod.Template.Budgets[0].Declared
	autoscaler := b.Pod.Workload.Declared.Autoscaler
	sum := b.Allowance.Sum(budget.Budget)
	out.Object = budget.Ref()
	out.Field = fieldAt(budget.Spec, "no limit")
	if limit := budget.Limit(); limit.Written {
		out.Field = fieldAt(limit.Place, limit.Value)
	}
	switch b.Cause {
	case drain.BudgetsOverlap:
		second := b.Pod.Template.Budgets[1].Declared
		out.Cause = "budget-overlap"
		out.Reason = fmt.Sprintf("Budgets %q and %q both select it, and the eviction API refuses such a pod.", budget.Name, second.Name)
		out.Object = second.Ref()
		out.Field = fieldAt(second.Selector.Place, second.Selector)
		out.Remedy = "Delete one of the budgets, or narrow its selector."
	case drain.BudgetCannotCount:
		out.Cause = "budget-cannot-count"
		out.Reason = fmt.Sprintf("Budget %q: %s.", budget.Name, sum)
		out.Field = fieldAt(budget.Selector.Place, budget.Selector)
		out.Remedy = "Narrow the selector, or use a whole number for minAvailable."
	case drain.BudgetAllowsNone:
		out.Cause = "budget-allows-none"
		out.Reason = fmt.Sprintf("Budget %q allows no eviction even with every pod healthy: %s.", budget.Name, sum)
		out.Remedy = "Use maxUnavailable: 1, or add a replica first."
	case drain.AutoscalerAtFloor:
		out.Cause = "budget-allows-none"
		out.Reason = fmt.Sprintf("Budget %q allows no eviction while %s %q is at its floor: %s.", budget.Name, autoscaler.Kind, autoscaler.Name, sum)
		out.Remedy = "Use maxUnavailable: 1, or raise the autoscaler's floor."
	case drain.AllowsNoneAtFloor:
		out.Cause = "budget-at-floor"
		out.Reason = fmt.Sprintf("Budget %q allows evictions at today's %s, and none once %s %q is at its floor: %s.",
			budget.Name, words.Count(b.Pod.Workload.Declared.Scale.Replicas, "replica"), autoscaler.Kind, autoscaler.Name, sum)
		out.Remedy = "Use maxUnavailable: 1, or raise the autoscaler's floor."
	case drain.UnhealthyPodHeld:
		out.Cause = "unhealthy-pod"
		out.Reason = fmt.Sprintf("It is not ready, and budget %q holds such pods until enough others are healthy: %s.", budget.Name, sum)
		out.Field = fieldAt(budget.UnhealthyPolicy.Place, budget.UnhealthyPolicy.Value)
		out.Remedy = "Set unhealthyPodEvictionPolicy: AlwaysAllow, or mend the pods."
	case drain.TooFewPods:
		out.Cause = "too-few-pods"
		out.Reason = spent(b) + ", and no other pod is on its way."
		out.Remedy = "Bring the missing pods back, or loosen the budget."
	case drain.BudgetTooSlow:
		out.Cause = "budget-too-slow"
		out.Reason = fmt.Sprintf("%s, and the replacements do not get ready within the drain timeout of %s.", spent(b), words.Seconds(b.Timeout))
		out.Remedy = "Raise the drain timeout or the budget's maxUnavailable, or drain fewer nodes at once."
	}
}

// aboutMissingPod words a blocker that is mended in the pod that its budget waits for.
func (x Blockers) aboutMissingPod(out *result.Blocker, b drain.Blocker) {
	other := b.Other
	if other != nil {
		out.Object = other.Workload.Declared.Ref()
	}
	switch b.Cause {
	case drain.ReplacementUnschedulable:
		why, field := unschedulable(b.Diagnosis)
		if x.Live && other.Source != nil && other.Source.Status.Unplaced != nil {
			why = other.Source.Status.Unplaced.Gist() // the scheduler sees what the input may lack
		}
		out.Cause = "replacement-unschedulable"
		out.Reason = fmt.Sprintf("%s, and a replacement cannot be placed (%s).", spent(b), why)
		out.Field = fieldAt(field, "")
		out.Remedy = "Add a node that it fits on, or loosen what rules the others out."
		if b.Diagnosis.VolumeBound() {
			out.Cause = "replacement-volume-bound"
			out.Remedy = volumeRemedy
		}
	case drain.ReplacementNeverReady:
		out.Cause = "replacement-never-ready"
		out.Reason = fmt.Sprintf("%s, and a replacement never gets ready: %s.", spent(b), other.Template.Life(x.Pace).Trouble)
		out.Field = fieldAt(other.Template.App.At, "")
		out.Remedy = "Mend the pod template; `rollcast check` says how."
	case drain.OtherPodUnready:
		out.Cause = "other-pod-unready"
		out.Reason = fmt.Sprintf("%s, as pod %s is not ready.", spent(b), other.Name())
		out.Field = fieldAt(other.Source.At, other.Name())
		out.Remedy = "Mend or delete that pod, or add a replica."
	case drain.ReplacementRefused:
		refusal := wordRefusal(b.Refusal)
		out.Cause = "replacement-refused"
		if b.Refusal.Gate != nil {
			out.Cause = "webhook-down"
		}
		out.Reason = fmt.Sprintf("%s, and a replacement is refused: %s.", spent(b), refusal.why)
		refusal.blame(out)
	}
}

func spent(b drain.Blocker) string {
	budget := b.Pod.Template.Budgets[0].Declared
	return fmt.Sprintf("Budget %q is spent (%s)", budget.Name, b.Allowance.Sum(budget.Budget))
}
