package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

func (v view) working(figures []result.Figure) markup {
	several := slices.ContainsFunc(figures, func(f result.Figure) bool { return f.Container != "" && f.Container != figures[0].Container })
	return when(len(figures) > 0, el("dl", class("working"), each(figures, func(f result.Figure) markup {
		value := el("strong", nil, text(f.Value))
		if at, found := firstPlace(f); found {
			value = v.place(at, value)
		}
		return el("div", nil,
			el("dt", nil, text(f.Name), when(several && f.Container != "", el("span", class("quiet"), text(f.Container)))),
			el("dd", nil, value, each(f.Sums, func(sum string) markup { return el("p", nil, text(sum)) }),
				when(len(f.Fields) > 0, el("p", class("fields"), each(f.Fields, v.field)))))
	})))
}

func firstPlace(f result.Figure) (result.Position, bool) {
	for _, field := range f.Fields {
		if field.Line > 0 {
			return field.Position, true
		}
	}
	return result.Position{}, false
}

func (v view) field(f result.Field) markup {
	origin := "flag"
	switch {
	case f.Default:
		origin = "default"
	case f.Line > 0:
		origin = fmt.Sprintf("line %d", f.Line)
	case v.inPage:
		origin = "what-if"
	}
	return v.place(f.Position, join(el("code", nil, text(strings.TrimSuffix(report.ShortPath(f.Path)+": "+f.Value, ": "))), el("span", class("origin"), text(origin))))
}
