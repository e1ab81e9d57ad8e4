package document

import (
	"bytes"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/lazy"
)

// Template logic decides which lines a file has, so nothing can be forecast from such a file.

var (
	// logicAction is that of Go templates, Jinja, Mustache and ERB.
	logicAction = lazy.Regexp(`\{%|<%[^=]|\{\{-?\s*((if|else|end|range|with|define|block)\b|[#/^]|\$\w+\s*:?=)|\{\{.*\bn?indent\b`)
	// actionLine starts with an action, which so stands for whole lines. Terraform's directives are among them.
	actionLine = lazy.Regexp(`(?m)^[ \t]*(\{\{|\{%|\{#|<%|%\{|\$\{[^}\n]+\}+[ \t]*$)`)
	// yttLogic is written in comments, so such a file parses.
	yttLogic = lazy.Regexp(`(?m)^[ \t]*#@ *(load|if|for|def|overlay/|data/values)|:[ \t]+#@ `)
)

const (
	templateReason = "this is an unrendered template: it holds logic, such as {{ if }} or {% for %}"
	templateRemedy = "render it first, and pipe that in: helm template CHART | rollcast -"
)

func unrendered(doc Document, line int) *Unread {
	problem := doc.Unread(line, templateReason, templateRemedy)
	problem.Template = true
	return problem
}

// logicLine finds logic among the unquoted values of a tree that was parsed with a mask. It is 0 if there is none.
func logicLine(node *yaml.Node) int {
	if node.Style == 0 && logicAction().MatchString(node.Value) {
		return node.Line
	}
	for _, child := range node.Content {
		if line := logicLine(child); line > 0 {
			return line
		}
	}
	return 0
}

// parseTemplate is the second try at a document that is not valid YAML as it stands.
func parseTemplate(doc Document, scratch *Scratch, first *Unread) (*Tree, *Unread) {
	t := (*Tree)(nil)
	problem := first
	doc.masked = true
	if !doc.json && mask(doc.text) != nil {
		t, problem = parseOnce(doc, scratch)
	}
	if problem == nil {
		if line := logicLine(t.Root); line > 0 {
			return nil, unrendered(doc, line)
		}
		return t, nil
	}
	if at := actionLine().FindIndex(doc.text); at != nil {
		return nil, unrendered(doc, LineAt(doc.text, at[0]))
	}
	return nil, problem
}

// YttLogic finds the directives of ytt, which Parse takes for comments. It is nil if there is none.
func (d Document) YttLogic() *Unread {
	if !bytes.Contains(d.text, []byte("#@")) {
		return nil
	}
	if at := yttLogic().FindIndex(d.text); at != nil {
		return unrendered(d, LineAt(d.text, at[0]))
	}
	return nil
}
