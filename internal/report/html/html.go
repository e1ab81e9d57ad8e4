// Package html renders results as HTML and SVG, for the standalone report and for the page.
//
// Only markup.go makes markup from a string, and all input goes through its function text, which escapes it.
// The page links this package into its WebAssembly, whose size is limited, so it must not import another format.
package html

import (
	"cmp"
	_ "embed"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

//go:embed report.css
var stylesheet literal

// view renders forecasts as HTML.
type view struct {
	forecasts report.Forecasts
	// inPage is set in the page, whose script makes places clickable and drives the scrubber.
	inPage bool
}

// Report writes a report that needs no other file, and runs no script.
func Report(w io.Writer, forecasts report.Forecasts) error {
	document := join(
		constant(`<!doctype html><html lang="en"><head><meta charset="utf-8">`+
			`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`+
			`<meta name="viewport" content="width=device-width, initial-scale=1"><title>rollcast report</title>`),
		el("style", nil, constant(stylesheet)), constant(`</head><body>`),
		el("main", class("report standalone"), el("h1", nil, text("rollcast report")), view{forecasts: forecasts}.body()),
		constant("</body></html>\n"))
	_, err := io.WriteString(w, document.source)
	return err
}

// Fragment is the body of the same report, for the page to show. It leaves out unread input, which the page shows apart.
func Fragment(forecasts report.Forecasts) string {
	return view{forecasts: forecasts, inPage: true}.body().source
}

func (v view) headers() (all []result.Header) {
	if v.forecasts.Check != nil {
		all = append(all, v.forecasts.Check.Header)
	}
	if v.forecasts.Rollouts != nil {
		all = append(all, v.forecasts.Rollouts.Header)
	}
	if v.forecasts.Release != nil {
		all = append(all, v.forecasts.Release.Header)
	}
	if v.forecasts.Drain != nil {
		all = append(all, v.forecasts.Drain.Header)
	}
	if v.forecasts.Upgrade != nil {
		all = append(all, v.forecasts.Upgrade.Header)
	}
	return all
}

func (v view) body() markup {
	headers := v.headers()
	if len(headers) == 0 {
		return markup{}
	}
	var parts []markup
	if !v.inPage {
		parts = append(parts, each(headers[0].Unread, func(u result.Unread) markup {
			return el("p", class("unread"), el("strong", nil, textf("%s could not be read: ", report.FileLine(u.File, u.Line))), prose(u.Reason+"; "+u.Remedy))
		}))
	}
	parts = append(parts, v.releaseSection(), v.maintenanceSection())
	switch {
	case v.forecasts.Check != nil:
		parts = append(parts, v.workloadCards(), v.findings(v.forecasts.Check.Findings))
	case v.forecasts.Rollouts != nil:
		parts = append(parts, each(v.forecasts.Rollouts.Rollouts, func(r result.Rollout) markup {
			return el("section", class("card"), v.cardTitle(r.Object, r.Position, report.InTarget(r.Target, report.HasSeveralTargets(headers[0]))), v.rolloutAnswer("", &r, r.Working, true))
		}))
	}
	return join(append(parts, v.caveats(headers))...)
}

// place names a position. In the page it is a button that goes there.
func (v view) place(at result.Position, content markup) markup {
	if !v.inPage || at.Line == 0 {
		return el("span", class("place"), content)
	}
	return el("button", append(attrs{"type", "button", "class", "place"}, positionData(at)...), content)
}

func positionData(at result.Position) attrs {
	return attrs{"data-file", at.File, "data-line", strconv.Itoa(at.Line), "data-column", strconv.Itoa(at.Column)}
}

func (v view) fileLine(at result.Position) markup {
	return v.place(at, text(report.FileLine(at.File, at.Line)))
}

func bullets(items []string) markup {
	return when(len(items) > 0, el("ul", class("bullets"), each(items, func(item string) markup { return el("li", nil, prose(item)) })))
}

// mergeAssumptions drops those that an earlier forecast has made. Commands word one assumption in slightly
// different ways, and a result holds only the sentence, so between forecasts its opening decides.
func mergeAssumptions(headers []result.Header) []string {
	const openingLength = 24
	var merged []string
	for _, h := range headers {
		earlier := merged
		for _, assumption := range h.Assumptions {
			opening := assumption[:min(len(assumption), openingLength)]
			if !slices.ContainsFunc(earlier, func(said string) bool { return strings.HasPrefix(said, opening) }) {
				merged = append(merged, assumption)
			}
		}
	}
	return merged
}

func (v view) caveats(headers []result.Header) markup {
	assumptions := mergeAssumptions(headers)
	skipped := headers[0].NotAnalysed
	return el("section", class("caveats"),
		when(len(assumptions) > 0, el("h2", nil, text("Assumed")), bullets(assumptions)),
		when(len(skipped) > 0, el("h2", nil, text("Not analysed")), el("ul", class("bullets"), each(skipped, func(n result.NotAnalysed) markup {
			return el("li", nil, textf("%s: %s ", report.FullName(n.Object), report.ReasonAndRemedy(n)), v.fileLine(n.Position))
		}))),
		el("p", nil, text(report.CoverageSpan(headers[0]).Text+" "+report.InputSummary(headers[0]))))
}

func (v view) findings(all []result.Finding) markup {
	title := el("h2", attrs{"id", "findings"}, text("Findings"))
	if len(all) == 0 {
		return el("section", nil, title, el("p", class("quiet"), text("No findings in what was analysed.")))
	}
	serious, _ := report.WithoutNotes(all)
	notes := len(serious)
	cards := make([]markup, len(all))
	for i, f := range all {
		cards[i] = v.finding(f, i)
	}
	return el("section", nil, title, join(cards[:notes]...),
		when(notes < len(all), el("details", attrs{"class", "more", "data-key", "notes"},
			el("summary", nil, textf("%s: %s", words.Count(len(all)-notes, "note"), report.CountByRule(all[notes:]))), join(cards[notes:]...))))
}

func (v view) finding(f result.Finding, index int) markup {
	const mostNamed = 12
	shared := report.SharedBy(f, report.HasSeveralTargets(v.headers()[0]), mostNamed)
	return el("article", class("finding "+string(f.Severity)),
		el("p", class("finding-head"), el("span", class("badge"), text(string(f.Severity))), el("code", nil, text(f.Rule)), v.fileLine(f.Position),
			when(report.HelmSource(f) != "", el("span", class("quiet"), text(f.HelmSource)))),
		el("h3", nil, v.place(f.Position, text(f.Message))),
		el("ul", class("excerpt"), each(f.Labels, v.label)),
		when(shared != "", el("p", class("quiet"), text("In "+shared+"."))),
		each(f.Notes, func(note string) markup { return el("p", class("quiet"), prose(report.Capitalise(note)+".")) }),
		el("p", class("help"), el("strong", nil, text("Fix: ")), prose(f.Help+".")), v.remedy(f.Fix, index))
}

func (v view) remedy(fix *result.Remedy, finding int) markup {
	if fix == nil {
		return markup{}
	}
	apply := el("button", attrs{"type", "button", "data-fix", strconv.Itoa(finding), "aria-label", "Apply: " + fix.Summary}, text("Apply"))
	return el("p", class("quiet"), when(v.inPage, apply, text(" ")), prose(report.Capitalise(fix.Summary)+". Trade-off: "+fix.TradeOff+"."))
}

func (v view) label(l result.Label) markup {
	line := []rune(l.Excerpt)
	from := min(max(l.Column-l.ExcerptColumn, 0), len(line))
	to := min(from+l.Width, len(line))
	indent := 0
	for indent < from && line[indent] == ' ' {
		indent++
	}
	source := el("code", nil, text(string(line[indent:from])), el("mark", nil, text(string(line[from:to]))), text(string(line[to:])))
	return el("li", nil, v.place(l.Position, join(el("span", class("line"), textf("%d", l.Line)), source)), el("span", class("quiet"), text(l.Text)))
}

func htmlTable(title string, t report.Table) markup {
	cells := func(tag literal, row []report.Span) markup {
		var parts []markup
		for i, cell := range row {
			var attributes attrs
			if i == 0 || t.LeftFrom > 0 && i >= t.LeftFrom {
				attributes = class("left")
			}
			parts = append(parts, el(tag, attributes, sentence(cell)))
		}
		return el("tr", nil, parts...)
	}
	var header []report.Span
	for _, name := range t.Header {
		header = append(header, report.Plain.Is(cmp.Or(name, "NOTE")))
	}
	return el("div", attrs{"class", "scroll", "tabindex", "0", "role", "group", "aria-label", title},
		el("table", nil, el("thead", nil, cells("th", header)), el("tbody", nil, each(t.Rows, func(row []report.Span) markup { return cells("td", row) }))))
}
