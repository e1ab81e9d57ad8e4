package document

import (
	"errors"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// Source is the document that holds an object, for an editor. Lines are those of the file.
type Source struct {
	// Written has the aliases and merge keys as they stand; Meant has them resolved, as kubectl would.
	Written, Meant *yaml.Node
	JSON           bool
	// Steps lead from the root to the object: keys, and indexes in brackets.
	Steps []string
}

// SourceOf parses the document in which an object starts. The file may have changed below that point.
func SourceOf(data []byte, start Place) (Source, error) {
	line := int(start.Line)
	column := int(start.Column)
	newFile := NewFile
	if start.File != nil && start.File.Pasted != nil {
		newFile = NewPastedFile
	}
	for _, doc := range slices.Backward(newFile("", data).Documents()) {
		if doc.line > line || doc.line == line && doc.column > column {
			continue
		}
		meant, problem := doc.Parse(nil)
		if problem != nil {
			return Source{}, errors.New(problem.Reason)
		}
		source := Source{Meant: meant.Root, JSON: doc.json}
		source.Written, _ = parseAsWritten(meant.doc) // it has just been parsed
		doc.shiftColumns(source.Written)
		shiftLines(source.Written, doc.line-1)
		var found bool
		source.Steps, found = stepsTo(source.Written, line, column, true)
		if found {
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

// stepsTo finds a mapping, or with isList the list of containers that a fragment can be.
func stepsTo(node *yaml.Node, line, column int, isList bool) ([]string, bool) {
	if (node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode && isList) && node.Line == line && node.Column == column {
		return nil, true
	}
	for i, child := range node.Content {
		step := "[" + strconv.Itoa(i) + "]"
		if node.Kind == yaml.MappingNode {
			step = node.Content[i-i%2].Value
		}
		if rest, found := stepsTo(child, line, column, false); found {
			return append([]string{step}, rest...), true
		}
	}
	return nil, false
}
