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
		p.wrap(13, report.Cyan.Is("    = field: "), report.Plain.Is(report.Setting(object, field)+" "), report.Faint.Of("(%s)", report.FileLine(field.File, field.Line)))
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
		p.explanation(g.Cause.Reason, g.FieldOwner(), g.Cause.Field, g.Cause.Remedy)
	}
	more()
	p.lossGroups(report.DisruptedLosers(hit))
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

// parts writes the doubts, the blockers and the workloads, for each group if there are any.
func (p *printer) parts(m result.Maintenance) {
	parts, quiet := report.Parts(m)
	for _, part := range parts {
		if part.Title != "" {
			p.gap()
			p.wrap(3, report.Bold.Of("== %s ==", part.Title))
		}
		p.doubts(part.Doubts)
		for _, list := range report.BlockerLists(part.Maintenance) {
			p.blockers(list)
		}
		p.disruptions(part.Workloads)
	}
	if quiet != "" {
		p.gap()
		p.wrap(2, report.Plain.Is(quiet))
	}
}

// mostNamed is how many of some names a heading gives.
func (p *printer) mostNamed(count int) int {
	if p.options.Verbose {
		return count
	}
	return 3
}

func (p *printer) doubts(doubts []result.Doubt) {
	if len(doubts) == 0 {
		return
	}
	p.gap()
	p.line(report.Yellow.Is(report.DoubtsTitle))
	for _, group := range report.GroupDoubts(doubts) {
		first := group[0]
		p.wrap(4, spaces(2), report.Yellow.Of("[%s] ", first.Cause), report.Bold.Is(report.DoubtSubject(group, p.mostNamed(len(group)))))
		p.explanation(first.Reason, "", nil, first.Remedy)
	}
}

// blockers writes each cause once, with the pods that it holds. What blocks is never cut short.
func (p *printer) blockers(list report.BlockerList) {
	if len(list.Blockers) == 0 {
		return
	}
	p.gap()
	s := report.SeverityStyle(list.Severity)
	p.line(s.Is(list.Title))
	shown := report.GroupBlockers(list.Blockers)
	more := func() {}
	if list.Severity != result.Error {
		shown, more = truncate(p, shown, "cause")
	}
	for _, group := range shown {
		first := group[0]
		mostNamed := p.mostNamed(len(group))
		if list.Severity == result.Error {
			mostNamed = max(mostNamed, len(report.ByWorkload(group)))
		}
		p.wrap(4, spaces(2), s.Of("[%s] ", first.Cause), report.Bold.Is(report.PodsOnNodes(group, mostNamed)))
		p.explanation(first.Reason, report.FullName(first.Object), first.Field, first.Remedy)
	}
	more()
}
