package text

import (
	"io"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Tune shows each workload's trade-off and the pick. It leaves the diffs to Patch.
func Tune(w io.Writer, tune *result.Tune, options Options) error {
	p := printerFor(tune.Header, options)
	block := func(o result.Object, at result.Position, target string, rows report.Table, verdict []report.Span) {
		p.gap()
		p.wrap(2, report.Bold.Is(report.FullName(o)+report.InTarget(target, p.namesTargets)), report.Faint.Is("  "+report.FileLine(at.File, at.Line)))
		p.table(rows, 2)
		p.wrap(4, append([]report.Span{spaces(2)}, verdict...)...)
	}
	for _, proposal := range tune.Proposals {
		block(proposal.Object, proposal.Position, proposal.Target, report.OptionsTable(proposal.Options, proposal.Before.LowerBound), report.PickVerdict(proposal))
	}
	for _, unmet := range tune.Unmet {
		block(unmet.Object, unmet.Position, unmet.Target, report.OptionsTable(unmet.Options, false), report.UnmetVerdict(unmet))
	}
	p.manualEdits(tune.ByHand)
	if tune.ShipApart {
		p.shipApart("--only probes")
	}
	p.caveats(tune.Header)
	return p.writeTo(w)
}
