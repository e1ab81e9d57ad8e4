// Package html renders results as HTML and SVG, for the standalone report and for the page.
//
// Only markup.go makes markup from a string, and all input goes through its function text, which escapes it.
// The page links this package into its WebAssembly, whose size is limited, so it must not import another format.
package html

import (
	_ "embed"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

//go:embed report.css
var stylesheet literal

// view renders forecasts as HTML.
type view struct {
	forecasts report.Forecasts
	// inPage is set in the page, whose script makes places clickable and drives the scrubber.
	inPage bool
	// triesSettings is set when the rollouts have other settings than the manifests, which the findings are about.
	triesSettings bool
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
func Fragment(forecasts report.Forecasts, triesSettings bool) string {
	return view{forecasts: forecasts, inPage: true, triesSettings: triesSettings}.body().source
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
	if v.forecasts.Status != nil {
		all = append(all, v.forecasts.Status.Header)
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
	parts = append(parts, v.statusSection(), v.releaseSection(), v.maintenanceSection())
	switch {
	case v.forecasts.Check != nil:
		parts = append(parts, v.workloadCards(), v.findings("Findings", v.forecasts.Check.Findings, true))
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

// coveragePicture shows how much was forecast, where that is not everything.
func coveragePicture(h result.Header) markup {
	part := func(name string, count int) markup {
		return when(count > 0, el("span", attrs{"class", name, "style", "flex-grow:" + strconv.Itoa(count)}))
	}
	inPart := min(h.Input.Partial, h.Coverage.Forecast)
	return when(report.IsPartial(h), el("figure", class("coverage"),
		el("div", nil, part("whole", h.Coverage.Forecast-inPart), part("part", inPart), part("none", h.Coverage.NotAnalysed+len(h.Unread))),
		el("figcaption", nil, sentence(report.CoverageSpan(h)))))
}
