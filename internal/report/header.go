package report

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var shortKinds = map[string]string{"Deployment": "deploy", "StatefulSet": "sts", "DaemonSet": "ds"}

// shortName is KIND/NAME as kubectl and --workload take it.
func shortName(o result.Object) string {
	if short, ok := shortKinds[o.Kind]; ok {
		return short + "/" + o.Name
	}
	return strings.ToLower(o.Kind) + "/" + o.Name
}

func fullName(o result.Object) string {
	if o.Namespace == "" {
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

func fileLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// about is a typical time with its window.
func about(w *result.Window) string {
	if span := words.Between(w.Min, w.Max); span != words.Seconds(w.Typical) {
		return words.Seconds(w.Typical) + " (" + span + ")"
	}
	return words.Seconds(w.Typical)
}

// caveats lists what a forecast assumed, left out, or could not read.
func (p *page) caveats(h result.Header) {
	if len(h.Assumptions) > 0 {
		p.gap()
		p.line(bold.is("Assumed"))
		p.bullets(h.Assumptions, faint)
	}
	if len(h.NotAnalysed) > 0 {
		const mostListed = 10
		p.gap()
		p.line(bold.is("Not analysed"))
		for i, skipped := range h.NotAnalysed {
			if i == mostListed && !p.Verbose {
				p.line(faint.of("  and %d more (-v lists them)", len(h.NotAnalysed)-i))
				break
			}
			p.wrap(4, plain.of("  - %s: %s ", fullName(skipped.Object), skipped.Reason), faint.of("(%s)", fileLine(skipped.File, skipped.Line)))
		}
	}
	for _, unread := range h.Unread {
		p.gap()
		p.wrap(4, bold.of("%s: ", fileLine(unread.File, unread.Line)), red.is("unread"), plain.of(": %s", unread.Reason))
		p.wrap(12, cyan.is("    = help: "), plain.is(unread.Remedy))
	}
}

func (p *page) bullets(items []string, s style) {
	for _, item := range items {
		p.wrap(4, s.is("  - "+item))
	}
}

// working shows each figure with its sums and the fields that it came from.
func (p *page) working(figures []result.Figure) {
	const margin, column = 4, 23
	heading := ""
	for _, figure := range figures {
		next := strings.ToUpper(figure.Topic[:1]) + figure.Topic[1:]
		if figure.Container != "" {
			next += fmt.Sprintf(" of container %q", figure.Container)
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
			}
			const originColumn = 48
			p.labelled(margin+2, originColumn, cyan.of("%s: %s", shortPath(field.Path), field.Value), faint.is(origin))
		}
	}
}

// shortPath drops the part of a field's path that the heading already gives.
func shortPath(path string) string {
	if at := strings.Index(path, "ontainers["); at >= 0 {
		if _, inside, ok := strings.Cut(path[at:], "]."); ok {
			return inside
		}
	}
	for _, prefix := range []string{"annotations.", "rollingUpdate.", "template.spec."} {
		if _, inside, ok := strings.Cut(path, prefix); ok {
			return inside
		}
	}
	return strings.TrimPrefix(path, "spec.")
}
