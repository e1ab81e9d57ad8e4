package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Frozen is a copy, as it is written, of a value that cannot be updated. Only a comparison of two versions reads it.
type Frozen struct {
	document.Place
	// Key is empty for an item of a list.
	Key  string
	Type document.Type
	// Text is a scalar's, with one spelling for each number and boolean.
	Text     string
	Children []Frozen
}

// Get finds a key of a mapping. One that is left out is not Written.
func (f Frozen) Get(key string) Frozen {
	for _, child := range f.Children {
		if child.Key == key {
			return child
		}
	}
	return Frozen{Place: f.Child(key), Key: key}
}

// IsWrittenAs reports whether two values have the same keys and texts, in the same order.
func (f Frozen) IsWrittenAs(other Frozen) bool {
	return f.Key == other.Key && f.Type == other.Type && f.Text == other.Text && slices.EqualFunc(f.Children, other.Children, Frozen.IsWrittenAs)
}

// freeze copies some keys of a spec. It leaves out what a controller owns, as nobody applies that and a dump has many.
func (d decoder) freeze(spec document.Cursor, keys ...string) *Frozen {
	if d.object.Owner != nil {
		return nil
	}
	frozen := &Frozen{Place: spec.Place(), Key: "spec", Type: document.MappingType}
	for _, key := range keys {
		if value := spec.Get(key); value.Written() {
			frozen.Children = append(frozen.Children, frozenCopy(key, value))
		}
	}
	return frozen
}

func frozenCopy(key string, c document.Cursor) Frozen {
	f := Frozen{Place: c.Place(), Key: key, Type: c.Type()}
	f.Unknown = c.IsPlaceholder()
	switch f.Type {
	case document.NullType:
	case document.MappingType:
		for name, value := range c.Entries() {
			f.Unknown = f.Unknown || document.HasPlaceholder(name)
			f.Children = append(f.Children, frozenCopy(strings.Clone(name), value))
		}
	case document.ListType:
		for item := range c.Items() {
			f.Children = append(f.Children, frozenCopy("", item))
		}
	case document.StringType:
		f.Text = strings.Clone(c.Text())
	default:
		f.Text = fmt.Sprint(document.ScalarOf(c.Node))
	}
	return f
}
