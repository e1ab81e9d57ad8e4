package document

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// jsonReader turns text that json.Valid has accepted into nodes with positions. The YAML parser
// cannot stand in: it refuses the surrogate pairs that JSON writers use for emoji.
type jsonReader struct {
	text         []byte
	at           int
	line, column int
}

func parseJSON(doc Document) *yaml.Node {
	r := jsonReader{text: doc.text, line: 1, column: doc.column}
	if doc.list == nil {
		return r.value()
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: 1, Column: doc.column}
	for r.skipSeparators(); r.at < len(r.text); r.skipSeparators() {
		list.Content = append(list.Content, r.value())
	}
	return list
}

func (r *jsonReader) value() *yaml.Node {
	r.skipSeparators()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column}
	rest := r.text[r.at:]
	switch rest[0] {
	case '{', '[':
		node.Kind = yaml.SequenceNode
		node.Style = yaml.FlowStyle
		if rest[0] == '{' {
			node.Kind = yaml.MappingNode
		}
		r.advance(1)
		for r.skipSeparators(); r.text[r.at] != '}' && r.text[r.at] != ']'; r.skipSeparators() {
			node.Content = append(node.Content, r.value())
		}
		r.advance(1)
	case '"':
		quoted := rest[:stringEnd(rest, 0)]
		node.Style = yaml.DoubleQuotedStyle
		node.Value = string(quoted[1 : len(quoted)-1])
		if bytes.IndexByte(quoted, '\\') >= 0 {
			_ = json.Unmarshal(quoted, &node.Value) // already known to be valid
		}
		r.advance(len(quoted))
	default:
		end := bytes.IndexAny(rest, ",]} \t\n")
		if end < 0 { // the last item of a part of a list
			end = len(rest)
		}
		node.Value = string(rest[:end])
		r.advance(end)
	}
	return node
}

func (r *jsonReader) skipSeparators() {
	for ; r.at < len(r.text); r.at++ {
		switch r.text[r.at] {
		case '\n':
			r.line++
			r.column = 1
		case ' ', '\t', ',', ':':
			r.column++
		default:
			return
		}
	}
}

func (r *jsonReader) advance(n int) {
	r.column += characters(r.text[r.at : r.at+n])
	r.at += n
}

// stringEnd is the offset just past the quoted string that opens at start.
func stringEnd(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

func characters(text []byte) int { return utf8.RuneCount(text) }
