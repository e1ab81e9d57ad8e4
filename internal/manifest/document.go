package manifest

import (
	"go.yaml.in/yaml/v4"
)

// Document is one YAML document or JSON value of a file, for readers of what is no workload: charts, kustomizations and the like.
type Document struct{ doc document }

// Documents cuts a file up without parsing it.
func (f *File) Documents() []Document {
	var all []Document
	for _, doc := range split(f) {
		all = append(all, Document{doc})
	}
	return all
}

// Text is the document as it is written.
func (d Document) Text() []byte { return d.doc.text }

// Line is where it starts in its file, and LastLine where it ends.
func (d Document) Line() int { return d.doc.line }

// LastLine leaves out the empty lines that follow.
func (d Document) LastLine() int { return d.doc.lastLine() }

// HelmSource is the template that `helm template` names above the document.
func (d Document) HelmSource() string { return d.doc.helmSource() }

// Parse gives the tree with its aliases and merge keys resolved. Its lines count from the start of the document.
func (d Document) Parse() (*yaml.Node, *Unread) {
	d.doc.bench = new(workbench)
	t, problem := parse(d.doc)
	if problem != nil {
		return nil, problem
	}
	return t.root, nil
}

// ScalarOf reads a scalar as kubectl and Helm do: nil, a bool, a float64 or a string.
func ScalarOf(node *yaml.Node) any {
	switch typeOf(node) {
	case nullType:
		return nil
	case boolType:
		value, _ := parseBool(node.Value)
		return value
	case numberType:
		value, _ := parseNumber(node.Value)
		return value
	default:
		return node.Value
	}
}
