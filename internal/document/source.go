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
	for _, doc := range slices.Backward(NewFile("", data).Documents()) {
		if doc.line > line || doc.line == line && doc.column > column {
			continue
		}
		meant, problem := doc.Parse(nil)
		if problem != nil {
			return Source{}, errors.New(problem.Reason)
		}
		source := Source{Meant: meant.Root, JSON: doc.json}
		source.Written, _ = parseAsWritten(meant.doc) // it has just been parsed
		shiftLines(source.Written, doc.line-1)
		var found bool
		source.Steps, found = stepsTo(source.Written, line, column)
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
