package text

import (
	"io"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Upgrade writes any comparison, the answer, what blocks, what it does to each workload, and the log.
func Upgrade(w io.Writer, u *result.Upgrade, options Options) error {
	p := printerFor(u.Header, options)
	if len(u.Comparisons) > 0 {
		verdict, t := report.ComparisonTable(u.Comparisons)
		p.wrap(2, report.GreenOnlyIfSure(u.Header, u.Maintenance, []report.Span{verdict})...)
		p.gap()
		p.table(t, 0)
	}
	p.notForecast(u.Maintenance)
	if u.PoolNodes > 0 {
		p.answer(report.UpgradeAnswer(u))
	}
	if len(u.Pools) > 1 {
		p.gap()
		p.table(report.PoolTable(u), 2)
	}
	p.parts(u.Maintenance)
	if len(u.Comparisons) == 0 || p.options.Verbose {
		p.nodeLog(u.Timeline)
	}
	p.caveats(u.Header)
	return p.writeTo(w)
}
