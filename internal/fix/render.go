package fix

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

func scalar(value string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if !document.IsString(node) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// nodeOf turns an edit's value into nodes. Copies are taken from the object.
func nodeOf(value any, object *yaml.Node) *yaml.Node {
	switch v := value.(type) {
	case int:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(v)}
	case string:
		return scalar(v)
	case manifest.Literal:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(v)}
	case []any:
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v {
			list.Content = append(list.Content, nodeOf(item, object))
		}
		return list
	case manifest.CopyOf:
		return lookUp(object, stepsOf(string(v)))
	case []string:
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v {
			list.Content = append(list.Content, scalar(item))
		}
		return list
	case manifest.Mapping:
		mapping := &yaml.Node{Kind: yaml.MappingNode}
		for _, item := range v {
			child := nodeOf(item, object)
			if child == nil {
				return nil
			}
			mapping.Content = append(mapping.Content, child)
		}
		return mapping
	}
	return nil
}

// layout is how the text around an edit is written.
type layout struct {
	json bool
	// flow keeps to one line. Otherwise indent starts each line of an entry, and unit is one level more.
	flow         bool
	indent, unit string
}

func (l layout) deeper() layout {
	l.indent += l.unit
	return l
}

// entry writes "key: value", from where the key starts.
func (l layout) entry(key, value *yaml.Node) string {
	if l.json || l.flow || value.Kind != yaml.MappingNode || len(value.Content) == 0 || value.Style&yaml.FlowStyle != 0 {
		return l.value(key) + ": " + l.value(value) + l.comment(value)
	}
	text := l.value(key) + ":" + cmp.Or(l.comment(value), l.comment(key))
	inner := l.deeper()
	for pair := range slices.Chunk(value.Content, 2) {
		text += "\n" + inner.indent + inner.entry(pair[0], pair[1])
	}
	return text
}

// comment is the one that stood on the node's line. Within brackets it would hide what follows.
func (l layout) comment(node *yaml.Node) string {
	if node.LineComment == "" || l.json || l.flow {
		return ""
	}
	return "  " + node.LineComment
}

// value writes a scalar, or a collection in brackets.
func (l layout) value(node *yaml.Node) string {
	if node.Kind == yaml.ScalarNode {
		return l.scalar(node)
	}
	inner := l.deeper()
	brackets := "[]"
	inner.flow = l.flow || !l.json
	var parts []string
	if node.Kind == yaml.MappingNode {
		brackets = "{}"
		for pair := range slices.Chunk(node.Content, 2) {
			parts = append(parts, inner.entry(pair[0], pair[1]))
		}
	} else {
		for _, item := range node.Content {
			parts = append(parts, inner.value(item))
		}
	}
	if inner.flow || len(parts) == 0 {
		return brackets[:1] + strings.Join(parts, ", ") + brackets[1:]
	}
	return brackets[:1] + "\n" + inner.indent + strings.Join(parts, ",\n"+inner.indent) + "\n" + l.indent + brackets[1:]
}

func (l layout) scalar(node *yaml.Node) string {
	switch text := node.Value; {
	case document.IsNull(node):
		return "null"
	case !document.IsString(node):
		return text
	case node.Style == yaml.SingleQuotedStyle && !l.json && !strings.Contains(text, "\n"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case node.Style == 0 && !l.json && !strings.ContainsAny(text, ",[]{}:#?\n") && !strings.ContainsAny(text[:1], "&*!|>'\"%@`"):
		return text
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(node.Value) // a string always encodes
	return strings.TrimSpace(quoted.String())
}
