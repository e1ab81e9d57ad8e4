package text

import (
	"cmp"
	"io"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const (
	// mostCharted is the number of targets up to which each gets its chart.
	mostCharted = 3
	mostBars    = 20
)

// Release writes each target's verdict and chart, and then the findings.
func Release(w io.Writer, release *result.Release, options Options) error {
	p := printerFor(release.Header, options)
	all := report.Syncs(release)
	active, quiet := report.SplitQuiet(all)
	if len(active) > mostCharted && !options.Verbose {
		p.verdicts(all, release.Header, true)
		p.line(report.Faint.Is("--target NAME shows one's chart, and -v all."))
	} else {
		for _, s := range active {
			p.verdict(s, release.Header, len(all) > 1)
			p.syncChart(s)
			p.lossGroups(report.SyncLosers(s))
			p.syncLog(s)
		}
		p.quiet(quiet, release.Header, len(all) > 1)
	}
	p.findings(release.Findings, true)
	// One line will do if nothing happens, and nothing was left out.
	if len(active) > 0 || report.IsPartial(release.Header) || options.Verbose {
		p.caveats(release.Header)
	} else {
		p.bullets(report.QuietCaveats(release), report.Faint)
	}
	return p.writeTo(w)
}

func (p *printer) verdicts(all []result.Sync, h result.Header, namesTargets bool) {
	active, quiet := report.SplitQuiet(all)
	shown, more := truncate(p, active, "target")
	for _, s := range shown {
		p.verdict(s, h, namesTargets)
	}
	more()
	p.quiet(quiet, h, namesTargets)
	p.gap()
}

func (p *printer) verdict(s result.Sync, h result.Header, namesTarget bool) {
	p.gap()
	verdict := report.GreenOnlyIfCovered(h, report.SyncVerdict(s))
	if namesTarget {
		verdict = append([]report.Span{report.Bold.Of("%s: ", s.Target)}, verdict...)
	}
	p.wrap(2, verdict...)
	p.bullets(report.SyncRemarks(s), report.Plain)
}

func (p *printer) quiet(quiet []result.Sync, h result.Header, namesTargets bool) {
	if len(quiet) > 0 {
		p.gap()
		p.wrap(2, report.GreenOnlyIfCovered(h, []report.Span{report.QuietSentence(quiet, namesTargets)})...)
	}
}

// syncChart draws a bar for each hook and workload.
func (p *printer) syncChart(s result.Sync) {
	const columns = 24
	all := report.SyncRows(s)
	if len(all) == 0 {
		return
	}
	rows := all
	if !p.options.Verbose {
		rows = report.MostTellingRows(all, mostBars)
	}
	end := report.SyncEnd(s, all)
	last := words.Seconds(end)
	axis := "0s" + strings.Repeat(" ", columns-2-len(last)) + last
	t := report.Table{Header: []string{"", "TAKES", "SERVING", "LOST", axis, ""}, LeftFrom: 4}
	stage := ""
	for _, row := range rows {
		if row.Stage != stage {
			stage = row.Stage
			t.Add(report.Faint.Is(cmp.Or(stage, "the release") + ":"))
		}
		name := report.Plain.Is("  " + row.Name)
		if row.Critical {
			name = report.Bold.Is("* " + row.Name)
		}
		t.Add(name, report.Plain.Is(row.Takes()), row.Pods, row.Lost, syncBar(row, s, end, columns), row.What)
	}
	t.DropIfEmpty("LOST")
	p.gap()
	p.table(t, 2)
	legend := "*: the critical path. SERVING: the fewest pods. |: the tool exits. "
	if len(rows) < len(all) {
		legend += "-v shows " + words.Count(len(all)-len(rows), "more row") + ". "
	}
	p.wrap(2, spaces(2), report.Faint.Is(legend+report.Untouched(s)))
}

func syncBar(row report.SyncRow, s result.Sync, end float64, columns int) report.Span {
	column := func(at float64) int { return min(int(at/end*float64(columns)), columns-1) }
	cells := []rune(strings.Repeat(" ", columns))
	style := report.Faint
	if row.Kind != report.Idle {
		fill := '▒'
		style = report.Cyan
		if row.Critical {
			fill = '█'
		}
		for i := column(*row.From); i <= column(*cmp.Or(row.To, &end)); i++ {
			cells[i] = fill
		}
	}
	if row.Trouble != "" {
		style = report.Red
	}
	if s.Seconds != nil {
		cells[column(s.Seconds.Typical)] = '|'
	}
	return style.Is(string(cells))
}

func (p *printer) syncLog(s result.Sync) {
	if !p.options.Verbose {
		return
	}
	p.gap()
	for _, event := range s.Timeline {
		style := map[string]report.Style{"step": report.Faint, "refuse": report.Red, "end": report.Bold}[event.Action]
		p.wrap(11, report.Plain.Of("  %7s  ", words.Tenths(event.At)), style.Is(event.Message))
	}
}
