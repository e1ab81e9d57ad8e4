package text

import (
	"cmp"
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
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
	p.blockers(drain.Maintenance)
	p.disruptions(drain.Workloads)
	p.nodeLog(drain.Timeline)
	p.caveats(drain.Header)
	return p.writeTo(w)
}

// nodeTable lists the nodes, those that would block first and then the slowest.
func (p *printer) nodeTable(m result.Maintenance) {
	causes := map[string][]string{}
	for _, b := range m.Blockers {
		if !slices.Contains(causes[b.Node], b.Cause) {
			causes[b.Node] = append(causes[b.Node], b.Cause)
		}
	}
	nodes := slices.Clone(m.Nodes)
	slices.SortStableFunc(nodes, func(a, b result.Node) int {
		if a.Seconds == nil || b.Seconds == nil {
			return cmp.Compare(a.Outcome, b.Outcome) // "blocked" sorts before "complete"
		}
		return cmp.Compare(*b.Seconds, *a.Seconds)
	})
	shown, more := truncate(p, nodes, "node")
	t := report.Table{Header: []string{"NODE", "EVICTED", "TAKES", ""}, LeftFrom: 3}
	for _, n := range shown {
		takes := report.Red.Is("blocked")
		if n.Seconds != nil {
			takes = report.Plain.Is(words.Seconds(*n.Seconds))
		}
		t.Add(report.Plain.Is(n.Name), report.Plain.Of("%d", n.Evictions), takes, report.Plain.Is(words.List(causes[n.Name], len(causes[n.Name]))))
	}
	p.gap()
	p.table(t, 2)
	more()
}
