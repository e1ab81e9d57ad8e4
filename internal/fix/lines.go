package fix

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding"

	"github.com/rollcast/rollcast/internal/document"
)

// These edits are for what does not parse as it stands: a chart's template, or YAML within a string.
// So nothing here checks their meaning, and the caller has to render the result.

// ReplaceScalar changes the one that stands at a line and column, if it is the old one.
// With keepQuotes, a value that is no string goes between the old one's quotes.
func ReplaceScalar(data []byte, line, column int, old string, value any, keepQuotes bool) ([]byte, error) {
	return inText(data, line, func(t text) ([]byte, error) {
		from := t.start(&yaml.Node{Line: line, Column: column})
		node := nodeOf(value, nil)
		for quote, style := range map[string]yaml.Style{"": 0, `"`: yaml.DoubleQuotedStyle, "'": yaml.SingleQuotedStyle} {
			if old == "" || !bytes.HasPrefix(t.data[from:], []byte(quote+old+quote)) {
				continue
			}
			if style != 0 && (keepQuotes || document.IsString(node)) {
				node.Style = style
			}
			return t.splice(from, from+len(quote+old+quote), layout{flow: true}.value(node)), nil
		}
		return nil, errLayout
	})
}

// InsertEntry adds a key and its value below a line.
func InsertEntry(data []byte, line, indent int, key string, value any) ([]byte, error) {
	return inText(data, line, func(t text) ([]byte, error) {
		l := layout{indent: strings.Repeat(" ", indent), unit: "  "}
		at := t.lineEnd(t.starts[line-1])
		return t.splice(at, at, "\n"+l.indent+l.entry(scalar(key), nodeOf(value, nil))), nil
	})
}

func inText(data []byte, line int, edit func(text) ([]byte, error)) ([]byte, error) {
	codec := encodingOf(data)
	decoded, err := codec.NewDecoder().Bytes(data)
	t := newText(decoded)
	if err != nil || line > len(t.starts) {
		return nil, errLayout
	}
	edited, err := edit(t)
	if err != nil || codec == encoding.Nop {
		return edited, err
	}
	return codec.NewEncoder().Bytes(edited)
}
