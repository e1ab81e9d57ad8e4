package fix

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// stepsOf splits a path into keys, and indexes in brackets.
func stepsOf(path string) []string {
	return strings.Split(strings.TrimPrefix(strings.ReplaceAll(path, "[", ".["), "."), ".")
}

// position is the index in a node's Content of the value that a step leads to, or -1. Of equal keys the last counts.
func position(node *yaml.Node, step string) int {
	if node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(strings.Trim(step, "[]")); err == nil && i < len(node.Content) {
			return i
		}
		return -1
	}
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		if node.Content[i].Value == step {
			return i + 1
		}
	}
	return -1
}

func lookUp(node *yaml.Node, steps []string) *yaml.Node {
	for _, step := range steps {
		i := position(node, step)
		if i < 0 {
			return nil
		}
		node = node.Content[i]
	}
	return node
}

// nested wraps a value in a mapping for each step.
func nested(steps []string, value *yaml.Node) *yaml.Node {
	for _, step := range slices.Backward(steps) {
		value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar(step), value}}
	}
	return value
}

// with is a tree with one value set, or removed if it is nil. It copies the way there, since aliases share nodes.
func with(node *yaml.Node, steps []string, value *yaml.Node) *yaml.Node {
	if len(steps) == 0 || document.IsNull(node) {
		return nested(steps, value)
	}
	changed := *node
	changed.Content = slices.Clone(node.Content)
	switch i := position(node, steps[0]); {
	case i < 0:
		changed.Content = append(changed.Content, nested(steps, value).Content...)
	case value == nil && len(steps) == 1:
		changed.Content = slices.Delete(changed.Content, i-1, i+1)
	default:
		changed.Content[i] = with(node.Content[i], steps[1:], value)
	}
	return &changed
}

// sameMeaning compares resolved trees, whatever their layout and the order of their keys.
func sameMeaning(a, b *yaml.Node) bool {
	switch {
	case document.IsNull(a) || document.IsNull(b):
		return document.IsNull(a) == document.IsNull(b)
	case a.Kind != b.Kind || len(a.Content) != len(b.Content):
		return false
	case a.Kind == yaml.ScalarNode:
		return a.Value == b.Value && document.IsString(a) == document.IsString(b)
	case a.Kind == yaml.SequenceNode:
		return slices.EqualFunc(a.Content, b.Content, sameMeaning)
	}
	for i := 0; i < len(a.Content); i += 2 {
		j := i + 1
		if b.Content[i].Value != a.Content[i].Value {
			j = position(b, a.Content[i].Value)
		}
		if j < 0 || !sameMeaning(a.Content[i+1], b.Content[j]) {
			return false
		}
	}
	return true
}
