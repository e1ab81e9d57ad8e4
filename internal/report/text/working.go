package text

import (
	"fmt"
	"path"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// working shows each figure with its sums and the fields that it came from. The home file goes without saying.
func (p *printer) working(figures []result.Figure, home string) {
	const margin, column = 4, 23
	heading := ""
	for _, figure := range figures {
		next := report.Capitalise(figure.Topic)
		if figure.Container != "" {
			next += fmt.Sprintf(" of container %q", figure.Container)
		} else if figure.Topic == "start" {
			next += " of the pod"
		}
		if next != heading {
			heading = next
			p.gap()
			p.line(spaces(2), report.Bold.Is(heading))
		}
		p.labelled(margin, column, report.Plain.Is(figure.Name), report.Bold.Is(figure.Value))
		for _, sum := range figure.Sums {
			p.wrap(margin+4, spaces(margin+2), report.Plain.Is(sum))
		}
		for _, field := range figure.Fields {
			origin := report.FileLine(field.File, field.Line)
			if field.Default {
				origin = "default"
			} else if field.File == home {
				origin = fmt.Sprintf("%s:%d", path.Base(home), field.Line)
			}
			const originColumn = 48
			p.labelled(margin+2, originColumn, report.Cyan.Of("%s: %s", report.ShortPath(field.Path), field.Value), report.Faint.Is(origin))
		}
	}
}
