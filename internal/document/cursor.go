package document

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Cursor is a position in a tree. It can move to keys that are left out, and reads their defaults.
// A value of the wrong type also reads as its default: the schema check reports it.
type Cursor struct {
	tree *Tree
	// Node is nil when the value is left out.
	Node *yaml.Node
	// key introduces the value, or the nearest enclosing value that is written.
	key  *yaml.Node
	path *fieldPath
	// unknown is set inside a placeholder that stands for a whole mapping, and at or inside what is unshown.
	unknown bool
}

// Top is the cursor at the root.
func (t *Tree) Top() Cursor { return Cursor{tree: t, Node: t.Root, key: t.Root, path: t.paths} }

// Detached is a cursor for reading values only: it has no places.
func Detached(node *yaml.Node) Cursor { return Cursor{Node: node} }

// AsTop starts paths anew from here, as for an item of a List.
func (c Cursor) AsTop() Cursor {
	c.path = c.tree.paths
	return c
}

// Path is where the cursor is, as in a Place.
func (c Cursor) Path() string { return c.path.String() }

// PathTo is the path of a key below the cursor.
func (c Cursor) PathTo(key string) string { return c.path.join(key) }

// Type is that of the value.
func (c Cursor) Type() Type { return TypeOf(c.Node) }

// Overwritten lists the keys of a mapping whose values were replaced.
func (c Cursor) Overwritten() []Overwrite { return c.tree.overwritten[c.Node] }

// KeyPlace points at the key that introduces the value.
func (c Cursor) KeyPlace() Place { return c.PlaceOf(c.key) }

// Written reports whether there is a value, and it is not null.
func (c Cursor) Written() bool { return !IsNull(c.Node) }

// Get moves down through some keys.
func (c Cursor) Get(keys ...string) Cursor {
	for _, key := range keys {
		parent := c.Node
		switch {
		case parent == nil:
		case parent.Kind != yaml.MappingNode:
			c.unknown = c.unknown || c.IsPlaceholder()
			c.Node = nil
		default:
			c.Node = nil
			for pairs := parent.Content; len(pairs) >= 2; pairs = pairs[2:] {
				if pairs[0].Value == key {
					c.key = pairs[0]
					c.Node = pairs[1]
					c.unknown = c.unknown || c.IsUnshown()
					break
				}
			}
		}
		c.path = c.path.key(key)
	}
	return c
}

// Entries yields the keys and values of a mapping, and nothing for any other value.
func (c Cursor) Entries() iter.Seq2[string, Cursor] {
	return func(yield func(string, Cursor) bool) {
		if c.Node == nil || c.Node.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i < len(c.Node.Content); i += 2 {
			key := c.Node.Content[i]
			if !yield(key.Value, Cursor{tree: c.tree, Node: c.Node.Content[i+1], key: key, path: c.path.key(key.Value)}) {
				return
			}
		}
	}
}

// Items yields those of a list, and nothing for any other value.
func (c Cursor) Items() iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		if c.Type() != ListType {
			return
		}
		for i, item := range c.Node.Content {
			key := item
			if item.Kind == yaml.MappingNode && len(item.Content) > 0 {
				key = item.Content[0]
			}
			if !yield(Cursor{tree: c.tree, Node: item, key: key, path: c.path.item(i)}) {
				return
			}
		}
	}
}

// Place points at a scalar itself, and at the key of anything larger.
func (c Cursor) Place() Place {
	if c.Written() && c.Node.Kind == yaml.ScalarNode {
		return c.PlaceOf(c.Node)
	}
	return c.PlaceOf(c.key)
}

// PlaceOf has the cursor's path, and the position of a node of its tree.
func (c Cursor) PlaceOf(node *yaml.Node) Place {
	width := utf8.RuneCountInString(node.Value)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		width += 2
	}
	return Place{
		File: c.tree.doc.file, Path: c.path.String(), Written: c.Written(), Unknown: c.unknown,
		Line: int32(c.tree.doc.line + node.Line - 1), Column: int32(node.Column), Width: int32(max(width, 1)),
	}
}

// Text is a scalar as it is written, or empty.
func (c Cursor) Text() string {
	if !c.Written() {
		return ""
	}
	return c.Node.Value
}

// TextOr reads a string, with a default for an empty one.
func (c Cursor) TextOr(fallback string) Field[string] {
	field := Field[string]{c.Text(), c.Place()}
	if field.Value == "" {
		field.Value = fallback
		field.Written = false
	}
	return field
}

// IntOr also reads a quoted number: the API server refuses it, but what was meant is plain.
func (c Cursor) IntOr(fallback int) Field[int] {
	value, ok := WholeNumber(c.Text(), 64)
	field := Field[int]{value, c.Place()}
	if !ok {
		field.Value = fallback
		field.Written = false
		field.Unknown = field.Unknown || c.IsPlaceholder()
	}
	return field
}

// ChoiceOr reads one of a few words, of which a placeholder is none.
func (c Cursor) ChoiceOr(fallback string) Field[string] {
	field := c.TextOr(fallback)
	if c.IsPlaceholder() {
		field.Value = fallback
		field.Unknown = true
	}
	return field
}

// Flag reads a boolean whose default is false.
func (c Cursor) Flag() Field[bool] {
	value, _ := ParseBool(c.Text())
	return Field[bool]{value, c.Place()}
}

// Time reads a timestamp. It is zero if there is none.
func (c Cursor) Time() time.Time {
	if !c.Written() {
		return time.Time{}
	}
	at, _ := time.Parse(time.RFC3339, strings.Replace(c.Text(), " ", "T", 1)) // YAML tools write the space; zero when it is no time
	return at
}

// Texts reads a list of strings.
func (c Cursor) Texts() []string {
	var texts []string
	for item := range c.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// TextMap reads a mapping of strings. It is nil for any other value.
func (c Cursor) TextMap() map[string]string {
	if c.Type() != MappingType {
		return nil
	}
	texts := make(map[string]string, len(c.Node.Content)/2)
	c.PutTexts(texts)
	return texts
}

// PutTexts is TextMap for a map of the caller's, which can then stay on the stack.
func (c Cursor) PutTexts(texts map[string]string) {
	if c.Type() != MappingType {
		return
	}
	for i := 0; i < len(c.Node.Content); i += 2 {
		texts[c.Node.Content[i].Value] = Detached(c.Node.Content[i+1]).Text()
	}
}

// HasTexts reports whether TextMap would give what a map has.
func (c Cursor) HasTexts(texts map[string]string) bool {
	if c.Type() != MappingType || len(c.Node.Content) != 2*len(texts) {
		return false
	}
	for i := 0; i < len(c.Node.Content); i += 2 {
		if text, has := texts[c.Node.Content[i].Value]; !has || text != Detached(c.Node.Content[i+1]).Text() {
			return false
		}
	}
	return true
}

// Describe words a value for a message.
func (c Cursor) Describe() string {
	const longest = 40
	switch c.Type() {
	case MappingType:
		return "a mapping"
	case ListType:
		return "a list"
	case BoolType:
		value, _ := ParseBool(c.Node.Value)
		if c.Node.Value != strconv.FormatBool(value) {
			return fmt.Sprintf("%s, which YAML reads as %t", c.Node.Value, value)
		}
		return "the boolean " + c.Node.Value
	case NumberType:
		return "the number " + c.Node.Value
	default:
		return fmt.Sprintf("the string %.*q", longest, c.Text())
	}
}
