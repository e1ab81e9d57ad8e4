package manifest

import (
	"fmt"
	"strings"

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
