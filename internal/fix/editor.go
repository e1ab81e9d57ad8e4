// Package fix applies edits to source text, changing only the lines concerned, and checks the result again.
package fix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

var errLayout = errors.New("the way it is written here cannot be edited safely; make the change by hand")

func applyOne(data []byte, edit manifest.Edit) ([]byte, error) {
	source, err := document.SourceOf(data, edit.Object.Start)
	if err != nil {
		return nil, err
	}
	object := lookUp(source.Meant, source.Steps)
	steps := slices.Concat(source.Steps, stepsOf(edit.Path))
	value := nodeOf(edit.Value, object)
	old := lookUp(source.Meant, steps)
	if value == nil && (edit.Value != nil || old == nil) {
		return nil, errLayout
	}
	wanted := with(source.Meant, steps, value)
	if edit.RenameTo != "" {
		wanted = with(wanted, append(slices.Clone(steps[:len(steps)-1]), edit.RenameTo), old)
	}
	e := editor{text: newText(data), source: source, steps: steps, value: value, renameTo: edit.RenameTo}
	if from, moved := edit.Value.(manifest.CopyOf); moved {
		e.value = withComments(value, source, stepsOf(string(from)))
	}
	edited, err := e.edit()
	if err == nil {
		if after, err := document.SourceOf(edited, edit.Object.Start); err == nil && sameMeaning(after.Meant, wanted) {
			return edited, nil
		}
	}
	if e.anchor != "" {
		return nil, fmt.Errorf("the value is shared through the anchor &%s, so its other users would change too; make the change by hand", e.anchor)
	}
	return nil, errLayout
}

// withComments gives a value that moves the comment on its line, which the parser hangs on the key if the value is a block.
func withComments(value *yaml.Node, source document.Source, from []string) *yaml.Node {
	parent := lookUp(source.Written, slices.Concat(source.Steps, from[:len(from)-1]))
	if parent == nil || position(parent, from[len(from)-1]) < 1 {
		return value
	}
	i := position(parent, from[len(from)-1])
	commented := *value
	commented.LineComment = cmp.Or(parent.Content[i].LineComment, parent.Content[i-1].LineComment)
	return &commented
}

// editor makes one edit.
type editor struct {
	text
	source   document.Source
	steps    []string
	value    *yaml.Node
	renameTo string
	// anchor is the last one met on the way, and unit the document's step of indentation.
	anchor, unit string
}

func (e *editor) edit() ([]byte, error) {
	node := e.source.Written
	inFlow := false
	e.unit = "  "
	for depth, step := range e.steps {
		inFlow = inFlow || node.Style&yaml.FlowStyle != 0
		rest := e.steps[depth+1:]
		i := position(node, step)
		if node.Anchor != "" {
			e.anchor = node.Anchor
		}
		if i < 0 {
			if node.Kind != yaml.MappingNode || e.value == nil {
				return nil, errLayout
			}
			// A key that a merge brings in is overridden by a changed copy of it.
			return e.insert(node, inFlow, step, with(lookUp(e.source.Meant, e.steps[:depth+1]), rest, e.value)), nil
		}
		child := node.Content[i]
		e.learnUnit(node, i)
		switch {
		case child.Kind == yaml.AliasNode && len(rest) > 0:
			return e.unshare(child, lookUp(e.source.Meant, e.steps[:depth+1]), rest, inFlow), nil
		case len(rest) > 0 && !document.IsNull(child):
			node = child
		case node.Kind != yaml.MappingNode && e.replacesScalar(child, rest):
			return e.replaceScalar(child, inFlow), nil
		case node.Kind != yaml.MappingNode:
			return nil, errLayout
		default:
			if child.Anchor != "" {
				e.anchor = child.Anchor
			}
			return e.change(node, i, inFlow, rest), nil
		}
	}
	return nil, errLayout
}

func (e *editor) learnUnit(parent *yaml.Node, i int) {
	child := parent.Content[i]
	if parent.Kind != yaml.MappingNode || child.Kind != yaml.MappingNode || len(child.Content) == 0 {
		return
	}
	outer, outerAlone := e.lead(parent.Content[i-1])
	inner, innerAlone := e.lead(child.Content[0])
	if unit, deeper := strings.CutPrefix(inner, outer); outerAlone && innerAlone && deeper && unit != "" {
		e.unit = unit
	}
}

// layoutAt is how an entry beside a key is written.
func (e *editor) layoutAt(key *yaml.Node, inFlow bool) layout {
	lead, alone := e.lead(key)
	if !inFlow {
		lead = strings.Repeat(" ", key.Column-1)
	}
	return layout{json: e.source.JSON, flow: inFlow && (!alone || !e.source.JSON), indent: lead, unit: e.unit}
}

// unshare replaces an alias by a mapping that merges it and overrides one key, or failing that by a changed copy.
func (e *editor) unshare(alias, meant *yaml.Node, rest []string, inFlow bool) []byte {
	l := layout{flow: true}
	changed := with(meant, rest, e.value)
	text := l.value(changed)
	if e.renameTo != "" {
		text = l.value(with(changed, append(slices.Clone(rest[:len(rest)-1]), e.renameTo), lookUp(meant, rest)))
	} else if override := lookUp(changed, rest[:1]); meant.Kind == yaml.MappingNode && override != nil {
		text = "{<<: *" + alias.Value + ", " + l.entry(scalar(rest[0]), override) + "}"
	}
	return e.splice(e.start(alias), e.end(alias, inFlow), text)
}

// neighbours says which key a new one reads best after; otherwise it goes last.
var neighbours = map[string][]string{
	"strategy": {"replicas", "selector"}, "updateStrategy": {"replicas", "selector"}, "progressDeadlineSeconds": {"replicas", "selector"},
	"startupProbe": {"livenessProbe"}, "maxUnavailable": {"minAvailable", "maxSurge"}, "unhealthyPodEvictionPolicy": {"maxUnavailable", "minAvailable"},
}

func (e *editor) insert(mapping *yaml.Node, inFlow bool, name string, value *yaml.Node) []byte {
	if len(mapping.Content) == 0 {
		at := e.end(mapping, inFlow) - 1
		return e.splice(at, at, layout{json: e.source.JSON, flow: true}.entry(scalar(name), value))
	}
	after := len(mapping.Content) - 1
	for _, neighbour := range slices.Backward(neighbours[name]) {
		if i := position(mapping, neighbour); i > position(mapping, "<<") { // a merge key overwrites what is above it
			after = i
		}
	}
	key := mapping.Content[after-1]
	l := e.layoutAt(key, inFlow)
	separator := "\n" + l.indent
	if _, alone := e.lead(key); inFlow && alone {
		separator = "," + separator
	} else if inFlow {
		separator = ", "
	}
	at := e.endOfEntry(mapping, after, inFlow)
	return e.splice(at, at, separator+l.entry(scalar(name), value))
}

func (e *editor) endOfEntry(mapping *yaml.Node, i int, inFlow bool) int {
	if inFlow {
		return e.end(mapping.Content[i], true)
	}
	return e.entryEnd(mapping.Content[i-1])
}

// change renames, removes or replaces the entry whose value is at i.
func (e *editor) change(mapping *yaml.Node, i int, inFlow bool, rest []string) []byte {
	key := mapping.Content[i-1]
	old := mapping.Content[i]
	l := e.layoutAt(key, inFlow)
	switch {
	case e.renameTo != "":
		at := e.start(key)
		if key.Style != 0 {
			at++ // inside the quotes
		}
		return e.splice(at, min(at+len(key.Value), len(e.data)), e.renameTo)
	case e.value == nil:
		return e.remove(mapping, i, inFlow)
	case e.replacesScalar(old, rest):
		return e.replaceScalar(old, inFlow)
	default:
		return e.splice(e.start(key), e.endOfEntry(mapping, i, inFlow), l.entry(key, nested(rest, e.value)))
	}
}

func (e *editor) replacesScalar(old *yaml.Node, rest []string) bool {
	oneLine := old.Kind == yaml.AliasNode || old.Kind == yaml.ScalarNode && old.Value != "" && old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0
	return len(rest) == 0 && oneLine && e.value != nil && e.value.Kind == yaml.ScalarNode
}

// replaceScalar keeps the quotes of a string.
func (e *editor) replaceScalar(old *yaml.Node, inFlow bool) []byte {
	value := *e.value
	if document.IsString(&value) && old.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		value.Style = old.Style
	}
	return e.splice(e.start(old), e.end(old, inFlow), layout{json: e.source.JSON}.value(&value))
}

func (e *editor) remove(mapping *yaml.Node, i int, inFlow bool) []byte {
	key := mapping.Content[i-1]
	from := e.start(key)
	to := e.endOfEntry(mapping, i, inFlow)
	switch _, alone := e.lead(key); {
	case len(mapping.Content) == 2 && !inFlow:
		return e.splice(from, to, "{}")
	case alone && !inFlow && key.Line > 1: // whole lines, so that the comments around them stay
		from = e.lineEnd(e.starts[key.Line-2])
	case i+1 < len(mapping.Content):
		to = e.start(mapping.Content[i+1])
	case i > 1:
		from = e.endOfEntry(mapping, i-2, inFlow)
	}
	return e.splice(from, to, "")
}
