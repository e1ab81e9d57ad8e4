// Package document turns bytes into trees whose values know where they were written. It reads YAML and JSON as
// kubectl does, words the mistakes of pasted text and unrendered templates, and knows no kind of workload.
//
// What must stay true:
//   - A broken document hides none of its neighbours.
//   - Lines and columns are those that an editor shows, however the text was cut up.
//   - Each fast path (skim.go, list.go and plain.go) declines at any doubt, and otherwise gives what the YAML library
//     would, positions included.
//   - No excerpt shows a line that is marked as secret.
package document

import "bytes"

// Document is one YAML document or JSON value, not yet parsed.
type Document struct {
	file *File
	text []byte
	// line and column are where the text starts in its file.
	line, column int
	// offset is the same in bytes.
	offset int
	json   bool
	// list is set when the text is some of a List's items.
	list *List
	// hasItems is set if a line starts with that key.
	hasItems bool
	// masked hides placeholders from the parser.
	masked bool
}

// File is the one that holds the document.
func (d Document) File() *File { return d.file }

// Text is the document as it is written.
func (d Document) Text() []byte { return d.text }

// Line is where it starts in its file.
func (d Document) Line() int { return d.line }

// LastLine is where it ends, without the empty lines that follow.
func (d Document) LastLine() int {
	return d.line + bytes.Count(bytes.TrimRight(d.text, "\n"), []byte("\n"))
}

// IsJSON reports whether it is valid JSON.
func (d Document) IsJSON() bool { return d.json }

// List is what SplitList has cut the document from. It is nil for a whole document.
func (d Document) List() *List { return d.list }

// HelmSource is the template that `helm template` names above a document.
func (d Document) HelmSource() string {
	if d.json {
		return ""
	}
	for line := range bytes.Lines(d.text) {
		if name, ok := bytes.CutPrefix(line, []byte("# Source: ")); ok {
			return string(bytes.TrimSpace(name))
		}
		if !isBlank(line) {
			break
		}
	}
	return ""
}

// FastPaths say when each fast path is tried. Tests move them, to compare the paths.
type FastPaths struct {
	// SkimFrom is the size from which skimming pays. Below it, parsing also finds mistakes in what is skipped.
	SkimFrom int
	// SplitFrom is the size above which a List is cut into parts.
	SplitFrom int
	// Plain is set to parse with a Scratch.
	Plain bool
}

// DefaultFastPaths are those of every run but a test's.
var DefaultFastPaths = FastPaths{SkimFrom: 2 << 10, SplitFrom: 64 << 10, Plain: true}
