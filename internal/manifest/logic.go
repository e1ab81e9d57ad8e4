package manifest

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Template logic decides which lines a file has, so nothing can be forecast from such a file.

var (
	// logicAction is that of Go templates, Jinja, Mustache and ERB.
	logicAction = lazyPattern(`\{%|<%[^=]|\{\{-?\s*((if|else|end|range|with|define|block)\b|[#/^]|\$\w+\s*:?=)|\{\{.*\bn?indent\b`)
	// actionLine starts with an action, which so stands for whole lines. Terraform's directives are among them.
	actionLine = lazyPattern(`(?m)^[ \t]*(\{\{|\{%|\{#|<%|%\{|\$\{[^}\n]+\}+[ \t]*$)`)
	// yttLogic is written in comments, so such a file parses.
	yttLogic = lazyPattern(`(?m)^[ \t]*#@ *(load|if|for|def|overlay/|data/values)|:[ \t]+#@ `)
	// podKind finds the objects of such a file that run pods, with a name if one follows.
	podKind = lazyPattern(`(?m)^kind: *["']?(Deployment|StatefulSet|DaemonSet|Job|CronJob|Pod|ReplicaSet|Rollout|HelmRelease|Application)\b.*` +
		`(?:\nmetadata:.*(?:\n[ {#].*)*?\n {1,4}name: *(.*))?`)
)

const (
	templateReason = "this is an unrendered template: it holds logic, such as {{ if }} or {% for %}"
	templateRemedy = "render it first, and pipe that in: helm template CHART | rollcast -"
)

func unrendered(doc document, line int) *Unread {
	return doc.unread(line, templateReason, templateRemedy)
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
func parseTemplate(doc document, first *Unread) (*tree, *Unread) {
	t, problem := (*tree)(nil), first
	if doc.masked = true; !doc.json && mask(doc.text) != nil {
		t, problem = parseOnce(doc)
	}
	if problem == nil {
		if line := logicLine(t.root); line > 0 {
			return nil, unrendered(doc, line)
		}
		return t, nil
	}
	if at := actionLine().FindIndex(doc.text); at != nil {
		return nil, unrendered(doc, lineAt(doc.text, at[0]))
	}
	return nil, problem
}

func yttProblem(doc document) *Unread {
	if !bytes.Contains(doc.text, []byte("#@")) {
		return nil
	}
	if at := yttLogic().FindIndex(doc.text); at != nil {
		return unrendered(doc, lineAt(doc.text, at[0]))
	}
	return nil
}

// asTemplate is what a file with logic that was met in a folder counts as: the workloads that it shows, none of them
// analysed. Its other documents go too, as a condition can span them.
func asTemplate(file *File, read []contents) []contents {
	if !slices.ContainsFunc(read, func(c contents) bool { return c.template }) {
		return read
	}
	if !looksLikeKubernetes(file.text) {
		return []contents{{foreign: true}}
	}
	var out contents
	add := func(kind, name string, line int) {
		at := Place{File: file, Line: int32(line), Column: 1}
		out.objects = append(out.objects, &Other{
			Object: Object{Kind: kind, Name: name, At: at}, RunsPods: true,
			Why: "its file is a template with logic", Remedy: "render it as your pipeline does, and pipe that in",
		})
	}
	for _, match := range podKind().FindAllSubmatchIndex(file.text, -1) {
		name := path.Base(file.Name)
		if match[4] >= 0 {
			name = strings.Trim(string(file.text[match[4]:match[5]]), `"' `)
		}
		add(string(file.text[match[2]:match[3]]), name, lineAt(file.text, match[0]))
	}
	if len(out.objects) == 0 {
		add("File", path.Base(file.Name), 1)
	}
	return []contents{out}
}
