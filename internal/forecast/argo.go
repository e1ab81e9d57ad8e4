package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// stepAssumptions name what the manifest of an Argo Rollout cannot tell.
func stepAssumptions(workloads []*cluster.Workload) (assumptions []string) {
	assume := func(format string, applies func(*manifest.Argo) bool) {
		concerned := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return w.Argo == nil || !applies(w.Argo) })
		if len(concerned) > 0 {
			assumptions = append(assumptions, fmt.Sprintf(format, named(concerned)))
		}
	}
	has := func(argo *manifest.Argo, kind manifest.StepKind) bool {
		return slices.ContainsFunc(argo.Steps, func(step manifest.Step) bool { return step.Kind == kind })
	}
	assume("Every analysis of %s is assumed to pass. One that fails aborts the rollout.", func(argo *manifest.Argo) bool {
		return argo.HasBackgroundAnalysis || has(argo, manifest.AnalysisStep)
	})
	assume("Every experiment of %s is assumed to pass and to find room. Its pods are in no count.", func(argo *manifest.Argo) bool {
		return has(argo, manifest.ExperimentStep)
	})
	assume("A step of %s takes longer than is counted: its time rests on an AnalysisTemplate that is not in the input, "+
		"an argument, a Job or a plugin.", hasUntimedStep)
	return assumptions
}

func waitsForPromotion(w *cluster.Workload) bool {
	return w.Argo != nil && slices.ContainsFunc(w.Argo.Steps, manifest.Step.NeverEnds)
}

func hasUntimedStep(argo *manifest.Argo) bool {
	return slices.ContainsFunc(argo.Steps, func(step manifest.Step) bool { return step.Untimed })
}

// timeInSteps words the part of a duration that is spent waiting, or is empty.
func timeInSteps(argo *manifest.Argo) string {
	seconds := 0.0
	for _, step := range argo.Steps {
		if !step.NeverEnds() {
			seconds += step.Seconds
		}
	}
	if seconds == 0 {
		return ""
	}
	return words.Seconds(seconds) + " in pauses, analyses and experiments, unless they are skipped"
}
