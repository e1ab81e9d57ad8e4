package document

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"
)

// kubectl and kustomize fold long text over several lines, plain or in quotes. The column is always the parent's.

// continuePlain adds the lines below a plain scalar to it. The reader is at the end of its first line.
func (r *plainReader) continuePlain(node *yaml.Node, column int) bool {
	var value []byte
	for {
		above := r.number
		r.nextLine()
		if r.at <= column {
			break
		}
		text := bytes.TrimRight(r.line[r.at:], " ")
		hasSigns := bytes.Contains(text, []byte(": ")) || bytes.Contains(text, []byte(" #")) || text[len(text)-1] == ':'
		if hasSigns || r.number != above+1 {
			return false
		}
		value = append(append(value, ' '), text...)
	}
	node.Value += string(value)
	return true
}

var escapes = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', '"': '"', '\\': '\\', ' ': ' '}

// quoted reads up to the closing quote, on whichever line. It declines the rarer escapes.
func (r *plainReader) quoted(column int) *yaml.Node {
	quote := r.line[r.at]
	node := r.node(yaml.ScalarNode, quoteStyle(quote))
	var value []byte
	for r.at++; ; {
		rest := r.line[r.at:]
		length := 0
		for length < len(rest) && rest[length] != quote && (rest[length] != '\\' || quote != '"') {
			length++
		}
		text, mark := rest[:length], rest[length:]
		switch {
		case len(mark) == 0 || string(mark) == `\`:
			gap := ""
			if len(mark) == 0 {
				text = bytes.TrimRight(text, " ")
				gap = " "
			}
			emptyLines, goesOn := r.nextQuotedLine(column)
			if !goesOn {
				return nil
			}
			if emptyLines > 0 {
				gap = strings.Repeat("\n", emptyLines)
			}
			value = append(append(value, text...), gap...)
		case mark[0] == '\\':
			meant, isKnown := escapes[mark[1]]
			if !isKnown {
				return nil
			}
			value = append(append(value, text...), meant)
			r.at += length + 2
		case bytes.HasPrefix(mark, []byte("''")):
			value = append(append(value, text...), quote)
			r.at += length + 2
		default:
			node.Value = string(append(value, text...))
			r.at += length + 1
			return node
		}
	}
}

func quoteStyle(quote byte) yaml.Style {
	if quote == '"' {
		return yaml.DoubleQuotedStyle
	}
	return yaml.SingleQuotedStyle
}

// nextQuotedLine is nextLine where a # starts no comment.
func (r *plainReader) nextQuotedLine(column int) (emptyLines int, goesOn bool) {
	for ; len(r.rest) > 0; emptyLines++ {
		r.line, r.rest, _ = bytes.Cut(r.rest, []byte("\n"))
		r.number++
		r.at = indentOf(r.line)
		if r.at < len(r.line) {
			return emptyLines, r.at > column
		}
	}
	return emptyLines, false
}
