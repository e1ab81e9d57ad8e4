package pipeline

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// timeOrOutcome is a rollout's typical time, or its outcome if it does not complete.
func timeOrOutcome(outcome result.Outcome, seconds *result.Window) string {
	if outcome == result.Complete && seconds != nil {
		return words.Seconds(seconds.Typical)
	}
	return string(outcome)
}

// template cannot be given a variable of type string without a conversion that stands out.
type template string

// markdown is a document being written. Text enters it only as an argument of line, which escapes it.
type markdown struct{ buffer bytes.Buffer }

func (m *markdown) line(format template, texts ...string) {
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = escapeMarkdown(text)
	}
	fmt.Fprintf(&m.buffer, string(format)+"\n", args...)
}

func escapeMarkdown(text string) string {
	var out strings.Builder
	for _, r := range report.Clean(text) {
		switch {
		case strings.ContainsRune("\\`*_[]|~#$", r):
			out.WriteByte('\\')
		case strings.ContainsRune("<>&", r):
			fmt.Fprintf(&out, "&#%d;", r)
			continue
		}
		out.WriteRune(r)
	}
	// GitHub makes mentions and links of plain text, unless a word joiner breaks them up.
	return strings.NewReplacer("@", "@&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.").Replace(out.String())
}

// GitHub refuses a comment of over 65,536 characters. Each part stops at a share of that, and counts what it leaves out.
// The verdicts and findings come first, and are in order of severity.
const (
	roomForVerdicts = 15_000
	roomForFindings = 40_000
	roomForLeftOut  = 50_000
	roomForAll      = 60_000
)

// Markdown writes a check or a diff as a review comment, and a drain or an upgrade as a ticket.
func Markdown(w io.Writer, forecasts report.Forecasts) error {
	var m markdown
	switch {
	case forecasts.Drain != nil:
		m.drain(forecasts.Drain)
		m.maintenanceCaveats(forecasts.Drain.Header)
	case forecasts.Upgrade != nil:
		m.upgrade(forecasts.Upgrade)
		m.maintenanceCaveats(forecasts.Upgrade.Header)
	case forecasts.Release != nil:
		m.release(forecasts.Release)
	default:
		m.review(forecasts)
	}
	_, err := io.WriteString(w, m.buffer.String())
	return err
}

func (m *markdown) review(forecasts report.Forecasts) {
	header, findings := findingsToReview(forecasts)
	diff := forecasts.Diff
	if diff != nil {
		m.line("### rollcast: %s", report.DiffTally(diff))
		m.verdicts(diff.Releases, report.HasSeveralTargets(header) || len(diff.Releases) > 1)
		m.line("\n%s", report.CoverageSpan(header).Text)
		m.findings("New findings", findings, header, roomForFindings)
	} else {
		m.line("### rollcast: %s\n\n%s. %s", words.Count(len(findings), "finding"), plainText(report.CheckVerdict(forecasts.Check)), report.CoverageSpan(header).Text)
		m.findings("Findings", findings, header, roomForFindings)
	}
	m.notAnalysed(header, roomForLeftOut)
	if diff != nil {
		m.changes(diff)
		m.findings("Fixed findings", diff.FixedFindings, header, roomForAll)
	} else {
		m.workloads(forecasts.Check)
	}
	m.assumed(header)
}

func (m *markdown) assumed(header result.Header) {
	if len(header.Assumptions) > 0 {
		m.line("\n#### Assumed\n")
	}
	m.upTo(roomForAll, len(header.Assumptions), "assumption", func(i int) { m.line("- %s", header.Assumptions[i]) })
}

// upTo writes items while the document stays within a length.
func (m *markdown) upTo(length, count int, noun string, write func(i int)) {
	for i := range count {
		before := m.buffer.Len()
		write(i)
		if m.buffer.Len() > length {
			m.buffer.Truncate(before)
			m.line("\nAnd %s, of %s in all. Run rollcast to see them.", words.Count(count-i, "more "+noun), fmt.Sprint(count))
			return
		}
	}
}

func (m *markdown) notAnalysed(h result.Header, room int) {
	m.upTo(room, len(h.Unread), "unread input", func(i int) {
		u := h.Unread[i]
		m.line("\n**Could not read** %s: %s; %s.", report.FileLine(u.File, u.Line), u.Reason, u.Remedy)
	})
	if len(h.NotAnalysed) > 0 {
		m.line("\n#### Not analysed\n")
	}
	groups := report.ByRemedy(h.NotAnalysed)
	m.upTo(room, len(groups), "reason", func(i int) {
		const mostNamed = 10
		first := groups[i][0]
		m.line("- %s: %s", report.FullName(first.Object), report.ReasonAndRemedy(first))
		var others []string
		for _, left := range groups[i][1:] {
			others = append(others, report.FullName(left.Object))
		}
		if len(others) > 0 {
			m.line("  - Likewise %s", words.List(others, mostNamed))
		}
	})
}

func (m *markdown) changes(diff *result.Diff) {
	m.line("\n#### Figures\n")
	changed := report.GroupChanges(diff.Changes)
	namesTargets := report.HasSeveralTargets(report.WithOldTargets(diff))
	m.upTo(roomForAll, len(changed), "change", func(i int) {
		m.line("- **%s**: %s", report.ChangedSubject(changed[i], namesTargets), report.ChangesText(changed[i][0]))
	})
	if len(diff.Changes) == 0 {
		m.line(report.NoFigureChanges)
	}
	m.upTo(roomForAll, len(diff.Notes), "note", func(i int) { m.line("\n> %s", diff.Notes[i]) })
}

func (m *markdown) workloads(check *result.Check) {
	rolling := slices.DeleteFunc(slices.Clone(check.Workloads), func(w result.Workload) bool { return w.Rollout == nil })
	if len(rolling) == 0 || len(rolling) > report.MostTabled {
		return
	}
	m.line("\n#### Workloads\n\n| Workload | Rollout | Least serving | Requests lost | Peak pods | Evictions allowed |\n|---|--:|--:|--:|--:|--:|")
	namesTargets := report.HasSeveralTargets(check.Header)
	m.upTo(roomForAll, len(rolling), "workload", func(i int) {
		w := rolling[i]
		time := timeOrOutcome(w.Rollout.Outcome, w.Rollout.Seconds)
		if report.IsBound(w.Rollout) {
			time = "at least " + time
		}
		evictions := "any"
		if w.DisruptionsAllowed != nil {
			evictions = fmt.Sprint(*w.DisruptionsAllowed)
		}
		m.line("| %s | %s | %s | %s | %s | %s |", report.FullName(w.Object)+report.InTarget(w.Target, namesTargets), time, fmt.Sprint(w.Rollout.MinServing), report.LossCell(w.Rollout.Traffic).Text, fmt.Sprint(w.Rollout.PeakPods), evictions)
	})
}

func (m *markdown) findings(title string, findings []result.Finding, h result.Header, room int) {
	if len(findings) > 0 {
		m.line("\n#### %s\n\n| Severity | Rule | Where | Finding |\n|---|---|---|---|", title)
	}
	m.upTo(room, len(findings), "finding", func(i int) {
		f := findings[i]
		m.line("| %s | `%s` | %s | %s |", string(f.Severity), f.Rule, report.FileLine(f.File, f.Line), findingMessage(f, h))
	})
}
