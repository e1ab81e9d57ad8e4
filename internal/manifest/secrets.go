package manifest

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v4"
)

var namesSecret = lazyPattern(`(?i)kind["']?\s*:\s*["']?Secret(List)?\b|\bstringData\b`)

// WithoutSecrets returns a file's text with its Secrets left out, and how many were. A document
// that cannot be parsed goes too if it looks like one. With none, the text is unchanged.
func WithoutSecrets(data []byte) ([]byte, int) {
	var kept [][]byte
	removed := 0
	for _, doc := range split(NewFile("", data)) {
		t, problem := parse(doc)
		if problem != nil && namesSecret().Match(doc.text) || problem == nil && isSecret(t.root) {
			removed++
			continue
		}
		text := doc.text
		if problem == nil {
			if pruned := pruneSecrets(t.root); pruned > 0 {
				removed += pruned
				text, _ = yaml.Marshal(t.root) // nothing is kept of a list that cannot be written again
			}
		}
		kept = append(kept, slices.Concat(bytes.TrimRight(text, "\n"), []byte("\n")))
	}
	if removed == 0 {
		return data, 0
	}
	return bytes.Join(kept, []byte("---\n")), removed
}

func isSecret(node *yaml.Node) bool {
	c := cursor{node: node}
	return namesSecret().MatchString("kind: "+c.get("kind").text()) || c.get("stringData").written()
}

// pruneSecrets removes them from lists at any depth. It also drops comments, which may belong to one.
func pruneSecrets(node *yaml.Node) int {
	node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	removed := 0
	for i, child := range node.Content {
		if isSecret(child) {
			node.Content[i] = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}
			removed++
		} else {
			removed += pruneSecrets(child)
		}
	}
	return removed
}
