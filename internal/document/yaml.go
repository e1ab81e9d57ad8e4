package document

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

func parseAsWritten(doc Document) (*yaml.Node, error) {
	if doc.json {
		return parseJSON(doc), nil
	}
	if doc.masked {
		doc.text = mask(doc.text)
		doc.masked = false
		root, err := parseAsWritten(doc)
		if err == nil {
			unmask(root)
		}
		return root, err
	}
	if masked := maskFlowWords(doc.text); masked != nil {
		doc.text = masked
		root, err := parseAsWritten(doc)
		if err == nil {
			unmask(root)
		}
		return root, err
	}
	var top, more yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(doc.text))
	err := decoder.Decode(&top)
	if err == nil { // the parser stops where the first value ends, and what follows would go unread
		err = decoder.Decode(&more)
		if err == nil {
			err = errors.New("a second document starts on this line or below, after an unusual line end")
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, err
	case len(top.Content) == 0:
		return &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Column: 1}, nil
	}
	if doc.hasOddBreaks() {
		renumber(top.Content[0], linesOf(doc.text))
	}
	return top.Content[0], nil
}

// maskFlowWords hides a lone dash, or the colon that ends a word, at the end of an item in brackets.
// kubectl's older parser reads both as text. It returns nil if there is none.
func maskFlowWords(text []byte) []byte {
	var masked []byte
	copied := 0
	for i := 1; i+1 < len(text); i++ {
		if (text[i] == '-' || text[i] == ':') && isFlowWord(text[i-1], text[i], text[i+1]) {
			masked = utf8.AppendRune(append(masked, text[copied:i]...), maskBase+rune(text[i]))
			copied = i + 1
		}
	}
	if masked == nil {
		return nil
	}
	return append(masked, text[copied:]...)
}

func isFlowWord(before, mark, after byte) bool {
	if mark == '-' {
		return (after == ',' || after == ']') && (before == '[' || before == ',' || before == ' ')
	}
	return (after == ',' || after == ']' || after == '}') && isWord(string(before))
}

// linesOf has, for each line that the parser counts, the one that an editor shows it on.
func linesOf(text []byte) []int {
	lines := []int{1}
	shown := 1
	for _, r := range string(text) {
		if r == '\n' {
			shown++
		}
		if r == '\n' || strings.ContainsRune(oddBreaks, r) {
			lines = append(lines, shown)
		}
	}
	return lines
}

func renumber(node *yaml.Node, lines []int) {
	node.Line = lines[min(max(node.Line, 1), len(lines))-1]
	for _, child := range node.Content {
		renumber(child, lines)
	}
}
