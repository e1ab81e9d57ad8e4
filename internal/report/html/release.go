package html

import (
	"cmp"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var (
	criticalBar = barStyle{class: "available", meaning: "on the critical path", thickness: 1}
	besideBar   = barStyle{class: "starting", meaning: "runs beside it", thickness: 0.5}
	troubleBar  = barStyle{class: "danger", meaning: "fails, or never finishes", thickness: 1}
	deletionBar = barStyle{class: "pending", meaning: "is deleted", thickness: 0.25}
)

func (v view) releaseSection() markup {
	release := v.forecasts.Release
	if release == nil {
		return markup{}
	}
	all := report.Syncs(release)
	active, quiet := report.SplitQuiet(all)
	verdict := func(spans ...report.Span) []report.Span { return report.GreenOnlyIfCovered(release.Header, spans) }
	return join(
		each(active, func(s result.Sync) markup {
			headline := verdict(report.SyncVerdict(s)...)
			if len(all) > 1 {
				headline = append([]report.Span{report.Bold.Of("%s: ", s.Target)}, headline...)
			}
			return topCard("release/"+s.Target, "Release", headline, !v.inPage, bullets(report.SyncRemarks(s)), syncChart(s))
		}),
		when(len(quiet) > 0, el("p", class("verdict"), sentence(verdict(report.QuietSentence(quiet, len(all) > 1))...))),
		when(len(release.Findings) > 0, v.findings("Findings of the release", release.Findings, false)))
}

func syncChart(s result.Sync) markup {
	all := report.SyncRows(s)
	if len(all) == 0 {
		return markup{}
	}
	picture := lanes{title: "Hooks and workloads over time", end: axisEnd(report.SyncEnd(s, all))}
	table := report.Table{Header: []string{"WHAT", "TAKES", "LEAST SERVING", "LOST", "STAGE", "CHANGE"}, LeftFrom: 4}
	for _, row := range report.MostTellingRows(all, mostLanes) {
		table.Add(report.Plain.Is(row.Name), report.Plain.Is(row.Takes()), row.Pods, row.Lost, report.Plain.Is(row.Stage), row.What)
		if row.Kind != report.Idle {
			picture.rows = append(picture.rows, lane{label: row.Name, bars: []bar{{from: *row.From, to: *cmp.Or(row.To, &picture.end), style: barOf(row)}}})
		}
	}
	table.DropIfEmpty("LOST")
	if s.Seconds != nil {
		end := mark{at: s.Seconds.Typical, glyph: "✓", class: "good", meaning: "the tool reports success"}
		if s.Outcome != result.Complete {
			end = mark{at: s.Seconds.Typical, glyph: "✕", class: "bad", meaning: "the tool gives up"}
		}
		picture.rows = append(picture.rows, lane{label: s.Tool, marks: []mark{end}})
	}
	return join(picture.draw(), htmlTable("Hooks and workloads", table), lossGroups(report.SyncLosers(s)),
		when(len(all) > mostLanes, el("p", class("quiet"), textf("And %s.", words.Count(len(all)-mostLanes, "shorter step")))),
		when(report.Untouched(s) != "", el("p", class("quiet"), text(report.Untouched(s)))))
}

func barOf(row report.SyncRow) barStyle {
	switch {
	case row.Trouble != "":
		return troubleBar
	case row.Critical:
		return criticalBar
	case row.Kind == report.Deletion:
		return deletionBar
	default:
		return besideBar
	}
}
