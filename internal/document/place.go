package document

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rollcast/rollcast/result"
)

// Place says where a value is written. For a value left out, it is the nearest enclosing key.
type Place struct {
	// File is nil for a value that a flag set; Path then names the flag.
	File *File
	Path string
	// Line and Column count from 1; Column and Width are in characters.
	Line, Column, Width int32
	// Written is false for a default.
	Written bool
	// Unknown is set for a placeholder, whose field holds a stand-in.
	Unknown bool
}

// Flag is the place of a value given on the command line.
func Flag(name string) Place { return Place{Path: name, Written: true} }

// Key is the last part of the path.
func (p Place) Key() string { return p.Path[strings.LastIndexByte(p.Path, '.')+1:] }

// Child is the place of a key left out below p.
func (p Place) Child(key string) Place {
	p.Path += "." + key
	p.Written = false
	return p
}

func (p Place) String() string {
	if p.File == nil {
		return p.Path
	}
	return fmt.Sprintf("%s:%d", p.File.Name, p.Line)
}

// Field is a value with the place that it came from.
type Field[T any] struct {
	Value T
	Place
}

// Unread is input that could not be understood.
type Unread struct {
	File   string
	Line   int
	Reason string
	Remedy string
	// Template is set if the text holds template logic, and so is not yet YAML.
	Template bool
}

// Result is the problem as results give it.
func (u Unread) Result() result.Unread {
	return result.Unread{File: u.File, Line: u.Line, Reason: u.Reason, Remedy: u.Remedy}
}

// UnreadAt reports the value at a place as not understood.
func UnreadAt(at Place, reason, remedy string) Unread {
	return Unread{File: at.File.Name, Line: int(at.Line), Reason: reason, Remedy: remedy}
}

func (u Unread) Error() string {
	return fmt.Sprintf("%s:%d: %s; %s", u.File, u.Line, u.Reason, u.Remedy)
}

// Position is the place as results give it. A flag has none.
func (p Place) Position() result.Position {
	if p.File == nil {
		return result.Position{}
	}
	return result.Position{File: p.File.Name, Line: int(p.Line), Column: int(p.Column)}
}

// Field is the value at the place, as results give it.
func (p Place) Field(value any) result.Field {
	return result.Field{Path: p.Path, Value: fmt.Sprint(value), Default: !p.Written, Position: p.Position()}
}

// Label quotes the place's line, or the part around it if the line is long.
func (p Place) Label() result.Label {
	const longest, lead = 88, 30
	label := result.Label{Field: p.Path, Position: p.Position(), Width: int(p.Width), ExcerptColumn: 1}
	line := p.File.Line(int(p.Line))
	if len(line) > longest && int(p.Column+p.Width) > longest {
		label.ExcerptColumn = max(int(p.Column)-lead, 1)
		line = line[offsetOf(line, label.ExcerptColumn-1):]
	}
	label.Excerpt = string(line[:offsetOf(line, longest)])
	return label
}

func offsetOf(text []byte, characters int) int {
	offset := 0
	for ; characters > 0 && offset < len(text); characters-- {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return offset
}
