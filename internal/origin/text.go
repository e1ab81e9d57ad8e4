// Package origin follows a rendered value back to the line that a person wrote. Every value carries its
// spot, and a text that was made from others knows where each of its own spots came from. It does no I/O.
//
// A step that cannot be shown to be right gives no line at all.
package origin

import (
	"sync"

	"github.com/rollcast/rollcast/internal/document"
)

// Text is a file, or what a program made of files. It is safe for concurrent use once it is set up.
type Text struct {
	Name string
	Data []byte
	// Path is where it is on disk. It is empty if it is made, or fetched.
	Path string
	// Foreign is set for a file of someone else's chart or base, which is not the user's to edit.
	Foreign bool
	// Trace gives the origin of a spot in a text that is made. It is nil for a file.
	Trace func(Spot) Spot
	// Values is set on what a chart rendered.
	Values *Values

	splitOnce sync.Once
	file      *document.File
	documents []*Document
}

// Values say how the user sets a chart's values.
type Values struct {
	// Own is the mapping that has the last word, and Under the keys that lead from it to the values. Own may be nil.
	Own   *Value
	Under []string
	// Unset lists the values for want of which the template of the document at a spot left a key out.
	Unset func(at Spot, key string) [][]string
	// PathOf gives the keys that override a default of the chart or a subchart. It is nil for any other spot.
	PathOf func(at Spot) []string
}

// Document is one of a text's, parsed when it is first needed.
type Document struct {
	document.Document
	// Parse gives its tree, or the reason why there is none.
	Parse func() (*Value, *document.Unread)
}

// Root is nil if the document does not parse.
func (d *Document) Root() *Value {
	root, _ := d.Parse()
	return root
}

func (t *Text) split() {
	t.splitOnce.Do(func() {
		t.file = document.NewFile(t.Name, t.Data)
		for _, doc := range t.file.Documents() {
			parse := func() (*Value, *document.Unread) {
				tree, problem := doc.Parse(new(document.Scratch))
				if problem != nil {
					return nil, problem
				}
				return valueOf(tree.Root, t, doc.Line()-1), nil
			}
			t.documents = append(t.documents, &Document{Document: doc, Parse: sync.OnceValues(parse)})
		}
	})
}

// IsForeign takes a nil Text.
func (t *Text) IsForeign() bool { return t != nil && t.Foreign }

// File is the text decoded.
func (t *Text) File() *document.File {
	t.split()
	return t.file
}

// Documents lists those that are not empty.
func (t *Text) Documents() []*Document {
	t.split()
	return t.documents
}

// DocumentAt finds the document that has a line, or returns nil.
func (t *Text) DocumentAt(line int) *Document {
	var found *Document
	for _, doc := range t.Documents() {
		if doc.Line() <= line {
			found = doc
		}
	}
	return found
}

// Root is the tree of the first document, and is nil if there is none.
func (t *Text) Root() (*Value, error) {
	if len(t.Documents()) == 0 {
		return nil, nil
	}
	root, problem := t.Documents()[0].Parse()
	if problem != nil {
		return nil, problem
	}
	return root, nil
}

// Spot is a place in a text. With a Line of 0 it is only somewhere in that text, and without a Text nowhere.
type Spot struct {
	Text                *Text
	Line, Column, Width int
	// Computed is set when the line works the value out, and does not hold it.
	Computed bool
}

// Known reports whether it has a line.
func (s Spot) Known() bool { return s.Text != nil && s.Line > 0 }

// Trail lists the spot and each one that it came from, down to the one in a file or the last that is known.
func (s Spot) Trail() []Spot {
	trail := []Spot{s}
	for s.Known() && s.Text.Trace != nil {
		from := s.Text.Trace(s)
		from.Computed = from.Computed || s.Computed
		s = from
		trail = append(trail, s)
	}
	return trail
}

// Source is the end of the trail.
func (s Spot) Source() Spot {
	trail := s.Trail()
	return trail[len(trail)-1]
}
