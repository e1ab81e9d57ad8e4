package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Upgrade writes any comparison, the answer, what blocks, what it does to each workload, and the log.
func Upgrade(w io.Writer, u *result.Upgrade, options Options) error {
	p := printerFor(u.Header, options)
	if len(u.Comparisons) > 0 {
		verdict, t := comparisonTable(u.Comparisons)
		p.wrap(2, greenOnlyIfCovered(u.Header, []span{verdict})...)
		p.gap()
		p.table(t, 0)
	}
	p.notForecast(u.Maintenance)
	if u.PoolNodes > 0 {
		p.answer(upgradeAnswer(u))
	}
	p.blockers(u.Maintenance)
	p.disruptions(u.Workloads)
	if len(u.Comparisons) == 0 || p.options.Verbose {
		p.nodeLog(u.Timeline)
	}
	p.caveats(u.Header)
	return p.writeTo(w)
}

func comparisonTable(rows []result.Comparison) (verdict span, t table) {
	t = table{header: []string{"  SURGE", "TAKES", "EXTRA NODES", "MOVED TWICE", "NOTHING SERVING"}, leftFrom: 4}
	verdict = red.is("No surge here both finishes and keeps every workload serving.")
	for _, row := range rows {
		name, down := plain.is("  "+row.Surge), green.is("none")
		if row.Recommended {
			name, verdict = green.is("> "+row.Surge), green.of("--max-surge %s is the fastest that keeps every workload serving", row.Surge)
			if len(row.Down) > 0 {
				verdict.text += ", but for those with one pod"
			}
			if len(row.Lucky) > 0 {
				verdict = yellow.of("%s; %s only by luck of placement", verdict.text, objectNames(row.Lucky))
			}
			verdict.text += "."
		}
		if len(row.Down) > 0 {
			down = red.is(objectNames(row.Down))
		} else if len(row.Lucky) > 0 {
			down = yellow.is("none, by luck")
		}
		t.add(name, outcomeCell(row.Outcome, row.Seconds, false), plain.of("%d", row.ExtraNodes), plain.of("%d", row.PodsMovedTwice), down)
	}
	return verdict, t
}

func upgradeAnswer(u *result.Upgrade) (title []span, facts []fact) {
	outcome := maintenanceOutcome(u.Maintenance)
	if u.FailsAfter != nil {
		outcome = red.of("fails after %s", words.Seconds(*u.FailsAfter))
	}
	if u.Outcome == result.Blocked {
		outcome.text += fmt.Sprintf(", with %d replaced", u.NodesReplaced)
	}
	row := func(label string, text ...span) { facts = append(facts, fact{label, text}) }
	row("serving", greenOnlyIfCovered(u.Header, servingSummary(u.Maintenance))...)
	row("plan", plain.is(planPhrase(u.Plan)))
	row("extra nodes", plain.of("%d", u.ExtraNodes))
	row("evicts", plain.of("%s; %d moved more than once", evictionsPhrase(u.Maintenance), u.PodsMovedTwice))
	if slowest := slowestPhrase(u.Workloads); slowest != "" {
		row("waits on", plain.is(slowest))
	}
	switch bad := u.Unlucky; {
	case bad == nil:
	case bad.Seconds == nil:
		row("if unlucky", red.is("it is blocked, should replacements land on nodes that are still to be drained"))
	case bad.PodsMovedTwice > u.PodsMovedTwice:
		row("if unlucky", plain.of("%s, with %d moved more than once, should replacements land on nodes that are still to be drained",
			words.Seconds(*bad.Seconds), bad.PodsMovedTwice))
	}
	return greenOnlyIfCovered(u.Header, []span{bold.of("Upgrade of %s: ", words.Count(u.PoolNodes, "node")), withPlaceholders(u.Maintenance, outcome)}), facts
}

func planPhrase(plan result.Plan) string {
	text := fmt.Sprintf("%s: surge %d, unavailable %d, %s a node", plan.Provider, plan.MaxSurge, plan.MaxUnavailable, words.Seconds(plan.NodeStartup))
	if plan.Soak > 0 {
		text += ", soak " + words.Seconds(plan.Soak)
	}
	if plan.DrainTimeout == nil {
		return text + "; a drain waits for ever"
	}
	then := map[string]string{"fail": "fails the upgrade", "force": "forces its pods out"}[plan.AtTimeout]
	return fmt.Sprintf("%s; a drain %s at %s", text, then, words.Seconds(*plan.DrainTimeout))
}

// slowestPhrase names the workloads that cost the most time.
func slowestPhrase(workloads []result.Disruption) string {
	const mostNamed = 3
	holding := slices.DeleteFunc(slices.Clone(workloads), func(w result.Disruption) bool { return w.HoldsFor == 0 })
	slices.SortStableFunc(holding, func(a, b result.Disruption) int { return cmp.Compare(b.HoldsFor, a.HoldsFor) })
	var parts []string
	for _, w := range holding[:min(len(holding), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%s for %s", w.Name, words.Seconds(w.HoldsFor)))
	}
	return words.List(parts, mostNamed)
}
