package pipeline

import (
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

func (m *markdown) release(release *result.Release) {
	all := report.Syncs(release)
	m.line("### rollcast: release")
	m.verdicts(all, len(all) > 1)
	m.line("\n%s", report.CoverageSpan(release.Header).Text)
	m.findings("Findings", release.Findings, release.Header, roomForFindings)
	m.notAnalysed(release.Header, roomForLeftOut)
	m.assumed(release.Header)
}

// verdicts has a sentence for each target, with its steps folded away.
func (m *markdown) verdicts(all []result.Sync, namesTargets bool) {
	active, quiet := report.SplitQuiet(all)
	m.upTo(roomForVerdicts, len(active), "target", func(i int) {
		s := active[i]
		verdict := plainText(report.SyncVerdict(s))
		if namesTargets {
			m.line("\n**%s**: %s", s.Target, verdict)
		} else {
			m.line("\n**%s**", verdict)
		}
		for n, remark := range report.SyncRemarks(s) {
			if n == 0 {
				m.line("")
			}
			m.line("- %s", remark)
		}
		m.steps(s)
	})
	if len(quiet) > 0 {
		m.line("\n%s", report.QuietSentence(quiet, namesTargets).Text)
	}
}

func (m *markdown) steps(s result.Sync) {
	const mostRows = 20
	all := report.SyncRows(s)
	if len(all) == 0 {
		return
	}
	m.line("\n<details><summary>%s, with the critical path in bold</summary>\n", words.Count(len(all), "step"))
	m.line("| What | Change | Starts | Takes | Least serving | Requests lost |\n|---|---|--:|--:|--:|--:|")
	for _, row := range report.MostTellingRows(all, mostRows) {
		format := template("| %s | %s | %s | %s | %s | %s |")
		if row.Critical {
			format = "| **%s** | %s | %s | %s | %s | %s |"
		}
		starts := ""
		if row.From != nil {
			starts = words.Seconds(*row.From)
		}
		m.line(format, row.Name, strings.TrimPrefix(row.Stage+": "+row.What.Text, ": "), starts, row.Takes(), row.Pods.Text, row.Lost.Text)
	}
	if len(all) > mostRows {
		m.line("\nAnd %s.", words.Count(len(all)-mostRows, "shorter step"))
	}
	losers := report.SyncLosers(s)
	m.losses(losers[:min(len(losers), mostRows)])
	m.line("\n</details>")
}
