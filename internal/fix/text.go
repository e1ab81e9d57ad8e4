package fix

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// encodingOf is UTF-16 if a byte order mark says so. Any other file is edited as the bytes it is.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	default:
		return encoding.Nop
	}
}

// text is a file with its own line ends, addressed as the parser addresses it.
type text struct {
	data []byte
	// starts holds the offset of each line, past any byte order mark.
	starts []int
}

func newText(data []byte) text {
	t := text{data: data}
	for at := 0; ; {
		if bytes.HasPrefix(data[at:], []byte("\ufeff")) {
			at += len("\ufeff")
		}
		t.starts = append(t.starts, at)
		at = t.lineEnd(at)
		if at == len(data) {
			return t
		}
		at += len(t.breakAt(at))
	}
}

func (t text) lineEnd(from int) int {
	if i := bytes.IndexAny(t.data[from:], "\r\n"); i >= 0 {
		return from + i
	}
	return len(t.data)
}

// breakAt is the line end that follows an offset, or the file's first for the last line.
func (t text) breakAt(from int) string {
	for _, end := range []int{t.lineEnd(from), t.lineEnd(0)} {
		for _, candidate := range []string{"\r\n", "\n", "\r"} {
			if bytes.HasPrefix(t.data[end:], []byte(candidate)) {
				return candidate
			}
		}
	}
	return "\n"
}

func (t text) line(number int) string {
	return string(t.data[t.starts[number-1]:t.lineEnd(t.starts[number-1])])
}

func (t text) start(node *yaml.Node) int {
	at := t.starts[min(node.Line, len(t.starts))-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRune(t.data[at:])
		at += size
	}
	return at
}

// lead is what stands before a node on its line, and whether that is only indentation.
func (t text) lead(node *yaml.Node) (string, bool) {
	before := string(t.data[t.starts[node.Line-1]:t.start(node)])
	return before, strings.TrimSpace(before) == ""
}

// splice replaces a range. Line ends in the new text become those of the line it goes on.
func (t text) splice(from, to int, with string) []byte {
	return slices.Concat(t.data[:from], []byte(strings.ReplaceAll(with, "\n", t.breakAt(from))), t.data[to:])
}

// end is the offset just past a one-line scalar, an alias or a flow collection.
func (t text) end(node *yaml.Node, inFlow bool) int {
	at := t.start(node)
	depth := 0
	for tokenStart := true; at < len(t.data); at++ {
		switch c := t.data[at]; {
		case (c == '"' || c == '\'') && tokenStart:
			at = t.closingQuote(at)
			if depth == 0 {
				return at + 1
			}
		case c == '#' && at > 0 && isSpace(t.data[at-1]) && depth > 0:
			at = t.lineEnd(at)
		case (c == '{' || c == '[') && (depth > 0 || node.Kind != yaml.ScalarNode):
			depth++
		case (c == '}' || c == ']') && depth > 0:
			depth--
			if depth == 0 {
				return at + 1
			}
		case depth == 0 && (c == '\r' || c == '\n' || c == '#' && at > 0 && isSpace(t.data[at-1]) || inFlow && strings.IndexByte(",]}", c) >= 0):
			return len(bytes.TrimRight(t.data[:at], " \t"))
		}
		if at < len(t.data) && !isSpace(t.data[at]) {
			tokenStart = depth > 0 && strings.IndexByte("{[,:", t.data[at]) >= 0
		}
	}
	return len(bytes.TrimRight(t.data, " \t"))
}

func (t text) closingQuote(open int) int {
	quote := t.data[open]
	for at := open + 1; at < len(t.data); at++ {
		switch c := t.data[at]; {
		case c == '\\' && quote == '"', c == '\'' && quote == '\'' && at+1 < len(t.data) && t.data[at+1] == '\'':
			at++
		case c == quote:
			return at
		}
	}
	return len(t.data) - 1
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// entryEnd is the end of the last line that belongs to a key of a block mapping.
func (t text) entryEnd(key *yaml.Node) int {
	last := key.Line
	for number := key.Line + 1; number <= len(t.starts); number++ {
		line := t.line(number)
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		continues := strings.HasPrefix(content, "- ") || content == "-" || strings.HasPrefix(content, "]") || strings.HasPrefix(content, "}")
		if strings.TrimSpace(content) == "" || content[0] == '#' && indent < key.Column {
			continue
		}
		if indent < key.Column-1 || indent == key.Column-1 && !continues {
			break
		}
		last = number
	}
	return t.lineEnd(t.starts[last-1])
}
