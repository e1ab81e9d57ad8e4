package pipeline

import (
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// unlimited is for a drain or an upgrade: a window cannot be planned from a list that is cut short.
const unlimited = 1 << 30

func (m *markdown) drain(drain *result.Drain) {
	if drain.Outcome == result.NotForecast {
		m.line("### %s", plainText(report.NotForecastSentence(drain.Maintenance)))
		return
	}
	m.answer(report.DrainAnswer(drain))
	if drain.EachNode {
		m.table("Nodes", report.NodeTable(report.NodesWorstFirst(drain.Nodes), drain.Blockers))
	}
	m.parts(drain.Maintenance)
}

func (m *markdown) upgrade(u *result.Upgrade) {
	if u.Outcome == result.NotForecast {
		m.line("### %s", plainText(report.NotForecastSentence(u.Maintenance)))
		return
	}
	m.answer(report.UpgradeAnswer(u))
	if len(u.Pools) > 1 {
		m.table("Pools", report.PoolTable(u))
	}
	if len(u.Comparisons) > 0 {
		verdict, t := report.ComparisonTable(u.Comparisons)
		m.table("Surges compared", t)
		m.line("\n%s", verdict.Text)
	}
	m.parts(u.Maintenance)
}

func (m *markdown) answer(title []report.Span, facts []report.Fact) {
	m.line("### %s\n", plainText(title))
	for _, fact := range facts {
		m.line("- **%s:** %s", report.Capitalise(fact.Label), plainText(fact.Text))
	}
}

// parts writes what is to be done as task lists. A group's part stands alone, so that it can be a ticket of its own.
func (m *markdown) parts(all result.Maintenance) {
	parts, quiet := report.Parts(all)
	for _, part := range parts {
		var heading template = "\n#### %s\n"
		if part.Title != "" {
			m.line("\n#### %s", part.Title)
			heading = "\n##### %s\n"
		}
		m.doubts(heading, part.Doubts)
		for _, list := range report.BlockerLists(part.Maintenance) {
			m.blockers(heading, list)
		}
		m.disruptions(heading, part.Workloads)
	}
	if quiet != "" {
		m.line("\n#### Nothing to do\n\n%s", quiet)
	}
}

func (m *markdown) doubts(heading template, doubts []result.Doubt) {
	if len(doubts) > 0 {
		m.line(heading, report.DoubtsTitle)
	}
	for _, group := range report.GroupDoubts(doubts) {
		first := group[0]
		m.task(report.DoubtSubject(group, unlimited), first.Cause, first.Reason)
		m.line("  - **To settle it:** %s", first.Remedy)
	}
}

func (m *markdown) blockers(heading template, list report.BlockerList) {
	const mostNodes = 6
	if len(list.Blockers) > 0 {
		m.line(heading, list.Title)
	}
	for _, group := range report.GroupBlockers(list.Blockers) {
		for _, alike := range report.ByWorkload(group) {
			first := alike[0]
			m.task(report.PodsOnNodes(alike, mostNodes), first.Cause, first.Reason)
			m.remedy(report.FullName(first.Object), first.Field, first.Remedy)
		}
	}
}

func (m *markdown) disruptions(heading template, workloads []result.Disruption) {
	hit := report.WorstFirst(workloads)
	if len(hit) == 0 {
		return
	}
	causes := report.GroupCauses(hit)
	if len(causes) > 0 {
		m.line(heading, "Drops to zero, or could")
	}
	for _, g := range causes {
		m.task(g.FullSubject(), g.Cause.Cause, g.Cause.Reason)
		m.remedy(g.FieldOwner(), g.Cause.Field, g.Cause.Remedy)
	}
	m.line(heading, "What it does to each workload")
	m.rows(report.DisruptionTable(hit))
	m.losses(report.DisruptedLosers(hit))
}

func (m *markdown) losses(groups []report.LossGroup) {
	if len(groups) > 0 {
		m.line("\n%s\n", report.LossLegend)
	}
	for _, g := range groups {
		m.line("- %s", plainText(g.Line()))
	}
}

func (m *markdown) task(subject, cause, reason string) {
	m.line("- [ ] **%s** (`%s`)\n  - %s", subject, cause, reason)
}

func (m *markdown) remedy(object string, field *result.Field, remedy string) {
	if field != nil {
		m.line("  - **Field:** %s (%s)", report.Setting(object, field), report.FileLine(field.File, field.Line))
	}
	m.line("  - **Fix:** %s", remedy)
}

func (m *markdown) table(title string, t report.Table) {
	m.line("\n#### %s\n", title)
	m.rows(t)
}

func (m *markdown) rows(t report.Table) {
	row := template(strings.Repeat("| %s ", len(t.Header)) + "|")
	var titles []string
	var rule template
	for i, title := range t.Header {
		titles = append(titles, report.Capitalise(strings.ToLower(strings.TrimSpace(title))))
		if i == 0 || t.LeftFrom > 0 && i >= t.LeftFrom {
			rule += "|---"
		} else {
			rule += "|--:"
		}
	}
	m.line(row, titles...)
	m.line(rule + "|")
	for _, cells := range t.Rows {
		texts := make([]string, len(t.Header))
		for i, cell := range cells {
			texts[i] = strings.TrimSpace(cell.Text)
		}
		m.line(row, texts...)
	}
}

// maintenanceCaveats ends a report with what it rests on.
func (m *markdown) maintenanceCaveats(h result.Header) {
	m.notAnalysed(h, unlimited)
	if len(h.Assumptions) > 0 {
		m.line("\n#### Assumed\n")
	}
	for _, assumption := range h.Assumptions {
		m.line("- %s", assumption)
	}
	subject := "Kubernetes " + h.KubeVersion
	if h.Input.Cluster != "" {
		subject = h.Input.Cluster + ", on " + subject
	}
	m.line("\nForecast by rollcast for %s. %s", subject, report.CoverageSpan(h).Text)
}

func plainText(spans []report.Span) string {
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.Text)
	}
	return text.String()
}
