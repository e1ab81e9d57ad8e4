package document

import (
	"bytes"
	"errors"
	"io"
	"strings"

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
