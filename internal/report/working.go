package report

import (
	"fmt"
	"path"
	"strings"

	"github.com/rollcast/rollcast/result"
)

// working shows each figure with its sums and the fields that it came from. The home file goes without saying.
func (p *printer) working(figures []result.Figure, home string) {
	const margin, column = 4, 23
	heading := ""
	for _, figure := range figures {
		next := capitalise(figure.Topic)
		if figure.Container != "" {
			next += fmt.Sprintf(" of container %q", figure.Container)
		} else if figure.Topic == "start" {
			next += " of the pod"
		}
		if next != heading {
			heading = next
			p.gap()
			p.line(spaces(2), bold.is(heading))
		}
		p.labelled(margin, column, plain.is(figure.Name), bold.is(figure.Value))
		for _, sum := range figure.Sums {
			p.wrap(margin+4, spaces(margin+2), plain.is(sum))
		}
		for _, field := range figure.Fields {
			origin := fileLine(field.File, field.Line)
			if field.Default {
				origin = "default"
			} else if field.File == home {
				origin = fmt.Sprintf("%s:%d", path.Base(home), field.Line)
			}
			const originColumn = 48
			p.labelled(margin+2, originColumn, cyan.of("%s: %s", shortPath(field.Path), field.Value), faint.is(origin))
		}
	}
}

// shortPath drops the part of a field's path that the heading already gives.
func shortPath(full string) string {
	if at := strings.Index(full, "ontainers["); at >= 0 {
		if _, inside, ok := strings.Cut(full[at:], "]."); ok {
			return inside
		}
	}
	for _, prefix := range []string{"annotations.", "rollingUpdate.", "template.spec."} {
		if _, inside, ok := strings.Cut(full, prefix); ok {
			return inside
		}
	}
	return strings.TrimPrefix(full, "spec.")
}
