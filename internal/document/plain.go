package document

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v4"
)

// plainReader reads the YAML that most manifests keep to: ASCII, block collections, literal text, wrapped scalars, and
// brackets that close on their line. It gives the library's nodes in a fraction of its time, and declines all else, mistakes
// included. The nodes are only good until its next document.
type plainReader struct {
	// rest follows the present line, of which at is the next character. Line is nil at the end.
	rest, line []byte
	number, at int
	depth      int
	// slabs hold the nodes, of which so many are used.
	slabs         []*[slabSize]yaml.Node
	used          int
	links, opened []*yaml.Node
	words         recentWords
}

const slabSize = 64

// read returns nil if it declines.
func (r *plainReader) read(text []byte) *yaml.Node {
	if !isPrintable(text) {
		return nil
	}
	r.rest = text
	r.number = 0
	r.depth = 0
	r.used = 0
	r.links = r.links[:0]
	r.opened = r.opened[:0]
	r.nextLine()
	if r.line == nil || bytes.HasPrefix(r.line, []byte("---")) || bytes.HasPrefix(r.line, []byte("...")) {
		return nil
	}
	if root := r.block(); r.line == nil {
		return root
	}
	return nil
}

func isPrintable(text []byte) bool {
	for _, b := range text {
		if isUnusual[b] {
			return false
		}
	}
	return true
}

var isUnusual = func() (unusual [256]bool) {
	for b := range unusual {
		unusual[b] = (b < ' ' || b > '~') && b != '\n'
	}
	return unusual
}()

// nextLine passes over empty lines and comments.
func (r *plainReader) nextLine() {
	for len(r.rest) > 0 {
		r.line = r.rest
		r.rest = nil
		if end := bytes.IndexByte(r.line, '\n'); end >= 0 {
			r.line, r.rest = r.line[:end], r.line[end+1:]
		}
		r.number++
		r.at = indentOf(r.line)
		if !r.atLineEnd() {
			return
		}
	}
	r.line = nil
	r.at = -1
}

func (r *plainReader) atLineEnd() bool {
	return r.at == len(r.line) || r.line[r.at] == '#' && (r.at == 0 || r.line[r.at-1] == ' ')
}

// atMark reports whether the next character is this one, with a space or nothing after it.
func (r *plainReader) atMark(mark byte) bool {
	return r.at >= 0 && r.at < len(r.line) && r.line[r.at] == mark && (r.at+1 == len(r.line) || r.line[r.at+1] == ' ')
}

func (r *plainReader) skip(characters int) { r.at += characters + indentOf(r.line[r.at+characters:]) }

func (r *plainReader) node(kind yaml.Kind, style yaml.Style) *yaml.Node {
	if r.used == len(r.slabs)*slabSize {
		r.slabs = append(r.slabs, new([slabSize]yaml.Node))
	}
	node := &r.slabs[r.used/slabSize][r.used%slabSize]
	r.used++
	*node = yaml.Node{}
	node.Kind = kind
	node.Style = style
	node.Line = r.number
	node.Column = r.at + 1
	return node
}

// close gives a collection the children that were opened from an index on.
func (r *plainReader) close(collection *yaml.Node, from int) *yaml.Node {
	children := r.opened[from:]
	if len(r.links)+len(children) > cap(r.links) {
		r.links = make([]*yaml.Node, 0, max(2*cap(r.links), 64, len(children)))
	}
	r.links = append(r.links, children...)
	r.opened = r.opened[:from]
	r.depth--
	collection.Content = slices.Clip(r.links[len(r.links)-len(children):])
	return collection
}

// block reads a sequence or a mapping whose entries start at the present column.
func (r *plainReader) block() *yaml.Node {
	column := r.at
	from := len(r.opened)
	isList := r.atMark('-')
	collection := r.node(yaml.MappingNode, 0)
	if isList {
		collection.Kind = yaml.SequenceNode
	}
	for r.depth++; r.at == column && r.atMark('-') == isList; {
		if r.depth > maxDepth/2 || !isList && !r.key(false) {
			return nil
		}
		value := r.value(column, isList)
		if value == nil || r.at > column {
			return nil
		}
		r.opened = append(r.opened, value)
	}
	return r.close(collection, from)
}

// key reads up to the colon.
func (r *plainReader) key(inFlow bool) bool {
	const longest = 1000 // the library's limit is 1024
	start := r.at
	key := r.scalar(inFlow)
	r.opened = append(r.opened, key)
	return key != nil && r.atMark(':') && r.at-start < longest
}

// value reads what follows a dash or a colon, and moves to the next line after it.
func (r *plainReader) value(column int, inList bool) *yaml.Node {
	number := r.number
	afterMark := r.at + 1
	r.skip(1)
	if r.atLineEnd() {
		r.nextLine()
		if r.at > column || r.at == column && !inList && r.atMark('-') {
			return r.block()
		}
		empty := r.node(yaml.ScalarNode, 0)
		empty.Line = number
		empty.Column = afterMark + 1
		return empty
	}
	if r.line[r.at] == '|' {
		return r.literal(column)
	}
	start := r.at
	value := r.inline(false)
	switch {
	case value == nil && (r.line[start] == '"' || r.line[start] == '\''):
		value = r.quoted(column)
	case inList && (r.atMark(':') || r.at == start):
		r.at = start
		return r.block()
	}
	if value == nil {
		return nil
	}
	r.skip(0)
	switch {
	case !r.atLineEnd():
		return nil
	case r.at < len(r.line) || value.Style != 0:
		r.nextLine()
	case !r.continuePlain(value, column):
		return nil
	}
	return value
}

// inline reads a scalar, or a flow collection that ends on its line.
func (r *plainReader) inline(inFlow bool) *yaml.Node {
	if r.at == len(r.line) || r.line[r.at] != '[' && r.line[r.at] != '{' {
		return r.scalar(inFlow)
	}
	collection := r.node(yaml.SequenceNode, yaml.FlowStyle)
	from := len(r.opened)
	end := r.line[r.at] + 2 // of either bracket
	if end == '}' {
		collection.Kind = yaml.MappingNode
	}
	r.depth++
	for r.skip(1); r.at < len(r.line) && r.depth <= maxDepth/2; {
		switch first := len(r.opened) == from; {
		case r.line[r.at] == end:
			r.at++
			return r.close(collection, from)
		case !first && r.line[r.at] != ',':
			return nil
		case !first:
			r.skip(1)
		}
		if end == '}' {
			if !r.key(true) {
				return nil
			}
			r.skip(1)
		}
		child := r.inline(true)
		if child == nil {
			return nil
		}
		r.opened = append(r.opened, child)
		r.skip(0)
	}
	return nil
}
