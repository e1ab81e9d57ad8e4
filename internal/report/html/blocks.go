package html

import (
	"cmp"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
)

// topCard is an answer about the whole input: a headline that opens. The key's first part is its topic.
func topCard(key, label string, headline []report.Span, isOpen bool, inside ...markup) markup {
	topic, _, _ := strings.Cut(key, "/")
	attributes := attrs{"class", "card answer", "data-key", key, "data-topic", topic}
	if isOpen {
		attributes = append(attributes, "open", "open")
	}
	return el("details", attributes,
		el("summary", nil, el("span", class("topic"), text(label)), el("h2", nil, sentence(headline...))),
		el("div", class("inside"), inside...))
}

func facts(all []report.Fact) markup {
	return el("dl", class("facts"), each(all, func(f report.Fact) markup {
		return el("div", nil, el("dt", nil, text(report.Capitalise(f.Label))), el("dd", nil, sentence(f.Text...)))
	}))
}

func htmlTable(title string, t report.Table) markup {
	cells := func(tag literal, row []report.Span) markup {
		var parts []markup
		for i, cell := range row {
			var attributes attrs
			if i == 0 || t.LeftFrom > 0 && i >= t.LeftFrom {
				attributes = class("left")
			}
			if tag == "td" && i > 0 { // a narrow screen shows the heading in each cell
				attributes = append(attributes, "data-heading", t.Header[i])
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
