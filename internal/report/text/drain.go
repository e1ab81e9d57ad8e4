package text

import (
	"io"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Drain writes the answer, what blocks, what it does to each workload, and the log.
func Drain(w io.Writer, drain *result.Drain, options Options) error {
	p := printerFor(drain.Header, options)
	p.notForecast(drain.Maintenance)
	if len(drain.Nodes) > 0 {
		p.answer(report.DrainAnswer(drain))
		if drain.EachNode {
			p.nodeTable(drain.Maintenance)
		}
	}
	p.parts(drain.Maintenance)
	p.nodeLog(drain.Timeline)
	p.caveats(drain.Header)
	return p.writeTo(w)
}

// nodeTable lists the nodes, those that would block first and then the slowest.
func (p *printer) nodeTable(m result.Maintenance) {
	shown, more := truncate(p, report.NodesWorstFirst(m.Nodes), "node")
	p.gap()
	p.table(report.NodeTable(shown, m.Blockers), 2)
	more()
}
