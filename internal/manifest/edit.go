package manifest

import (
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Edit is one change to an object's source, as data.
type Edit struct {
	Object *Object
	// Path is the field, as in a Place. Mappings on the way to it are made as needed.
	Path string
	// Value is an int, a string, a Literal, a []string, a []any, a Mapping or a CopyOf. Nil removes the field.
	Value any
	// RenameTo, if set, changes the field's key and nothing else.
	RenameTo string
}

// Mapping is keys and values in turn, in the order to write them.
type Mapping []any

// Literal is a scalar that is no string, as it is to be written.
type Literal string

// CopyOf stands for the value at another path of the object.
type CopyOf string

// Set is the edit that gives a field a value.
func (o *Object) Set(at document.Place, value any) Edit {
	return Edit{Object: o, Path: at.Path, Value: value}
}

// Set edits a borrowed template where it is written.
func (w *Workload) Set(at document.Place, value any) Edit {
	if w.TemplateFrom != nil && strings.HasPrefix(at.Path, w.Template.At.Path) {
		return w.TemplateFrom.Set(at, value)
	}
	return w.Object.Set(at, value)
}

// Remove is the edit that takes a field out.
func (o *Object) Remove(at document.Place) Edit { return Edit{Object: o, Path: at.Path} }
