package manifest

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// cursor is a position in a tree. It can move to keys that are left out, and reads their defaults.
// A value of the wrong type also reads as its default: the schema check reports it.
type cursor struct {
	tree *tree
	// node is nil when the value is left out.
	node *yaml.Node
	// key introduces the value, or the nearest enclosing value that is written.
	key  *yaml.Node
	path *fieldPath
	// unknown is set inside a placeholder that stands for a whole mapping.
	unknown bool
}

func (t *tree) top() cursor { return cursor{tree: t, node: t.root, key: t.root, path: t.paths} }

func (c cursor) written() bool { return !IsNull(c.node) }

func (c cursor) get(keys ...string) cursor {
	for _, key := range keys {
		next := cursor{tree: c.tree, key: c.key, path: c.path.key(key), unknown: c.unknown || c.isPlaceholder()}
		if c.node != nil && c.node.Kind == yaml.MappingNode {
			for i := 0; i < len(c.node.Content); i += 2 {
				if c.node.Content[i].Value == key {
					next.key, next.node = c.node.Content[i], c.node.Content[i+1]
					break
				}
			}
		}
		c = next
	}
	return c
}

func (c cursor) entries() iter.Seq2[string, cursor] {
	return func(yield func(string, cursor) bool) {
		if c.node == nil || c.node.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i < len(c.node.Content); i += 2 {
			key := c.node.Content[i]
			if !yield(key.Value, cursor{tree: c.tree, node: c.node.Content[i+1], key: key, path: c.path.key(key.Value)}) {
				return
			}
		}
	}
}

func (c cursor) items() iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		if typeOf(c.node) != listType {
			return
		}
		for i, item := range c.node.Content {
			key := item
			if item.Kind == yaml.MappingNode && len(item.Content) > 0 {
				key = item.Content[0]
			}
			if !yield(cursor{tree: c.tree, node: item, key: key, path: c.path.item(i)}) {
				return
			}
		}
	}
}

// place points at a scalar itself, and at the key of anything larger.
func (c cursor) place() Place {
	if c.written() && c.node.Kind == yaml.ScalarNode {
		return c.placeOf(c.node)
	}
	return c.placeOf(c.key)
}

func (c cursor) placeOf(node *yaml.Node) Place {
	width := utf8.RuneCountInString(node.Value)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		width += 2
	}
	return Place{
		File: c.tree.doc.file, Path: c.path.String(), Written: c.written(), Unknown: c.unknown,
		Line: int32(c.tree.doc.line + node.Line - 1), Column: int32(node.Column), Width: int32(max(width, 1)),
	}
}

func (c cursor) text() string {
	if !c.written() {
		return ""
	}
	return c.node.Value
}

func (c cursor) textOr(fallback string) Field[string] {
	field := Field[string]{c.text(), c.place()}
	if field.Value == "" {
		field.Value, field.Written = fallback, false
	}
	return field
}

// intOr also reads a quoted number: the API server refuses it, but what was meant is plain.
func (c cursor) intOr(fallback int) Field[int] {
	value, ok := wholeNumber(c.text(), 64)
	field := Field[int]{value, c.place()}
	if !ok {
		field.Value, field.Written = fallback, false
		field.Unknown = field.Unknown || c.isPlaceholder()
	}
	return field
}

// choiceOr reads one of a few words, of which a placeholder is none.
func (c cursor) choiceOr(fallback string) Field[string] {
	field := c.textOr(fallback)
	if c.isPlaceholder() {
		field.Value = fallback
		field.Unknown = true
	}
	return field
}

func (c cursor) flag() Field[bool] {
	value, _ := parseBool(c.text())
	return Field[bool]{value, c.place()}
}

func (c cursor) time() time.Time {
	if !c.written() {
		return time.Time{}
	}
	at, _ := time.Parse(time.RFC3339, strings.Replace(c.text(), " ", "T", 1)) // YAML tools write the space; zero when it is no time
	return at
}

func (c cursor) texts() []string {
	var texts []string
	for item := range c.items() {
		texts = append(texts, item.text())
	}
	return texts
}

func (c cursor) textMap() map[string]string {
	if typeOf(c.node) != mappingType {
		return nil
	}
	texts := make(map[string]string, len(c.node.Content)/2)
	for i := 0; i < len(c.node.Content); i += 2 {
		texts[c.node.Content[i].Value] = cursor{node: c.node.Content[i+1]}.text()
	}
	return texts
}

// describe words a value for a message.
func (c cursor) describe() string {
	const longest = 40
	switch typeOf(c.node) {
	case mappingType:
		return "a mapping"
	case listType:
		return "a list"
	case boolType:
		value, _ := parseBool(c.node.Value)
		if c.node.Value != strconv.FormatBool(value) {
			return fmt.Sprintf("%s, which YAML reads as %t", c.node.Value, value)
		}
		return "the boolean " + c.node.Value
	case numberType:
		return "the number " + c.node.Value
	default:
		return fmt.Sprintf("the string %.*q", longest, c.text())
	}
}
