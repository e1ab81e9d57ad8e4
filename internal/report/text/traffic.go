package text

import (
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

func (p *printer) lossCauses(t *result.Traffic, indent int) {
	for _, cause := range t.Causes {
		p.wrap(indent+2, append([]report.Span{spaces(indent)}, report.LossLine(cause)...)...)
	}
}

func (p *printer) lossGroups(all []report.LossGroup) {
	if len(all) == 0 {
		return
	}
	p.gap()
	p.wrap(2, spaces(2), report.Faint.Is(report.LossLegend))
	groups, more := truncate(p, all, "cause")
	for _, g := range groups {
		p.wrap(4, append([]report.Span{spaces(2)}, g.Line()...)...)
	}
	more()
}
