package html

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// TuneFragment shows each workload's trade-off and the pick, for the page.
func TuneFragment(tune *result.Tune) string {
	block := func(o result.Object, rows report.Table, verdict []report.Span) markup {
		return join(el("h3", nil, text(report.FullName(o))), htmlTable("Settings for "+report.FullName(o), rows), el("p", nil, sentence(verdict...)))
	}
	return join(
		each(tune.Proposals, func(p result.Proposal) markup {
			return block(p.Object, report.OptionsTable(p.Options, p.Before.LowerBound), report.PickVerdict(p))
		}),
		each(tune.Unmet, func(u result.Unmet) markup {
			return block(u.Object, report.OptionsTable(u.Options, false), report.UnmetVerdict(u))
		}),
		el("details", class("more"), el("summary", nil, text("Assumed")), bullets(tune.Assumptions)),
		when(tune.ShipApart, el("p", class("warn"), prose("Probes and strategy both change. Ship them apart, probes first: `rollcast tune --only probes`."))),
	).source
}
