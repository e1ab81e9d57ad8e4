package text

import (
	"github.com/rollcast/rollcast/internal/report"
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
		shown = report.FoldSteps(steps)
	}
	p.gap()
	p.line(report.Faint.Is("     TIME  OLD  NEW  SERVING"))
	p.abridged(len(shown), func(i int) bool { return shown[i].Action == "event" || shown[i].Action == "deadline" }, func(i int) {
		step := shown[i]
		s := map[string]report.Style{
			"event": report.Bold, "wait": report.Faint, "kill": report.Red, "deadline": report.Red, "refuse": report.Red, "pending": report.Yellow, "complete": report.Green,
		}[step.Action]
		p.logLine(report.Plain.Of("  %7s %4d %4d %8d  ", words.Tenths(step.At), step.Old, step.New, step.Serving), s.Is(step.Message), step.Reason)
	})
	if !p.options.Verbose && len(steps) > longestLog {
		p.line(report.Faint.Of("  -v shows all %d steps.", len(steps)))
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
			p.line(report.Faint.Of("      ...  %s", words.Count(skipped, "more step")))
			skipped = 0
		}
		entry(i)
	}
}

// logLine puts the reason beside the message if it fits, and else below it.
func (p *printer) logLine(counts, message report.Span, reason string) {
	because := report.Faint.Of(" (%s)", reason)
	if width(counts)+width(message)+width(because) <= Width {
		p.line(counts, message, because)
		return
	}
	p.wrap(width(counts)+2, counts, message)
	p.wrap(width(counts)+2, spaces(width(counts)+1), because)
}
