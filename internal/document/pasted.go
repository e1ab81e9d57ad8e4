package document

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/paste"
)

// NewPastedFile is NewFile for text that may have been copied with more around it, or with other indentation.
func NewPastedFile(name string, data []byte) *File {
	f := NewFile(name, data)
	if f.lines().hasLog { // a log may hold anything
		return f
	}
	f.Pasted = paste.Clean(f.text, f.blocks(), f.lines().hasOddSpaces)
	if f.Pasted != nil {
		f.text = f.Pasted.Text
	}
	return f
}

// shiftColumns puts the nodes of a line that was indented anew back where they were pasted.
func (d Document) shiftColumns(node *yaml.Node) {
	if d.file.Pasted == nil || len(d.file.Pasted.Shifts) == 0 {
		return
	}
	node.Column += d.file.Pasted.Shifts[d.line+node.Line-1]
	for _, child := range node.Content {
		d.shiftColumns(child)
	}
}

// HasElision reports whether a line such as "..." stood for a part of the document.
func (d Document) HasElision() bool {
	if d.file.Pasted == nil {
		return false
	}
	first, _ := slices.BinarySearch(d.file.Pasted.Elided, d.line)
	return first < len(d.file.Pasted.Elided) && d.file.Pasted.Elided[first] < d.line+bytes.Count(d.text, []byte("\n"))
}

// unshownTag has a space, which no written tag can.
const unshownTag = "not shown"

// Unshown stands for a value of which the text says nothing, not even that it is left out. It reads as null, at an Unknown place.
func Unshown(at *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: unshownTag, Line: at.Line, Column: at.Column}
}

// IsUnshown reports whether the value is such a one.
func (c Cursor) IsUnshown() bool { return c.Node != nil && c.Node.Tag == unshownTag }

// UnshownKeys lists those of a mapping.
func (c Cursor) UnshownKeys() (keys []string) {
	for key, value := range c.Entries() {
		if value.IsUnshown() {
			keys = append(keys, key)
		}
	}
	return keys
}

// TreeOf takes nodes that were made from the document's text by other means than a YAML parser.
func (d Document) TreeOf(root *yaml.Node) *Tree {
	return &Tree{doc: d, Root: root, paths: &fieldPath{}}
}

// At is a cursor at nodes that were made from those of the same tree.
func (c Cursor) At(root *yaml.Node) Cursor {
	return Cursor{tree: c.tree, Node: root, key: root, path: c.tree.paths}
}
