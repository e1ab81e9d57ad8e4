package text

import (
	"io"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Diff writes what a change does to the figures, and the findings that it brings and clears.
func Diff(w io.Writer, diff *result.Diff, options Options) error {
	p := printerFor(report.WithOldTargets(diff), options)
	p.verdicts(diff.Releases, diff.Header, p.namesTargets || len(diff.Releases) > 1)
	changed, more := truncate(p, report.GroupChanges(diff.Changes), "change")
	for _, alike := range changed {
		p.wrap(2, report.Bold.Is(report.ChangedSubject(alike, p.namesTargets)+": "), report.Plain.Is(report.ChangesText(alike[0])))
	}
	more()
	if len(diff.Changes) == 0 {
		p.line(report.Plain.Is(report.NoFigureChanges))
	}
	for _, note := range diff.Notes {
		p.gap()
		p.wrap(2, report.Yellow.Is("Note: "), report.Plain.Is(note))
	}
	p.findings(diff.NewFindings, true)
	p.gap()
	for _, f := range diff.FixedFindings {
		p.wrap(2, report.Green.Of("fixed[%s]: ", f.Rule), report.Plain.Is(f.Message))
	}
	p.caveats(diff.Header)
	p.gap()
	p.line(report.Bold.Is(report.DiffTally(diff)))
	return p.writeTo(w)
}
