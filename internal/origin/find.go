package origin

import (
	"strconv"
	"strings"
)

// Found is what stands at a spot of a tree.
type Found struct {
	// Steps lead from the root to Value.
	Steps []string
	Value *Value
	// IsKey is set when the spot is that of its key.
	IsKey bool
}

// Find looks for the key or scalar at a spot, or the block of text that the spot is in. Its Value is nil if there is none.
func (v *Value) Find(at Spot) Found {
	starts := func(s Spot) bool { return s.Line == at.Line && s.Column == at.Column }
	below := func(step string, child *Value) (Found, bool) {
		found := child.Find(at)
		found.Steps = append([]string{step}, found.Steps...)
		return found, found.Value != nil
	}
	for _, key := range v.Keys() {
		child := v.Get(key)
		if starts(child.Key) {
			return Found{Steps: []string{key}, Value: child, IsKey: true}
		}
		if found, ok := below(key, child); ok {
			return found
		}
	}
	for i, item := range v.List() {
		if found, ok := below("["+strconv.Itoa(i)+"]", item); ok {
			return found
		}
	}
	if v != nil && (starts(v.At) || v.isBlock && at.Line > v.At.Line && at.Line <= v.At.Line+lineCount(v.String())) {
		return Found{Value: v}
	}
	return Found{}
}

func lineCount(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }

// Find parses the document that a spot is in, and looks for it there.
func (s Spot) Find() (root *Value, found Found) {
	if !s.Known() {
		return nil, Found{}
	}
	if doc := s.Text.DocumentAt(s.Line); doc != nil {
		root = doc.Root()
	}
	return root, root.Find(s)
}

// In gives the spot that corresponds to a found one, in another value that should be the same.
func (f Found) In(other *Value, at Spot) Spot {
	switch {
	case other == nil:
		return Spot{}
	case f.IsKey:
		return other.Key
	case f.Value.String() != other.String():
		return Spot{}
	case f.Value.isBlock && at.Line > f.Value.At.Line:
		at.Column -= f.Value.blockIndent()
		at.Line -= f.Value.At.Line
		return other.Rope().Locate(at)
	default:
		return other.At
	}
}

// StepsOf splits a field's path into keys, and indexes in brackets.
func StepsOf(path string) []string {
	return strings.Split(strings.ReplaceAll(path, "[", ".["), ".")
}

// PathOf joins them again.
func PathOf(steps []string) string { return strings.ReplaceAll(strings.Join(steps, "."), ".[", "[") }
