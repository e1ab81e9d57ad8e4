package document

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
)

// outlineOf lists all that is read of each node.
func outlineOf(node *yaml.Node) string {
	lines := []string{fmt.Sprintf("%d:%d kind %d style %d &%s %q of %d\n", node.Line, node.Column, node.Kind, node.Style, node.Anchor, node.Value, len(node.Content))}
	for _, child := range node.Content {
		lines = append(lines, outlineOf(child))
	}
	return strings.Join(lines, "")
}

// NodeDifferences compares the plain reader's nodes with the library's.
func NodeDifferences(text string) string {
	for _, doc := range NewFile("", []byte(text)).Documents() {
		if plain := new(plainReader).read(doc.text); plain != nil && !doc.json {
			full, err := parseAsWritten(doc)
			if err != nil {
				return fmt.Sprintf("the plain reader takes what the library refuses: %v", err)
			}
			if want, got := outlineOf(full), outlineOf(plain); got != want {
				return cmp.Diff(want, got)
			}
		}
	}
	return ""
}

// IsPlain reports whether the plain reader takes the document.
func (d Document) IsPlain() bool { return new(plainReader).read(d.text) != nil }

// SecretCount counts the ranges that are marked as secret.
func (f *File) SecretCount() int { return len(f.secrets) }
