package text

import (
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// caveats lists what a forecast assumed, left out, or could not read, and ends with its coverage.
func (p *printer) caveats(h result.Header) {
	p.assumed(h)
	p.notAnalysed(h)
	p.gap()
	p.wrap(2, report.CoverageSpan(h))
}

func (p *printer) assumed(h result.Header) {
	if len(h.Assumptions) > 0 {
		p.gap()
		p.line(report.Bold.Is("Assumed"))
		p.bullets(h.Assumptions, report.Faint)
	}
}

// notAnalysed names each reason once, with all that it applies to, and each remedy once.
func (p *printer) notAnalysed(h result.Header) {
	if len(h.NotAnalysed) > 0 {
		p.gap()
		p.line(report.Bold.Is("Not analysed"))
	}
	mostReasons := 5
	if p.isBrief {
		mostReasons = 2
	}
	for _, group := range report.ByRemedy(h.NotAnalysed) {
		more := len(group)
		for i, alike := range report.GroupBy(group, func(left result.NotAnalysed) string { return left.Reason }) {
			if i == mostReasons && !p.options.Verbose {
				p.line(report.Faint.Of("  - and %d more (-v lists them)", more))
				break
			}
			p.sameReason(alike)
			more -= len(alike)
		}
		if group[0].Remedy != "" {
			p.wrap(12, report.Cyan.Is("    = help: "), report.Plain.Is(group[0].Remedy))
		}
	}
	for _, unread := range h.Unread {
		p.gap()
		p.headline(report.FileLine(unread.File, unread.Line), report.Red.Is("unread"), unread.Reason)
		p.wrap(12, report.Cyan.Is("    = help: "), report.Plain.Is(unread.Remedy))
	}
}

func (p *printer) sameReason(alike []result.NotAnalysed) {
	const mostNamed, longestReason = 3, 300
	reason := []rune(alike[0].Reason)
	if len(reason) > longestReason && !p.options.Verbose {
		reason = append(reason[:longestReason], []rune("... (-v has the rest)")...)
	}
	if len(alike) > 1 && !p.options.Verbose {
		var names []string
		for _, left := range alike {
			names = append(names, report.FullName(left.Object))
		}
		p.wrap(4, report.Plain.Of("  - %s: %s ", words.List(slices.Compact(names), mostNamed), string(reason)), report.Faint.Of("(%s and others)", report.FileLine(alike[0].File, alike[0].Line)))
		return
	}
	for _, left := range alike {
		p.wrap(4, report.Plain.Of("  - %s: %s ", report.FullName(left.Object), string(reason)), report.Faint.Of("(%s)", report.FileLine(left.File, left.Line)))
	}
}
