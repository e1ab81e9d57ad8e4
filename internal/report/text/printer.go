// Package text lays results out for a terminal, with a file for each command.
//
// Everything is printed as a report.Span by printer.line, so input has been through report.Clean and cannot act on
// the terminal. Colour adds escape sequences and changes nothing else.
package text

import (
	"io"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

func (p *printer) bullets(items []string, s report.Style) {
	for _, item := range items {
		p.wrap(4, s.Is("  - "+item))
	}
}

// Width is the number of columns that text is laid out in.
const Width = 100

// Options adjust text output.
type Options struct {
	Colour bool
	// Verbose unfolds what is folded by default.
	Verbose bool
}

func width(s report.Span) int { return displaywidth.String(s.Text) }

// printer is text being laid out.
type printer struct {
	options Options
	text    strings.Builder
	// afterGap is set at the top and after an empty line.
	afterGap bool
	// namesTargets is set when objects need their target's name, and isBrief when the page must fit a screen.
	namesTargets, isBrief bool
}

func newPrinter(options Options) *printer { return &printer{options: options, afterGap: true} }

// printerFor is one about a result.
func printerFor(h result.Header, options Options) *printer {
	p := newPrinter(options)
	p.namesTargets = report.HasSeveralTargets(h)
	return p
}

func (p *printer) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, strings.TrimRight(p.text.String(), "\n")+"\n")
	return err
}

func (p *printer) line(spans ...report.Span) {
	for len(spans) > 0 && strings.TrimRight(spans[len(spans)-1].Text, " ") == "" {
		spans = spans[:len(spans)-1]
	}
	for i, s := range spans {
		if i == len(spans)-1 {
			s.Text = strings.TrimRight(s.Text, " ")
		}
		if p.options.Colour && s.Style != report.Plain {
			s.Text = "\x1b[" + string(s.Style) + "m" + s.Text + "\x1b[0m"
		}
		p.text.WriteString(s.Text)
	}
	p.text.WriteByte('\n')
	p.afterGap = false
}

// gap leaves one empty line, however often it is called.
func (p *printer) gap() {
	if !p.afterGap {
		p.text.WriteByte('\n')
		p.afterGap = true
	}
}

// wrap breaks at spaces only, so that paths and flags can be copied, and indents the lines after the first.
func (p *printer) wrap(indent int, spans ...report.Span) {
	bytes := 0
	for _, s := range spans {
		bytes += len(s.Text)
	}
	if bytes <= Width { // no character is wider than its bytes
		p.line(spans...)
		return
	}
	var line []report.Span
	used := 0
	for _, s := range spans {
		start := 0
		for at := 0; at < len(s.Text); {
			end := len(s.Text)
			if space := strings.IndexByte(s.Text[at:], ' '); space >= 0 {
				end = at + space + 1
			}
			word := s.Text[at:end]
			if used+displaywidth.String(strings.TrimRight(word, " ")) > Width && used > indent && word != " " {
				p.line(append(line, report.Span{Text: s.Text[start:at], Style: s.Style})...)
				line = []report.Span{spaces(indent)}
				used = indent
				start = at
			}
			used += displaywidth.String(word)
			at = end
		}
		line = append(line, report.Span{Text: s.Text[start:], Style: s.Style})
	}
	p.line(line...)
}

// labelled writes a label in a column of its own, and text that wraps beside it.
func (p *printer) labelled(margin, column int, label report.Span, text ...report.Span) {
	p.wrap(margin+column, append([]report.Span{spaces(margin), label, spaces(max(column-width(label), 1))}, text...)...)
}

func spaces(n int) report.Span {
	return report.Span{Text: strings.Repeat(" ", max(n, 0)), Style: report.Plain}
}
