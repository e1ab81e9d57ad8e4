package document

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/lazy"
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
	if hasOddBreaks(doc.text) {
		renumber(top.Content[0], linesOf(doc.text))
	}
	return top.Content[0], nil
}

// flowWord is a lone dash, or a word that ends in a colon, at the end of an item in brackets.
// kubectl's older parser reads both as text.
var flowWord = lazy.Regexp(`[\[, ]-[,\]]|[\w./]:[,\]}]`)

// maskFlowWords returns nil if there is none.
func maskFlowWords(text []byte) []byte {
	has := func(end string) bool { return bytes.Contains(text, []byte(end)) }
	if !slices.ContainsFunc([]string{"-]", "-,", ":]", ":,", ":}"}, has) || !flowWord().Match(text) {
		return nil
	}
	return flowWord().ReplaceAllFunc(text, func(match []byte) []byte {
		return append(utf8.AppendRune([]byte{match[0]}, maskBase+rune(match[1])), match[2])
	})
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
