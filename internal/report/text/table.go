package text

import (
	"github.com/rollcast/rollcast/internal/report"
)

func (p *printer) table(t report.Table, margin int) {
	const gap = 2
	header := make([]report.Span, len(t.Header))
	for i, title := range t.Header {
		header[i] = report.Faint.Is(title)
	}
	rows := append([][]report.Span{header}, t.Rows...)
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row {
			if len(row) > 1 {
				widths[i] = max(widths[i], width(cell))
			}
		}
	}
	rest := margin
	for i, columns := range widths[1:] {
		rest += gap
		if t.LeftFrom == 0 || i+2 < len(widths) {
			rest += columns
		}
	}
	widths[0] = min(widths[0], max(Width-rest, width(header[0])))
	var line []report.Span
	for _, row := range rows {
		if len(row) == 1 {
			p.wrap(margin+gap, spaces(margin), row[0])
			continue
		}
		line = append(line[:0], spaces(margin), row[0], spaces(widths[0]-width(row[0])))
		if width(row[0]) > widths[0] { // a long name takes a line of its own, and is never cut
			p.line(line...)
			line = []report.Span{spaces(margin + widths[0])}
		}
		used := margin + widths[0]
		for i := 1; i < len(row); i++ {
			padding := spaces(widths[i] - width(row[i]))
			if t.LeftFrom > 0 && i >= t.LeftFrom {
				line = append(line, spaces(gap), row[i], padding)
			} else {
				line = append(line, spaces(gap), padding, row[i])
			}
			if i < len(row)-1 {
				used += gap + widths[i]
			}
		}
		p.wrap(used+gap, line...)
	}
}
