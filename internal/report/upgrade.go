package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// ComparisonTable has a row for each surge, and its verdict names the best.
func ComparisonTable(rows []result.Comparison) (verdict Span, t Table) {
	t = Table{Header: []string{"  SURGE", "TAKES", "EXTRA NODES", "MOVED TWICE", "NOTHING SERVING"}, LeftFrom: 4}
	verdict = Red.Is("No surge here both finishes and keeps every workload serving.")
	for _, row := range rows {
		name := Plain.Is("  " + row.Surge)
		down := Green.Is("none")
		if row.Recommended {
			name = Green.Is("> " + row.Surge)
			verdict = Green.Of("--max-surge %s is the fastest that keeps every workload serving", row.Surge)
			if len(row.Down) > 0 {
				verdict.Text += ", but for those with one pod"
			}
			if len(row.Lucky) > 0 {
				verdict = Yellow.Of("%s; %s only by luck of placement", verdict.Text, objectNames(row.Lucky))
			}
			verdict.Text += "."
		}
		if len(row.Down) > 0 {
			down = Red.Is(objectNames(row.Down))
		} else if len(row.Lucky) > 0 {
			down = Yellow.Is("none, by luck")
		}
		t.Add(name, OutcomeCell(row.Outcome, row.Seconds, false), Plain.Of("%d", row.ExtraNodes), Plain.Of("%d", row.PodsMovedTwice), down)
	}
	return verdict, t
}

// UpgradeAnswer is the headline of an upgrade, and the lines below it.
func UpgradeAnswer(u *result.Upgrade) (title []Span, facts []Fact) {
	outcome := maintenanceOutcome(u.Maintenance)
	if u.FailsAfter != nil {
		outcome = Red.Of("fails after %s", words.Seconds(*u.FailsAfter))
	}
	if u.Outcome == result.Blocked {
		outcome.Text += fmt.Sprintf(", with %d replaced", u.NodesReplaced)
	}
	row := func(label string, text ...Span) { facts = append(facts, Fact{label, text}) }
	facts = harmFacts(u.Header, u.Maintenance)
	if len(u.Pools) > 1 {
		row("largest pool", Plain.Is(planPhrase(u.Plan)))
	} else {
		row("plan", Plain.Is(planPhrase(u.Plan)))
	}
	if len(u.LeftAlone) > 0 {
		const mostNamed = 5
		row("left alone", Plain.Of("%s, in no pool", words.List(u.LeftAlone, mostNamed)))
	}
	row("extra nodes", Plain.Of("%d", u.ExtraNodes))
	row("evicts", Plain.Of("%s; %d moved more than once", evictionsPhrase(u.Maintenance), u.PodsMovedTwice))
	if slowest := slowestPhrase(u.Workloads); slowest != "" {
		row("waits on", Plain.Is(slowest))
	}
	switch bad := u.Unlucky; {
	case bad == nil:
	case bad.Seconds == nil:
		row("if unlucky", Red.Is("it is blocked, should replacements land on nodes that are still to be drained"))
	case bad.PodsMovedTwice > u.PodsMovedTwice:
		row("if unlucky", Plain.Of("%s, with %d moved more than once, should replacements land on nodes that are still to be drained",
			words.Seconds(*bad.Seconds), bad.PodsMovedTwice))
	}
	return headline(u.Header, u.Maintenance, Bold.Of("Upgrade of %s: ", words.Count(u.PoolNodes, "node")), outcome), facts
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
