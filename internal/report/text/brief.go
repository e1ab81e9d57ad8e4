package text

import (
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// briefCheck fits a screen at any size: each rule's widest causes, and what was left out.
func (p *printer) briefCheck(check *result.Check) {
	p.isBrief = true
	serious, notes := report.WithoutNotes(check.Findings)
	for _, group := range byRule(serious) {
		p.briefGroup(group)
	}
	p.notAnalysed(check.Header)
	p.gap()
	if len(notes) > 0 {
		p.wrap(2, report.Faint.Of("Notes: %s", report.CountByRule(notes)))
	}
	p.wrap(2, report.Faint.Of("-v shows every workload, every finding in full and %s. --target or --workload picks a few.",
		words.Count(len(check.Assumptions), "assumption")))
	p.checkFooter(check)
}

// byRule keeps apart a rule's findings of different severities.
func byRule(findings []result.Finding) [][]result.Finding {
	return report.GroupBy(findings, func(f result.Finding) [2]string { return [2]string{f.Rule, string(f.Severity)} })
}

func (p *printer) briefGroup(group []result.Finding) {
	const mostNamed = 2
	first := group[0]
	shown := group[:min(len(group), map[result.Severity]int{result.Error: 5, result.Warning: 2}[first.Severity])]
	p.gap()
	p.line(report.SeverityStyle(first.Severity).Of("%s[%s]", first.Severity, first.Rule), report.Faint.Of("  %s", words.Count(len(group), "place")))
	for i, f := range shown {
		p.wrap(4, report.Bold.Of("  %s: ", report.FileLine(f.File, f.Line)), report.Plain.Is(f.Message))
		if shared := report.SharedBy(f, p.namesTargets, mostNamed); shared != "" {
			p.wrap(7, report.Faint.Is("    in "+shared))
		}
		if !slices.ContainsFunc(shown[i+1:], func(next result.Finding) bool { return next.Help == f.Help }) {
			p.wrap(10, report.Cyan.Is("    help: "), report.Plain.Is(f.Help))
		}
	}
	if len(shown) < len(group) {
		p.line(report.Faint.Of("  and %d more", len(group)-len(shown)))
	}
}
