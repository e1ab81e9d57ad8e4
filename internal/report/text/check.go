package text

import (
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// mostBlocks is the number of workloads up to which each gets a block of sentences, and not a row.
const mostBlocks = 4

// Check writes the figures, then the findings, then what the forecast rests on. Where that is long, the verdict comes first.
func Check(w io.Writer, check *result.Check, options Options) error {
	p := printerFor(check.Header, options)
	hasWorking := slices.ContainsFunc(check.Workloads, func(w result.Workload) bool { return w.Working != nil })
	if len(check.Workloads) > mostBlocks || len(check.Workloads) > 0 && (p.namesTargets || len(check.NotAnalysed) > 0) {
		p.wrap(2, report.CheckVerdict(check)...)
		p.wrap(2, report.CoverageSpan(check.Header))
		p.gap()
	}
	switch isLarge := len(check.Workloads) > report.MostTabled; {
	case isLarge && !p.options.Verbose && !hasWorking:
		p.briefCheck(check)
		return p.writeTo(w)
	case isLarge || !hasWorking && len(check.Workloads) > mostBlocks:
		p.workloadTable(check)
	default:
		for _, workload := range check.Workloads {
			p.workloadBlock(workload)
			p.working(workload.Working, workload.File)
		}
	}
	folded := p.findings(check.Findings, hasWorking)
	p.assumed(check.Header)
	p.notAnalysed(check.Header)
	p.gap()
	p.wrap(2, report.CheckVerdict(check)...)
	p.wrap(2, report.CoverageSpan(check.Header))
	if len(folded) > 0 {
		p.wrap(2, report.Faint.Of("Notes, shown with -v: %s", report.CountByRule(folded)))
	}
	p.checkFooter(check)
	return p.writeTo(w)
}

func (p *printer) checkFooter(check *result.Check) {
	if len(check.Findings) > 0 {
		p.wrap(2, report.Faint.Of("To learn more about a rule: rollcast explain %s", check.Findings[0].Rule))
	}
	p.wrap(2, report.Faint.Is(report.InputSummary(check.Header)))
}
