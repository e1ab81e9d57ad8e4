package report

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/result"
)

// foldedMessages word a run of steps of one action.
var foldedMessages = map[string]string{
	"create": "Created %d pods", "delete": "Deleted %d pods", "ready": "%d pods are Ready", "available": "%d pods are available",
	"serving": "%d pods are serving", "pending": "%d pods are Pending", "place": "Assigned %d pods to nodes",
	"kill": "%d containers failed their probe, will be restarted",
}

// FoldSteps drops the steps that only carry out a decision, and merges those that come together.
func FoldSteps(steps []result.Step) []result.Step {
	const together = 1 // second
	scales := slices.ContainsFunc(steps, func(s result.Step) bool { return s.Action == "scale" })
	var folded []result.Step
	run := 0
	runStart := 0.0
	for _, step := range steps {
		last := len(folded) - 1
		switch format := foldedMessages[step.Action]; {
		case step.Action == "gone" || scales && (step.Action == "create" || step.Action == "delete"):
		case format != "" && last >= 0 && folded[last].Action == step.Action && step.At-runStart < together:
			run++
			step.Message = fmt.Sprintf(format, run)
			folded[last] = step
		default:
			folded = append(folded, step)
			run = 1
			runStart = step.At
		}
	}
	return folded
}
