package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// markdown is a document being written. Text enters it only as an argument of line, which escapes it.
type markdown struct{ strings.Builder }

func (m *markdown) line(format literal, texts ...string) {
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = escapeMarkdown(text)
	}
	fmt.Fprintf(&m.Builder, string(format)+"\n", args...)
}

func escapeMarkdown(text string) string {
	var out strings.Builder
	for _, r := range Clean(text) {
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

// Markdown writes a check or a diff as a review comment.
func Markdown(w io.Writer, forecasts Forecasts) error {
	var m markdown
	header, findings := forecasts.reviewed()
	if diff := forecasts.Diff; diff != nil {
		m.changes(diff)
		m.findings("New findings", findings)
		m.findings("Fixed findings", diff.FixedFindings)
	} else {
		m.line("### rollcast: %s", words.Count(len(findings), "finding"))
		m.workloads(forecasts.Check.Workloads)
		m.findings("Findings", findings)
	}
	for _, u := range header.Unread {
		m.line("\n**Could not read** %s: %s; %s.", fileLine(u.File, u.Line), u.Reason, u.Remedy)
	}
	if len(header.Assumptions)+len(header.NotAnalysed) > 0 {
		m.line("\n#### Assumed, or not analysed\n")
	}
	for _, assumption := range header.Assumptions {
		m.line("- %s", assumption)
	}
	for _, skipped := range header.NotAnalysed {
		m.line("- %s: %s", fullName(skipped.Object), skipped.Reason)
	}
	_, err := io.WriteString(w, m.String())
	return err
}

func (m *markdown) changes(diff *result.Diff) {
	m.line("### rollcast: %s\n", diffTally(diff))
	for _, changes := range byWorkload(diff.Changes) {
		m.line("- **%s**: %s", strings.TrimSpace(fullName(changes[0].Object)), changesText(changes))
	}
	if len(diff.Changes) == 0 {
		m.line(noFigureChanges)
	}
	for _, note := range diff.Notes {
		m.line("\n> %s", note)
	}
}

func (m *markdown) workloads(all []result.Workload) {
	titled := false
	for _, w := range all {
		if w.Rollout == nil {
			continue
		}
		if !titled {
			m.line("\n| Workload | Rollout | Least serving | Peak pods | Evictions allowed |\n|---|--:|--:|--:|--:|")
			titled = true
		}
		time, evictions := timeOrOutcome(w.Rollout.Outcome, w.Rollout.Seconds), "any"
		if w.DisruptionsAllowed != nil {
			evictions = fmt.Sprint(*w.DisruptionsAllowed)
		}
		m.line("| %s | %s | %s | %s | %s |", fullName(w.Object), time, fmt.Sprint(w.Rollout.MinServing), fmt.Sprint(w.Rollout.PeakPods), evictions)
	}
}

func (m *markdown) findings(title string, findings []result.Finding) {
	if len(findings) > 0 {
		m.line("\n#### %s\n\n| Severity | Rule | Where | Finding |\n|---|---|---|---|", title)
	}
	for _, f := range findings {
		m.line("| %s | `%s` | %s | %s |", string(f.Severity), f.Rule, fileLine(f.File, f.Line), advice(f))
	}
}
