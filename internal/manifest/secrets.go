package manifest

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

var namesSecret = lazy.Regexp(`(?i)kind["']?\s*:\s*["']?Secret(List)?\b|\bstringData\b`)

// SecretLines tells which lines of a file hold a Secret, and whether any does.
func SecretLines(data []byte) (isSecret func(line int) bool, anySecret bool) {
	file := document.NewPastedFile("", data)
	markTalkOfSecrets(file)
	for _, doc := range file.Documents() {
		if !namesSecret().Match(doc.Text()) && !holdsData().Match(doc.Text()) {
			continue
		}
		if read := readWhole(doc, nil, Options{}, noValidation{}); len(read.unread) > 0 || read.foreign {
			file.MarkSecret(document.LineRange{First: doc.Line(), Last: doc.LastLine()})
		} else {
			file.MarkSecret(read.secrets...)
		}
	}
	return file.IsSecret, file.HasSecrets()
}

var (
	// holdsData finds a Secret that has lost its kind, and one that is described.
	holdsData     = lazy.Regexp(`(?m)^\s*(data:|Data$)`)
	talksOfSecret = lazy.Regexp(`(?i)secret|passw|token|base64|VALUES:|NOTES:`)
)

// markTalkOfSecrets marks the commands and output around pasted manifests, from a mention of one to the next manifest.
func markTalkOfSecrets(file *document.File) {
	if file.Pasted == nil {
		return
	}
	var marked []document.LineRange
	for i, line := range file.Pasted.LeftOut {
		const near = 2 // an empty line may lie between
		last := len(marked) - 1
		if last >= 0 && marked[last].Last == file.Pasted.LeftOut[i-1] && line-marked[last].Last <= near {
			marked[last].Last = line
		} else if talksOfSecret().Match(file.Line(line)) {
			marked = append(marked, document.LineRange{First: line, Last: line})
		}
	}
	file.MarkSecret(marked...)
}

// noValidation is for a reading whose objects are thrown away.
type noValidation struct{}

func (noValidation) Source(*Object, document.Cursor, API) {}
func (noValidation) Object(Typed)                         {}
func (noValidation) HasField(_, _ string) bool            { return false }

// secretLines runs to the next item or the end of the document, since a node does not say where its text ends.
func (r *reader) secretLines(c document.Cursor) document.LineRange {
	above := r.doc.Line() - 1
	lines := document.LineRange{First: above + c.Node.Line, Last: r.doc.LastLine()}
	last := lastLine(c.Node)
	if r.doc.IsJSON() {
		lines.Last = above + last
		return lines
	}
	items := r.root.Node
	if items.Kind == yaml.MappingNode {
		items = cmp.Or(r.root.Get("items").Node, &yaml.Node{})
	}
	if i := slices.Index(items.Content, c.Node); i >= 0 && i+1 < len(items.Content) {
		lines.Last = above + max(items.Content[i+1].Line-1, last)
	}
	return lines
}
