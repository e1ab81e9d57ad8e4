package text

import (
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostRows is how many rows of a list are shown unless the output is verbose.
const mostRows = 12

// truncate cuts a list short, and returns a function that says so.
func truncate[T any](p *printer, items []T, noun string) ([]T, func()) {
	if p.options.Verbose || len(items) <= mostRows+1 {
		return items, func() {}
	}
	return items[:mostRows], func() {
		p.line(report.Faint.Of("  and %s (-v shows all)", words.Count(len(items)-mostRows, "more "+noun)))
	}
}

func (p *printer) notForecast(m result.Maintenance) {
	if m.Outcome == result.NotForecast {
		p.wrap(2, report.NotForecastSentence(m)...)
	}
}

func (p *printer) answer(title []report.Span, facts []report.Fact) {
	p.gap()
	p.wrap(4, title...)
	p.facts(facts)
}

func (p *printer) facts(facts []report.Fact) {
	const column = 13
	for _, f := range facts {
		p.labelled(2, column, report.Faint.Is(f.Label), f.Text...)
	}
}

func (p *printer) explanation(reason, object string, field *result.Field, remedy string) {
	p.wrap(4, spaces(4), report.Plain.Is(reason))
	if field != nil {
		setting := report.ShortPath(field.Path)
		if field.Value != "" {
			setting += ": " + field.Value
		}
		if object != "" {
			setting = object + ", " + setting
		}
		p.wrap(13, report.Cyan.Is("    = field: "), report.Plain.Is(setting+" "), report.Faint.Of("(%s)", report.FileLine(field.File, field.Line)))
	}
	p.wrap(12, report.Cyan.Is("    = help: "), report.Plain.Is(remedy))
}

// disruptions writes what happens to each workload, and why any goes down.
func (p *printer) disruptions(workloads []result.Disruption) {
	hit := report.WorstFirst(workloads)
	if len(hit) == 0 {
		return
	}
	shown, more := truncate(p, hit, "workload")
	p.gap()
	p.table(report.DisruptionTable(shown), 2)
	more()
	causes, more := truncate(p, report.GroupCauses(hit), "cause")
	for _, g := range causes {
		p.gap()
		p.wrap(4, spaces(2), report.Yellow.Of("[%s] ", g.Cause.Cause), report.Bold.Is(g.Subject()))
		owner := ""
		if len(g.Workloads) > 1 {
			owner = "of " + g.Workloads[0].Name
		}
		p.explanation(g.Cause.Reason, owner, g.Cause.Field, g.Cause.Remedy)
	}
	more()
}

// nodeLog writes the steps; a long one keeps only those about nodes and trouble.
func (p *printer) nodeLog(steps []result.NodeStep) {
	if len(steps) == 0 {
		return
	}
	shown := steps
	if !p.options.Verbose && len(steps) > longestLog {
		shown = slices.DeleteFunc(slices.Clone(steps), func(s result.NodeStep) bool {
			return s.Action == "evict" || s.Action == "ready" || s.Action == "launch" || s.Action == "remove"
		})
	}
	p.gap()
	p.line(report.Faint.Is("     TIME"))
	p.abridged(len(shown), func(i int) bool { return shown[i].Action == "blocked" }, func(i int) {
		step := shown[i]
		s := map[string]report.Style{"refuse": report.Yellow, "pending": report.Yellow, "force": report.Red, "blocked": report.Red, "drained": report.Green}[step.Action]
		p.logLine(report.Plain.Of("  %7s  ", words.Tenths(step.At)), s.Is(step.Message), step.Reason)
	})
	if len(shown) < len(steps) {
		p.line(report.Faint.Of("  -v shows all %d steps.", len(steps)))
	}
}

// blockers writes each cause once, with the pods that it holds.
func (p *printer) blockers(m result.Maintenance) {
	for _, list := range report.BlockerLists(m) {
		if len(list.Blockers) == 0 {
			continue
		}
		p.gap()
		s := report.SeverityStyle(list.Severity)
		p.line(s.Is(list.Title))
		shown, more := truncate(p, report.GroupBlockers(list.Blockers), "cause")
		for _, group := range shown {
			first := group[0]
			mostNamed := 3
			if p.options.Verbose {
				mostNamed = len(group)
			}
			p.wrap(4, spaces(2), s.Of("[%s] ", first.Cause), report.Bold.Is(report.PodsOnNodes(group, mostNamed)))
			p.explanation(first.Reason, report.FullName(first.Object), first.Field, first.Remedy)
		}
		more()
	}
}
