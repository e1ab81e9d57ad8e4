package manifest

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// lineCut is some lines of a document to leave out, counted from 1.
type lineCut struct {
	first, last int
	what        string
}

func withoutLines(text []byte, cuts []lineCut) (kept []byte) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !slices.ContainsFunc(cuts, func(c lineCut) bool { return c.first <= number && number <= c.last }) {
			kept = append(kept, line...)
		}
	}
	return kept
}

func isComment(line []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")) }

func countCommentLetters(text []byte) (count int) {
	for line := range bytes.Lines(text) {
		if isComment(line) {
			count += countLetters(line)
		}
	}
	return count
}

var commentsOutData = lazy.Regexp(`^[\s#-]*data:`)

// secretComments finds each run of comments and empty lines that has a Secret's kind or data.
func secretComments(text []byte) (cuts []lineCut) {
	run := lineCut{what: "a comment that may hold a Secret"}
	isSecret := false
	number := 0
	for line := range bytes.Lines(slices.Concat(text, []byte("\nend"))) {
		number++
		switch {
		case isComment(line):
			if run.first == 0 {
				run.first = number
			}
			run.last = number
			isSecret = isSecret || namesSecret().Match(line) || commentsOutData().Match(line)
		case len(bytes.TrimSpace(line)) > 0:
			if isSecret {
				cuts = append(cuts, run)
			}
			run.first = 0
			isSecret = false
		}
	}
	return cuts
}

// itemEnd is the line before whatever follows an item, as a node does not say where its text ends.
func itemEnd(root, items, item *yaml.Node) int {
	if i := slices.Index(items.Content, item); i+1 < len(items.Content) {
		return items.Content[i+1].Line - 1
	}
	if i := slices.Index(root.Content, items); i >= 0 && i+1 < len(root.Content) {
		return root.Content[i+1].Line - 1
	}
	return math.MaxInt
}

// withoutFlowItems is for a list in brackets, whose items can share a line.
func withoutFlowItems(doc document.Document, root, items *yaml.Node, unsafe []*yaml.Node) []byte {
	if doc.IsJSON() {
		return withoutJSONItems(doc.Text(), items, unsafe)
	}
	items.Content = slices.DeleteFunc(items.Content, func(item *yaml.Node) bool { return slices.Contains(unsafe, item) })
	dropComments(root)
	text, _ := yaml.Marshal(root) // nothing is kept of a list that cannot be written again
	return text
}

func dropComments(node *yaml.Node) {
	node.HeadComment = ""
	node.LineComment = ""
	node.FootComment = ""
	for _, child := range node.Content {
		dropComments(child)
	}
}

// withoutJSONItems writes a List again, around the bytes of the items that stay.
func withoutJSONItems(text []byte, items *yaml.Node, unsafe []*yaml.Node) []byte {
	var list struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Items      []json.RawMessage `json:"items"`
	}
	isArray := json.Unmarshal(text, &list.Items) == nil
	if !isArray && json.Unmarshal(text, &list) != nil || len(list.Items) != len(items.Content) {
		return nil
	}
	var kept [][]byte
	for i, item := range list.Items {
		if !slices.Contains(unsafe, items.Content[i]) {
			kept = append(kept, item)
		}
	}
	array := slices.Concat([]byte("[\n"), bytes.Join(kept, []byte(",\n")), []byte("\n]"))
	if isArray || list.Kind == "" {
		return array
	}
	list.Items = nil
	shell, _ := json.Marshal(list) // two strings cannot fail
	return slices.Concat(bytes.TrimSuffix(shell, []byte("null}")), array, []byte("}"))
}
