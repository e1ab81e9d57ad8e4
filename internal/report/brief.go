package report

import (
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostTabled is the number of workloads beyond which a check gives only its answer, unless it is verbose.
const mostTabled = 30

// briefCheck fits a screen at any size: each rule's widest causes, and what was left out.
func (p *printer) briefCheck(check *result.Check) {
	p.isBrief = true
	serious, notes := withoutNotes(check.Findings)
	for _, group := range byRule(serious) {
		p.briefGroup(group)
	}
	p.notAnalysed(check.Header)
	p.gap()
	if len(notes) > 0 {
		p.wrap(2, faint.of("Notes: %s", countByRule(notes)))
	}
	p.wrap(2, faint.of("-v shows every workload, every finding in full and %s. --target or --workload picks a few.",
		words.Count(len(check.Assumptions), "assumption")))
	p.checkFooter(check)
}

// withoutNotes cuts a list that is in order of severity.
func withoutNotes(findings []result.Finding) (serious, notes []result.Finding) {
	end := len(findings)
	for end > 0 && findings[end-1].Severity == result.Note {
		end--
	}
	return findings[:end], findings[end:]
}

// byRule keeps apart a rule's findings of different severities.
func byRule(findings []result.Finding) [][]result.Finding {
	return groupBy(findings, func(f result.Finding) [2]string { return [2]string{f.Rule, string(f.Severity)} })
}

func (p *printer) briefGroup(group []result.Finding) {
	const mostNamed = 2
	first := group[0]
	shown := group[:min(len(group), map[result.Severity]int{result.Error: 5, result.Warning: 2}[first.Severity])]
	p.gap()
	p.line(severityStyle(first.Severity).of("%s[%s]", first.Severity, first.Rule), faint.of("  %s", words.Count(len(group), "place")))
	for i, f := range shown {
		p.wrap(4, bold.of("  %s: ", fileLine(f.File, f.Line)), plain.is(f.Message))
		if shared := sharedBy(f, p.namesTargets, mostNamed); shared != "" {
			p.wrap(7, faint.is("    in "+shared))
		}
		if !slices.ContainsFunc(shown[i+1:], func(next result.Finding) bool { return next.Help == f.Help }) {
			p.wrap(10, cyan.is("    help: "), plain.is(f.Help))
		}
	}
	if len(shown) < len(group) {
		p.line(faint.of("  and %d more", len(group)-len(shown)))
	}
}
