package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/rollcast/rollcast/result"
)

// Width is the number of columns that text is laid out in.
const Width = 100

// Options adjust text output.
type Options struct {
	Colour bool
	// Verbose unfolds what is folded by default.
	Verbose bool
}

// style is an SGR parameter.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
	blue   style = "34"
	cyan   style = "36"
)

// span is text in one style. Everything that is printed goes through one, and is cleaned there.
type span struct {
	text  string
	style style
}

func (s style) of(format string, args ...any) span {
	return span{text: Clean(fmt.Sprintf(format, args...)), style: s}
}

func (s style) is(text string) span { return span{text: Clean(text), style: s} }

func width(s span) int { return ansi.StringWidth(s.text) }

// Clean replaces the characters that a terminal would act on, one for one, so that columns stay true.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case actsOnTerminal(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func actsOnTerminal(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && (unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029')
}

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
	p.namesTargets = hasSeveralTargets(h)
	return p
}

func (p *printer) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, strings.TrimRight(p.text.String(), "\n")+"\n")
	return err
}

func (p *printer) line(spans ...span) {
	for len(spans) > 0 && strings.TrimRight(spans[len(spans)-1].text, " ") == "" {
		spans = spans[:len(spans)-1]
	}
	for i, s := range spans {
		if i == len(spans)-1 {
			s.text = strings.TrimRight(s.text, " ")
		}
		if p.options.Colour && s.style != plain {
			s.text = "\x1b[" + string(s.style) + "m" + s.text + "\x1b[0m"
		}
		p.text.WriteString(s.text)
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
func (p *printer) wrap(indent int, spans ...span) {
	bytes := 0
	for _, s := range spans {
		bytes += len(s.text)
	}
	if bytes <= Width { // no character is wider than its bytes
		p.line(spans...)
		return
	}
	var line []span
	used := 0
	for _, s := range spans {
		start := 0
		for at := 0; at < len(s.text); {
			end := len(s.text)
			if space := strings.IndexByte(s.text[at:], ' '); space >= 0 {
				end = at + space + 1
			}
			word := s.text[at:end]
			if used+ansi.StringWidth(strings.TrimRight(word, " ")) > Width && used > indent && word != " " {
				p.line(append(line, span{text: s.text[start:at], style: s.style})...)
				line, used, start = []span{spaces(indent)}, indent, at
			}
			used, at = used+ansi.StringWidth(word), end
		}
		line = append(line, span{text: s.text[start:], style: s.style})
	}
	p.line(line...)
}

// labelled writes a label in a column of its own, and text that wraps beside it.
func (p *printer) labelled(margin, column int, label span, text ...span) {
	p.wrap(margin+column, append([]span{spaces(margin), label, spaces(max(column-width(label), 1))}, text...)...)
}

func spaces(n int) span { return span{text: strings.Repeat(" ", max(n, 0)), style: plain} }
