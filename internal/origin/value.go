package origin

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Value is YAML that knows where it was written. A nil Value is one that is left out, and every method takes it.
// Values are shared, so only a copy may be changed.
type Value struct {
	// Data is nil, a bool, a number, a string, a Map or a List.
	Data any
	// Key is the spot of the key that introduces it, if one does.
	Key, At Spot

	// isBlock is set for a string written after "|", whose lines are those of the file.
	isBlock bool
	rope    Rope
}

// Map is a mapping.
type Map = map[string]*Value

// List is a sequence.
type List = []*Value

func valueOf(node *yaml.Node, text *Text, linesBefore int) *Value {
	v := &Value{At: spotOf(node, text, linesBefore)}
	switch node.Kind {
	case yaml.MappingNode:
		entries := make(Map, len(node.Content)/2)
		for pair := range slices.Chunk(node.Content, 2) {
			child := valueOf(pair[1], text, linesBefore)
			child.Key = spotOf(pair[0], text, linesBefore)
			entries[pair[0].Value] = child
		}
		v.Data = entries
	case yaml.SequenceNode:
		items := make(List, len(node.Content))
		for i, item := range node.Content {
			items[i] = valueOf(item, text, linesBefore)
		}
		v.Data = items
	default:
		v.Data = document.ScalarOf(node)
		v.isBlock = node.Style&yaml.LiteralStyle != 0
	}
	return v
}

func spotOf(node *yaml.Node, text *Text, linesBefore int) Spot {
	width := utf8.RuneCountInString(node.Value)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		width += 2
	}
	return Spot{Text: text, Line: linesBefore + node.Line, Column: node.Column, Width: max(width, 1)}
}

// New makes a Value of plain Go data, all of it from one spot.
func New(data any, at Spot) *Value {
	switch plain := data.(type) {
	case map[string]any:
		entries := make(Map, len(plain))
		for key, child := range plain {
			entries[key] = New(child, at)
			entries[key].Key = at
		}
		data = entries
	case []any:
		data = newList(plain, at)
	case []string:
		data = newList(plain, at)
	case []int:
		data = newList(plain, at)
	}
	return &Value{Data: data, At: at}
}

func newList[T any](plain []T, at Spot) List {
	items := make(List, len(plain))
	for i, item := range plain {
		items[i] = New(item, at)
	}
	return items
}

// Plain is the data without its spots.
func (v *Value) Plain() any {
	if v == nil {
		return nil
	}
	switch data := v.Data.(type) {
	case Map:
		plain := make(map[string]any, len(data))
		for key, child := range data {
			plain[key] = child.Plain()
		}
		return plain
	case List:
		plain := make([]any, len(data))
		for i, item := range data {
			plain[i] = item.Plain()
		}
		return plain
	default:
		return data
	}
}

// IsNull reports whether it is left out or null.
func (v *Value) IsNull() bool { return v == nil || v.Data == nil }

// Map is nil unless it is a mapping.
func (v *Value) Map() Map {
	if v == nil {
		return nil
	}
	entries, _ := v.Data.(Map)
	return entries
}

// List is nil unless it is a sequence.
func (v *Value) List() List {
	if v == nil {
		return nil
	}
	items, _ := v.Data.(List)
	return items
}

// IsScalar reports whether it is there, and is neither a mapping nor a sequence.
func (v *Value) IsScalar() bool { return v != nil && v.Map() == nil && v.List() == nil }

// Keys lists a mapping's in order.
func (v *Value) Keys() []string { return slices.Sorted(maps.Keys(v.Map())) }

// Get follows keys, and indexes that are written as [0].
func (v *Value) Get(steps ...string) *Value {
	for _, step := range steps {
		if i, isIndex := IndexOf(step); isIndex && i < len(v.List()) {
			v = v.List()[i]
		} else {
			v = v.Map()[step]
		}
	}
	return v
}

// IndexOf reads a step into a sequence.
func IndexOf(step string) (int, bool) {
	if len(step) < 3 || step[0] != '[' {
		return 0, false
	}
	i, err := strconv.Atoi(step[1 : len(step)-1])
	return i, err == nil && i >= 0
}

// String is a scalar's text, and is empty for anything else.
func (v *Value) String() string {
	if v.IsNull() || !v.IsScalar() {
		return ""
	}
	if number, isNumber := v.Data.(float64); isNumber && number == math.Trunc(number) {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(v.Data)
}

// Strings are the texts of a sequence's items.
func (v *Value) Strings() (texts []string) {
	for _, item := range v.List() {
		texts = append(texts, item.String())
	}
	return texts
}

// StringMap has the texts of a mapping's values.
func (v *Value) StringMap() map[string]string {
	texts := map[string]string{}
	for key, child := range v.Map() {
		texts[key] = child.String()
	}
	return texts
}

// IsTrue reports whether it is the boolean true.
func (v *Value) IsTrue() bool { return v != nil && v.Data == true }

// Holding is a copy with other data, at the same spots.
func (v *Value) Holding(data any) *Value {
	if v == nil {
		return &Value{Data: data}
	}
	return &Value{Data: data, Key: v.Key, At: v.At}
}

// With is a copy with the value at a path replaced, or removed if that is nil. What is missing on the way is made.
func (v *Value) With(steps []string, value *Value) *Value {
	if len(steps) == 0 {
		return value
	}
	child := v.Get(steps[0]).With(steps[1:], value)
	if i, isIndex := IndexOf(steps[0]); isIndex && v.Map() == nil {
		items := slices.Clone(v.List())
		if i >= len(items) {
			return v.Holding(append(items, child))
		}
		items[i] = child
		return v.Holding(slices.DeleteFunc(items, func(item *Value) bool { return item == nil }))
	}
	entries := Map{}
	maps.Copy(entries, v.Map())
	entries[steps[0]] = child
	if child == nil {
		delete(entries, steps[0])
	}
	return v.Holding(entries)
}

// Transformed is a deep copy in which each scalar has gone through a function.
func (v *Value) Transformed(change func(scalar *Value) *Value) *Value {
	switch {
	case v == nil:
		return nil
	case v.Map() != nil:
		entries := make(Map, len(v.Map()))
		for key, child := range v.Map() {
			entries[key] = child.Transformed(change)
		}
		return v.Holding(entries)
	case v.List() != nil:
		items := make(List, len(v.List()))
		for i, item := range v.List() {
			items[i] = item.Transformed(change)
		}
		return v.Holding(items)
	default:
		return change(v)
	}
}

// Merge lays one value over another as a JSON merge patch does: mappings key by key, and a null removes its key.
func Merge(base, over *Value) *Value {
	if over.IsNull() {
		return base
	}
	if over.Map() == nil {
		return over
	}
	entries := Map{}
	maps.Copy(entries, base.Map())
	for key, child := range over.Map() {
		if child.IsNull() {
			delete(entries, key)
		} else {
			entries[key] = Merge(entries[key], child)
		}
	}
	return over.Holding(entries)
}
