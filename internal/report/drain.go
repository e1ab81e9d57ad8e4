package report

import (
	"cmp"
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Drain writes the answer, what blocks, what it does to each workload, and the log.
func Drain(w io.Writer, drain *result.Drain, options Options) error {
	p := printerFor(drain.Header, options)
	p.notForecast(drain.Maintenance)
	if len(drain.Nodes) > 0 {
		if p.answer(drainAnswer(drain)); drain.EachNode {
			p.nodeTable(drain.Maintenance)
		}
	}
	p.blockers(drain.Maintenance)
	p.disruptions(drain.Workloads)
	p.nodeLog(drain.Timeline)
	p.caveats(drain.Header)
	return p.writeTo(w)
}

func drainAnswer(drain *result.Drain) (title []span, facts []fact) {
	serving := fact{"serving", greenOnlyIfCovered(drain.Header, servingSummary(drain.Maintenance))}
	if !drain.EachNode {
		const mostNamed = 4
		var nodes []string
		for _, n := range drain.Nodes {
			nodes = append(nodes, n.Name)
		}
		return greenOnlyIfCovered(drain.Header, []span{bold.of("Drain of %s: ", words.List(nodes, mostNamed)), withPlaceholders(drain.Maintenance, maintenanceOutcome(drain.Maintenance))}),
			[]fact{{"evicts", []span{plain.is(evictionsPhrase(drain.Maintenance))}}, serving}
	}
	outcome := red.of("%d would block", len(blockedNodes(drain.Blockers)))
	if drain.Seconds != nil {
		outcome = green.of("none blocks; the slowest takes %s", maintenanceTime(drain.Maintenance))
	}
	return greenOnlyIfCovered(drain.Header, []span{bold.of("Each of %s drained on its own: ", words.Count(len(drain.Nodes), "node")), withPlaceholders(drain.Maintenance, outcome)}), []fact{serving}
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
	t := table{header: []string{"NODE", "EVICTED", "TAKES", ""}, leftFrom: 3}
	for _, n := range shown {
		takes := red.is("blocked")
		if n.Seconds != nil {
			takes = plain.is(words.Seconds(*n.Seconds))
		}
		t.add(plain.is(n.Name), plain.of("%d", n.Evictions), takes, plain.is(words.List(causes[n.Name], len(causes[n.Name]))))
	}
	p.gap()
	p.table(t, 2)
	more()
}
