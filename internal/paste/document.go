package paste

import (
	"bytes"
	"math"

	"github.com/rollcast/rollcast/internal/lazy"
)

// document is what the scanner knows of the one that it is in. A selection often starts at the first word
// of a line, or takes in more before it, so the first line's indentation is not to be trusted.
type document struct {
	// first is its first line, which has that number.
	first  []byte
	number int
	lines  int
	// margin is what stands before each line, such as "> ".
	margin []byte
	// base is the indentation of its top level.
	base int
	// second is the column of the key on its second line, and least the least such column after the first line.
	second, least int

	hasAPIVersion, hasObjectKey bool
	scalar                      blockScalar
}

var simpleEntry = lazy.Regexp(`^ *(- )?\w+: +([\w./-]+|"[\w./-]*") *$`)

func newDocument(number int, line, margin []byte) document {
	d := document{first: line, number: number, margin: margin, base: indentOf(line), least: math.MaxInt}
	content := bytes.TrimSpace(line)
	d.scalar.holds(d.base, content)
	d.noteKey(content)
	d.lines = 1
	return d
}

func (d *document) isAlone() bool { return d.lines == 1 }

func (d *document) noteKey(content []byte) {
	d.hasAPIVersion = d.hasAPIVersion || bytes.HasPrefix(content, []byte("apiVersion:"))
	d.hasObjectKey = d.hasObjectKey || d.hasAPIVersion || !isPlainKey(content) || objectKey().Match(content)
}

func keyColumn(indent int, content []byte) int {
	if bytes.HasPrefix(content, []byte("- ")) {
		return indent + 1 + indentOf(content[1:])
	}
	return indent
}

func (d *document) add(indent int, content []byte) {
	column := keyColumn(indent, content)
	if d.isAlone() {
		d.second = column
		if indent > d.base && simpleEntry().Match(d.first) && key().Match(content) { // nothing can be below a value
			d.base = indent
		}
	}
	d.lines++
	d.least = min(d.least, column)
	if indent <= d.base {
		d.base = indent
		d.noteKey(content)
	}
}

// misindent is how much further right the first line stands than the others show that it belongs.
func (d *document) misindent() int {
	if d.lines < 2 {
		return 0
	}
	content := bytes.TrimSpace(d.first)
	own := keyColumn(indentOf(d.first), content)
	if own == d.least || !key().Match(content) {
		return 0
	}
	hasSibling := d.least < d.second && bytes.HasSuffix(content, []byte(":"))
	if own > d.least || hasSibling || simpleEntry().Match(d.first) {
		return min(own-d.least, indentOf(d.first))
	}
	return 0
}
