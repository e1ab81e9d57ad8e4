package document

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"
)

// scalar declines quoted text with escapes, and whatever starts with one of YAML's own signs.
func (r *plainReader) scalar(inFlow bool) *yaml.Node {
	text := r.line[r.at:]
	if len(text) > 0 && (text[0] == '"' || text[0] == '\'') {
		inner, after, closed := bytes.Cut(text[1:], text[:1])
		if !closed || bytes.IndexByte(inner, '\\') >= 0 || bytes.HasPrefix(after, text[:1]) {
			return nil
		}
		node := r.node(yaml.ScalarNode, quoteStyle(text[0]))
		node.Value = r.words.stringOf(inner)
		r.at = r.at + len(inner) + 2
		return node
	}
	if len(text) == 0 || isSign[text[0]] && (text[0] != '-' || len(text) == 1 || text[1] != '-' && isSign[text[1]]) {
		return nil
	}
	end := 1
	for ; end < len(text); end++ {
		if c := text[end]; isSign[c] {
			endsWord := end+1 == len(text) || text[end+1] == ' '
			if c == ':' && endsWord || c == '#' && text[end-1] == ' ' || inFlow && c != '-' && c != ' ' && (c != ':' || isSign[text[end+1]]) {
				break
			}
		}
	}
	for text[end-1] == ' ' {
		end--
	}
	node := r.node(yaml.ScalarNode, 0)
	node.Value = r.words.stringOf(text[:end])
	r.at += len(node.Value)
	return node
}

var isSign = func() (signs [256]bool) {
	for _, c := range []byte(" -?:,[]{}#&*!|>'\"%@`") {
		signs[c] = true
	}
	return signs
}()

// literal reads the text below a | or a |-, and moves to the next line after it. The column is its parent's.
func (r *plainReader) literal(column int) *yaml.Node {
	node := r.node(yaml.ScalarNode, yaml.LiteralStyle)
	header := string(r.line[r.at:])
	indent := indentOf(r.rest)
	startsWithText := indent < len(r.rest) && r.rest[indent] != '\n'
	if header != "|" && header != "|-" || indent <= column || !startsWithText {
		return nil
	}
	var value []byte
	length := 0 // up to the end of the last line that is not empty
	for line := range bytes.Lines(r.rest) {
		own := min(indentOf(line), indent)
		isEmpty := own == len(line) || line[own] == '\n'
		if own < indent && !isEmpty {
			break
		}
		if line[len(line)-1] != '\n' { // the library has rules of its own for that
			return nil
		}
		value = append(value, line[own:]...)
		if !isEmpty {
			length = len(value)
		}
		r.rest = r.rest[len(line):]
		r.number++
	}
	node.Value = string(value[:length])
	if header == "|-" {
		node.Value = strings.TrimSuffix(node.Value, "\n")
	}
	r.nextLine()
	return node
}

// recentWords lets the keys and values that recur share one string, which spares time and a dump's memory.
type recentWords [1 << 10]string

func (w *recentWords) stringOf(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	first, middle, last := int(text[0]), int(text[len(text)/2]), int(text[len(text)-1])
	slot := &w[(((len(text)*31+first)*31+middle)*31+last)%len(w)]
	if *slot != string(text) {
		*slot = string(text)
	}
	return *slot
}
