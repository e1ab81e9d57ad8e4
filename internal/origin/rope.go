package origin

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Rope is a string that knows where each of its parts came from.
type Rope []piece

// piece is a part of a source's text, by byte offsets.
type piece struct {
	*source
	from, to int
}

type source struct {
	text string
	at   Spot
	// isCopy is set when the text stands letter for letter in a file, from at on. Else all of it comes from at.
	isCopy bool
	// dumped is the value that the text is the YAML of, and parsed that text read again.
	dumped *Value
	parsed func() *Value
	// isDoubtful is set for the output of a branch that may not have been taken.
	isDoubtful bool
}

func ropeOf(s *source) Rope { return Rope{{source: s, to: len(s.text)}} }

// Copied is text as it stands in a file, from a spot on.
func Copied(text string, at Spot) Rope { return ropeOf(&source{text: text, at: at, isCopy: true}) }

// Made is text that stands for the value at a spot.
func Made(text string, at Spot) Rope { return ropeOf(&source{text: text, at: at}) }

// Dumped is the YAML of a value.
func Dumped(text string, v *Value) Rope {
	parse := func() *Value {
		root, _ := (&Text{Data: []byte(text)}).Root() // without it, nothing is found
		return root
	}
	return ropeOf(&source{text: text, at: v.At, dumped: v, parsed: sync.OnceValue(parse)})
}

// Rope is all of a file.
func (t *Text) Rope() Rope { return Copied(string(t.File().Text()), Spot{Text: t, Line: 1, Column: 1}) }

// Rope is a scalar's text.
func (v *Value) Rope() Rope {
	switch {
	case v == nil:
		return nil
	case v.rope != nil:
		return v.rope
	case !v.isBlock:
		return Made(v.String(), v.At)
	}
	var rope Rope
	at := Spot{Text: v.At.Text, Line: v.At.Line, Column: v.blockIndent() + 1}
	for line := range strings.Lines(v.String()) {
		at.Line++
		rope = append(rope, Copied(line, at)...)
	}
	return rope
}

// blockIndent is the number of spaces that the file has before each line of a block of text.
func (v *Value) blockIndent() int {
	number := v.At.Line
	for line := range strings.Lines(v.String()) {
		number++
		if strings.TrimSpace(line) != "" {
			return indentOf(string(v.At.Text.File().Line(number))) - indentOf(line)
		}
	}
	return 0
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// Value is the rope as a string.
func (r Rope) Value() *Value {
	v := &Value{Data: r.String(), rope: r}
	if len(r) == 1 && !r[0].isCopy {
		v.At = r[0].at
	}
	return v
}

// Text is the rope as YAML of its own, such as values that are written in a string.
func (r Rope) Text(name string) *Text {
	return &Text{Name: name, Data: []byte(r.String()), Trace: r.Locate}
}

func (r Rope) String() string {
	var text strings.Builder
	for _, p := range r {
		text.WriteString(p.text[p.from:p.to])
	}
	return text.String()
}

// Slice cuts by byte offsets.
func (r Rope) Slice(from, to int) (part Rope) {
	for _, p := range r {
		length := p.to - p.from
		if from < length && to > 0 {
			part = append(part, piece{source: p.source, from: p.from + max(from, 0), to: p.from + min(to, length)})
		}
		from -= length
		to -= length
		if to <= 0 {
			break
		}
	}
	return part
}

// Indented has spaces before each line.
func (r Rope) Indented(spaces int) Rope {
	pad := Made(strings.Repeat(" ", spaces), Spot{})[0]
	indented := Rope{pad}
	for _, p := range r {
		for line := range strings.Lines(p.text[p.from:p.to]) {
			indented = append(indented, piece{source: p.source, from: p.from, to: p.from + len(line)})
			p.from += len(line)
			if strings.HasSuffix(line, "\n") {
				indented = append(indented, pad)
			}
		}
	}
	return indented
}

// Trimmed has no empty parts, so that a lone value keeps its spot.
func (r Rope) Trimmed() Rope {
	return slices.DeleteFunc(slices.Clone(r), func(p piece) bool { return p.from == p.to })
}

// Or gives a spot to a rope of one part that has none.
func (r Rope) Or(spot func() Spot) Rope {
	if len(r) == 1 && r[0].at.Text == nil && r[0].dumped == nil {
		return Made(r.String(), spot())
	}
	return r
}

// Doubted marks text that may not really be there.
func (r Rope) Doubted() Rope {
	doubted := make(Rope, len(r))
	for i, p := range r {
		marked := *p.source
		marked.isDoubtful = true
		doubted[i] = piece{source: &marked, from: p.from, to: p.to}
	}
	return doubted
}

// Locate gives the origin of a spot in the rope's own text.
func (r Rope) Locate(at Spot) Spot {
	text := r.String()
	start := 0
	for range at.Line - 1 {
		length := strings.IndexByte(text[start:], '\n')
		if length < 0 {
			return Spot{}
		}
		start += length + 1
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	from, _ := r.From(start+OffsetOf(line, at.Column-1), start+OffsetOf(line, at.Column-1+at.Width))
	return from
}

// OffsetOf is the length in bytes of the first characters of a line.
func OffsetOf(line string, characters int) int {
	for offset := range line {
		if characters <= 0 {
			return offset
		}
		characters--
	}
	return len(line)
}

// From gives the origin of a range of bytes. A value that is put between quotes, or beside other text, is what counts.
func (r Rope) From(from, to int) (at Spot, isDoubtful bool) {
	parts := r.Slice(from, max(to, from+1))
	if len(parts) == 0 {
		return Spot{}, false
	}
	chosen := parts[0]
	for _, p := range parts {
		if chosen.isCopy && !p.isCopy && p.at.Text != nil {
			chosen = p
		}
	}
	at = chosen.origin()
	at.Computed = at.Computed || chosen.isCopy && len(parts) > 1
	return at, chosen.isDoubtful
}

func (p piece) origin() Spot {
	before := p.text[:p.from]
	within := Spot{
		Line:   1 + strings.Count(before, "\n"),
		Column: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
		Width:  utf8.RuneCountInString(p.text[p.from:p.to]),
	}
	switch {
	case p.dumped != nil:
		found := p.parsed().Find(within)
		if found.Value == nil {
			return Spot{}
		}
		return found.In(p.dumped.Get(found.Steps...), within)
	case !p.isCopy:
		return p.at
	}
	if within.Line == 1 {
		within.Column += p.at.Column - 1
	}
	within.Line += p.at.Line - 1
	within.Text = p.at.Text
	return within
}

func (s Spot) String() string {
	if s.Text == nil {
		return "an unknown place"
	}
	if s.Line == 0 {
		return s.Text.Name
	}
	return fmt.Sprintf("%s:%d", s.Text.Name, s.Line)
}
