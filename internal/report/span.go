package report

import (
	"fmt"
	"strings"
	"unicode"
)

// Style is an SGR parameter.
type Style string

// The styles. HTML has a class for each.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "33"
	Blue   Style = "34"
	Cyan   Style = "36"
)

// Span is text in one style. Everything that is printed goes through one, and is cleaned there.
type Span struct {
	Text  string
	Style Style
}

// Of formats and cleans text.
func (s Style) Of(format string, args ...any) Span {
	return Span{Text: Clean(fmt.Sprintf(format, args...)), Style: s}
}

// Is cleans text.
func (s Style) Is(text string) Span { return Span{Text: Clean(text), Style: s} }

// Clean replaces the characters that a terminal would act on, one for one, so that columns stay true.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case ActsOnTerminal(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// ActsOnTerminal reports whether a character can move the cursor, start an escape sequence or reorder text.
func ActsOnTerminal(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && (unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029')
}
