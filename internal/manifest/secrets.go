package manifest

import (
	"bytes"
	"cmp"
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
		unclear := problem != nil || secondObject(t.top()) != nil
		if unclear && namesSecret().Match(doc.text) || problem == nil && isSecret(t.root) {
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

func (f *File) isSecret(line int) bool {
	return slices.ContainsFunc(f.secrets, func(r lineRange) bool { return r.first <= line && line <= r.last })
}

// SecretLines tells which lines of a file hold a Secret, and whether any does.
func SecretLines(data []byte) (isSecret func(line int) bool, anySecret bool) {
	file := NewFile("", data)
	for _, doc := range split(file) {
		if !namesSecret().Match(doc.text) {
			continue
		}
		if read := readWhole(doc, Options{}); len(read.unread) > 0 || read.foreign {
			file.secrets = append(file.secrets, lineRange{doc.line, doc.lastLine()})
		} else {
			file.secrets = append(file.secrets, read.secrets...)
		}
	}
	return file.isSecret, len(file.secrets) > 0
}

// secretLines runs to the next item or the end of the document, since a node does not say where its text ends.
func secretLines(c cursor) lineRange {
	doc := c.tree.doc
	lines, last := lineRange{doc.line + c.node.Line - 1, doc.lastLine()}, lastLine(c.node)
	if doc.json {
		lines.last = doc.line + last - 1
		return lines
	}
	items := c.tree.root
	if items.Kind == yaml.MappingNode {
		items = cmp.Or(c.tree.top().get("items").node, &yaml.Node{})
	}
	if i := slices.Index(items.Content, c.node); i >= 0 && i+1 < len(items.Content) {
		lines.last = doc.line + max(items.Content[i+1].Line-1, last) - 1
	}
	return lines
}

func (d document) lastLine() int {
	return d.line + bytes.Count(bytes.TrimRight(d.text, "\n"), []byte("\n"))
}
