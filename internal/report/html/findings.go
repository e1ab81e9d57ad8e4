package html

import (
	"strconv"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// findings lists those of a check, which the page can fix, or of a release.
func (v view) findings(heading string, all []result.Finding, areOfCheck bool) markup {
	title := el("h2", nil, text(heading))
	if areOfCheck {
		title = join(el("h2", attrs{"id", "findings"}, text(heading)),
			when(v.triesSettings, el("p", class("quiet"), text("These are about the manifests as they are written, without the maxSurge and maxUnavailable what-ifs."))))
	}
	if len(all) == 0 {
		return el("section", nil, title, el("p", class("quiet"), text("No findings in what was analysed.")))
	}
	serious, _ := report.WithoutNotes(all)
	notes := len(serious)
	cards := make([]markup, len(all))
	for i, f := range all {
		cards[i] = v.finding(f, i, areOfCheck && v.inPage)
	}
	return el("section", nil, title, join(cards[:notes]...),
		when(notes < len(all), el("details", attrs{"class", "more", "data-key", heading + "/notes"},
			el("summary", nil, textf("%s: %s", words.Count(len(all)-notes, "note"), report.CountByRule(all[notes:]))), join(cards[notes:]...))))
}

func (v view) finding(f result.Finding, index int, canApply bool) markup {
	const mostNamed = 12
	shared := report.SharedBy(f, report.HasSeveralTargets(v.headers()[0]), mostNamed)
	attributes := class("finding " + string(f.Severity))
	if canApply {
		attributes = append(attributes, "data-finding", strconv.Itoa(index))
	}
	return el("article", attributes,
		el("p", class("finding-head"), el("span", class("badge"), text(string(f.Severity))), el("code", nil, text(f.Rule)), v.fileLine(f.Position),
			when(report.HelmSource(f) != "", el("span", class("quiet"), text(f.HelmSource)))),
		el("h3", nil, v.place(f.Position, text(f.Message))),
		el("ul", class("excerpt"), each(f.Labels, v.label)),
		when(shared != "", el("p", class("quiet"), text("In "+shared+"."))),
		each(f.Notes, func(note string) markup { return el("p", class("quiet"), prose(report.Capitalise(note)+".")) }),
		el("p", class("help"), el("strong", nil, text("Fix: ")), prose(f.Help+".")), remedy(f.Fix, index, canApply))
}

func remedy(fix *result.Remedy, finding int, canApply bool) markup {
	if fix == nil {
		return markup{}
	}
	apply := el("button", attrs{"type", "button", "data-fix", strconv.Itoa(finding), "aria-label", "Apply: " + fix.Summary}, text("Apply"))
	return el("p", class("quiet"), when(canApply, apply, text(" ")), prose(report.Capitalise(fix.Summary)+". Trade-off: "+fix.TradeOff+"."))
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
