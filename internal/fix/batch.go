package fix

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Apply makes some edits to one object of a file. After each, the document must mean exactly what it
// did with that one value changed; if it does not, nothing is changed.
func Apply(data []byte, edits []manifest.Edit) ([]byte, error) {
	b := newBatch(data)
	if err := b.apply(edits); err != nil {
		return nil, err
	}
	return b.bytes(), nil
}

// ApplyAll edits, in place, the inputs that some objects are in. Each group is for one object, and has its error at its index.
func ApplyAll(inputs []document.Input, groups [][]manifest.Edit) []error {
	order := make([]int, len(groups))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return LastFirst(groups[a][0].Object, groups[b][0].Object) })
	errs := make([]error, len(groups))
	batches := map[int]*batch{}
	for _, i := range order {
		file := groups[i][0].Object.Start.File.Index
		if batches[file] == nil {
			batches[file] = newBatch(inputs[file].Data)
		}
		errs[i] = batches[file].apply(groups[i])
	}
	for file, b := range batches {
		inputs[file].Data = b.bytes()
	}
	return errs
}

// LastFirst orders edits of different objects so that none moves an object that is still to be edited.
func LastFirst(a, b *manifest.Object) int {
	return cmp.Or(cmp.Compare(b.Start.Line, a.Start.Line), cmp.Compare(b.Start.Column, a.Start.Column))
}

// batch edits a file from its end to its start, so that each of many edits costs only its own object.
type batch struct {
	original []byte
	codec    encoding.Encoding
	// head is the text that is still as it was, and tail the parts after it, the last first.
	head       text
	tail       [][]byte
	hasAliases bool
	isEdited   bool
}

func newBatch(data []byte) *batch {
	b := &batch{original: data, codec: encodingOf(data)}
	if b.codec != encoding.Nop {
		data, _ = b.codec.NewDecoder().Bytes(data) // it replaces what it cannot read
	}
	b.head = newText(data)
	b.hasAliases = document.MayUseAliases(data)
	return b
}

func (b *batch) whole() []byte {
	parts := append(slices.Clone(b.tail), b.head.data)
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

func (b *batch) bytes() []byte {
	if !b.isEdited {
		return b.original
	}
	if b.codec == encoding.Nop {
		return b.whole()
	}
	data, _ := b.codec.NewEncoder().Bytes(b.whole()) // UTF-16 has every character
	return data
}

func (b *batch) apply(edits []manifest.Edit) error {
	edits, err := asPasted(edits)
	if err != nil {
		return err
	}
	start := edits[0].Object.Start
	if from, to, found := b.around(start); found {
		if edited, err := applyBelow(b.head.data[from:to], edits, start.Line-1); err == nil {
			b.tail = append(b.tail, b.head.data[to:], edited)
			b.head = text{data: b.head.data[:from], starts: b.head.starts[:start.Line]}
			b.isEdited = true
			return nil
		} else if start.Column == 1 { // the rest of the file has no part in it
			return err
		}
	}
	edited, err := applyBelow(b.whole(), edits, 0)
	if err == nil {
		b.head = newText(edited)
		b.tail = nil
		b.isEdited = true
	}
	return err
}

// applyBelow takes the text after so many lines of the file.
func applyBelow(data []byte, edits []manifest.Edit, lines int32) (_ []byte, err error) {
	object := *edits[0].Object
	object.Start.Line -= lines
	for _, edit := range edits {
		edit.Object = &object
		data, err = applyOne(data, edit)
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// around finds the lines of a document, or of an item of a List, if they mean the same by themselves.
func (b *batch) around(start document.Place) (from, to int, found bool) {
	t := b.head
	first := int(start.Line)
	indent := int(start.Column) - 1
	// What is cleaned out of pasted text depends on the lines above.
	if first >= len(t.starts) || start.File != nil && start.File.Pasted != nil || indent > 0 && b.hasAliases {
		return 0, 0, false
	}
	from = t.starts[first-1]
	line := t.data[from:t.lineEnd(from)]
	if indent >= len(line) || len(bytes.Trim(line[:indent], " -")) > 0 || bytes.HasPrefix(line, []byte("---")) {
		return 0, 0, false
	}
	isJSON := line[indent] == '{'
	if isJSON && len(bytes.TrimSpace(line)) > 1 {
		return 0, 0, false
	}
	for _, at := range t.starts[first:] {
		line := t.data[at:t.lineEnd(at)]
		content := bytes.TrimLeft(line, " ")
		own := len(line) - len(content)
		switch {
		case len(content) == 0 || content[0] == '#':
		case isJSON && own == indent && content[0] == '}':
			return from, at + own + 1, true
		case own < indent || bytes.HasPrefix(line, []byte("---")):
			return from, at, !isJSON
		}
	}
	return from, len(t.data), !isJSON
}
