package explain

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Gap says why one of a workload's counts falls to 0. The cluster must be at rest.
func Gap(gap drain.Gap, owner *engine.Workload, figures *result.Disruption) result.Cause {
	declared := owner.Declared
	switch gap.Cause {
	case drain.DeletedAtTimeout:
		return result.Cause{
			Cause:  "forced-out",
			Reason: "Its pods were deleted at the drain timeout or with their node, whatever their budget.",
			Remedy: "Mend what holds the eviction.",
		}
	case drain.DeletedByScheduler:
		return result.Cause{
			Cause:  "preempted",
			Reason: "The scheduler deleted its pods to make room for ones of higher priority, which no budget prevents.",
			Remedy: "Add room first, or raise its priority.",
		}
	case drain.SinglePod:
		return result.Cause{
			Cause:  "single-pod",
			Reason: "It has one pod, and a drain never starts another first.",
			Field:  fieldAt(declared.Count.Place, 1),
			Remedy: "Run 2 or more, under a budget.",
		}
	case drain.SelectorMisses:
		budget := gap.Missed.Budget
		return result.Cause{
			Cause:  "selector-misses",
			Reason: fmt.Sprintf("Budget %q was not ignored: it selects none of these pods (%s).", budget.Name, strings.Join(gap.Missed.How, "; ")),
			Field:  fieldAt(budget.Selector.Place, budget.Selector),
			Remedy: "Make the selector match the pod template's labels.",
		}
	case drain.NoBudget:
		return result.Cause{
			Cause:  "no-budget",
			Reason: "No budget selects its pods, so nothing makes a drain wait for their replacements.",
			Remedy: "Add a PodDisruptionBudget with maxUnavailable: 1.",
		}
	case drain.BudgetAllowsAll:
		budget := gap.Budget.Declared
		return result.Cause{
			Cause:  "budget-allows-all",
			Reason: fmt.Sprintf("Budget %q lets all its pods go at once: %s.", budget.Name, sumNow(gap.Budget)),
			Field:  fieldAt(budget.Limit().Place, budget.Limit().Value),
			Remedy: "Use maxUnavailable: 1.",
		}
	case drain.BudgetShared:
		budget := gap.Budget.Declared
		return result.Cause{
			Cause:  "budget-shared",
			Reason: fmt.Sprintf("Budget %q held, but other workloads' pods satisfy it: %s.", budget.Name, sumNow(gap.Budget)),
			Field:  fieldAt(budget.Selector.Place, budget.Selector),
			Remedy: "Give each workload a budget of its own.",
		}
	case drain.NoReadinessProbe:
		main := declared.App.Main
		return result.Cause{
			Cause: "no-readiness-probe",
			Reason: fmt.Sprintf("Budget %q held, but with no readiness probe a replacement counts as ready at once, and needs %s before it can serve.",
				gap.Budget.Declared.Name, declared.App.Times(main).Startup),
			Field:  fieldAt(main.At.Child("readinessProbe"), "none"),
			Remedy: "Add a readiness probe.",
		}
	case drain.MinReadySeconds:
		return result.Cause{
			Cause: "min-ready-seconds",
			Reason: fmt.Sprintf("The budget held, with %d ready. It counts ready pods and ignores minReadySeconds (%ds), "+
				"so available, which some dashboards show, falls to 0.", figures.MinReady, declared.MinReady.Value),
			Field:  fieldAt(declared.MinReady.Place, declared.MinReady.Value),
			Remedy: "Nothing, if the pods can serve once ready. If they cannot, make the readiness probe say so.",
		}
	default:
		return result.Cause{
			Cause:  "too-few-healthy",
			Reason: fmt.Sprintf("Only %s of it served to begin with.", words.Count(owner.AtRest.Serving, "pod")),
			Remedy: "Mend the pods that are not ready.",
		}
	}
}
