package report

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// A log longer than longestLog folds, and then keeps its first and last lines.
const (
	longestLog = 24
	logTail    = 6
)

// log writes the steps, each with its reason.
func (p *printer) log(steps []result.Step) {
	shown := steps
	if !p.options.Verbose && len(steps) > longestLog {
		shown = foldSteps(steps)
	}
	p.gap()
	p.line(faint.is("     TIME  OLD  NEW  SERVING"))
	p.abridged(len(shown), func(i int) bool { return shown[i].Action == "event" || shown[i].Action == "deadline" }, func(i int) {
		step := shown[i]
		s := map[string]style{
			"event": bold, "wait": faint, "kill": red, "deadline": red, "refuse": red, "pending": yellow, "complete": green,
		}[step.Action]
		p.logLine(plain.of("  %7s %4d %4d %8d  ", words.Tenths(step.At), step.Old, step.New, step.Serving), s.is(step.Message), step.Reason)
	})
	if !p.options.Verbose && len(steps) > longestLog {
		p.line(faint.of("  -v shows all %d steps.", len(steps)))
	}
}

// abridged prints the ends of a long list, and the vital entries between them.
func (p *printer) abridged(length int, vital func(i int) bool, entry func(i int)) {
	skipped := 0
	for i := range length {
		if !p.options.Verbose && length > longestLog+2 && i >= longestLog-logTail && i < length-logTail && !vital(i) {
			skipped++
			continue
		}
		if skipped > 0 {
			p.line(faint.of("      ...  %s", words.Count(skipped, "more step")))
			skipped = 0
		}
		entry(i)
	}
}

// logLine puts the reason beside the message if it fits, and else below it.
func (p *printer) logLine(counts, message span, reason string) {
	because := faint.of(" (%s)", reason)
	if width(counts)+width(message)+width(because) <= Width {
		p.line(counts, message, because)
		return
	}
	p.wrap(width(counts)+2, counts, message)
	p.wrap(width(counts)+2, spaces(width(counts)+1), because)
}

// foldedMessages word a run of steps of one action.
var foldedMessages = map[string]string{
	"create": "Created %d pods", "delete": "Deleted %d pods", "ready": "%d pods are Ready", "available": "%d pods are available",
	"serving": "%d pods are serving", "pending": "%d pods are Pending", "place": "Assigned %d pods to nodes",
	"kill": "%d containers failed their probe, will be restarted",
}

// foldSteps drops the steps that only carry out a decision, and merges those that come together.
func foldSteps(steps []result.Step) []result.Step {
	const together = 1 // second
	scales := slices.ContainsFunc(steps, func(s result.Step) bool { return s.Action == "scale" })
	var folded []result.Step
	run, runStart := 0, 0.0
	for _, step := range steps {
		last := len(folded) - 1
		switch format := foldedMessages[step.Action]; {
		case step.Action == "gone" || scales && (step.Action == "create" || step.Action == "delete"):
		case format != "" && last >= 0 && folded[last].Action == step.Action && step.At-runStart < together:
			run++
			step.Message = fmt.Sprintf(format, run)
			folded[last] = step
		default:
			folded, run, runStart = append(folded, step), 1, step.At
		}
	}
	return folded
}
