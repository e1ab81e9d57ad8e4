package manifest

import (
	"errors"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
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
func (o *Object) Set(at Place, value any) Edit { return Edit{Object: o, Path: at.Path, Value: value} }

// Remove is the edit that takes a field out.
func (o *Object) Remove(at Place) Edit { return Edit{Object: o, Path: at.Path} }

// Source is the document that holds an object, for an editor. Lines are those of the file.
type Source struct {
	// Written has the aliases and merge keys as they stand; Meant has them resolved, as kubectl would.
	Written, Meant *yaml.Node
	JSON           bool
	// Steps lead from the root to the object: keys, and indexes in brackets.
	Steps []string
}

// SourceOf parses the document in which an object starts. The file may have changed below that point.
func SourceOf(data []byte, o *Object) (Source, error) {
	line, column := int(o.Start.Line), int(o.Start.Column)
	for _, doc := range slices.Backward(split(NewFile("", data))) {
		if doc.line > line || doc.line == line && doc.column > column {
			continue
		}
		meant, problem := parse(doc)
		if problem != nil {
			return Source{}, errors.New(problem.Reason)
		}
		source := Source{Meant: meant.root, JSON: doc.json}
		source.Written, _ = parseAsWritten(meant.doc) // it has just been parsed
		shiftLines(source.Written, doc.line-1)
		var found bool
		if source.Steps, found = stepsTo(source.Written, line, column); found {
			return source, nil
		}
		break
	}
	return Source{}, errors.New("the object is not where it was")
}

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, child := range node.Content {
		shiftLines(child, by)
	}
}

func stepsTo(node *yaml.Node, line, column int) ([]string, bool) {
	if node.Kind == yaml.MappingNode && node.Line == line && node.Column == column {
		return nil, true
	}
	for i, child := range node.Content {
		step := "[" + strconv.Itoa(i) + "]"
		if node.Kind == yaml.MappingNode {
			step = node.Content[i-i%2].Value
		}
		if rest, found := stepsTo(child, line, column); found {
			return append([]string{step}, rest...), true
		}
	}
	return nil, false
}

// IsString reports whether kubectl reads a scalar as a string.
func IsString(node *yaml.Node) bool { return typeOf(node) == stringType }
