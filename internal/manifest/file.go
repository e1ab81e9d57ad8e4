package manifest

import (
	"bytes"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Input is a file as it was stored.
type Input struct {
	Name string
	Data []byte
	// Found marks a file met in a folder, which may be YAML of some other sort.
	Found bool
	// Err is why the file could not be read, if it could not.
	Err error
}

// InFolder reports whether an entry of a folder is worth reading or entering.
func InFolder(name string, isFolder bool) bool {
	if strings.HasPrefix(name, ".") || name == "node_modules" {
		return false
	}
	extension := strings.ToLower(path.Ext(name))
	return isFolder || extension == ".yaml" || extension == ".yml" || extension == ".json"
}

// File is an input as text: UTF-8, with "\n" ending each line.
type File struct {
	Name string
	// Index is its place among the inputs.
	Index int

	text       []byte
	indexOnce  sync.Once
	lineStarts []int
	// secrets are the line ranges that hold a Secret, which no excerpt may show.
	secrets []lineRange
}

type lineRange struct{ first, last int }

var byteOrderMark = []byte("\ufeff")

// NewFile decodes stored bytes as kubectl does: UTF-8, or UTF-16 when a byte order mark says so.
func NewFile(name string, data []byte) *File {
	text := data
	if !utf8.Valid(data) { // or decoding would only make a copy
		// The decoders replace what they cannot read, so there is no error to handle.
		text, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	text = replaceAll(text, "\r\n", "\n")
	text = replaceAll(text, "\r", "\n")
	// Files joined with cat keep their byte order marks.
	text = replaceAll(text, "\n"+string(byteOrderMark), "\n")
	return &File{Name: name, text: bytes.TrimPrefix(text, byteOrderMark)}
}

// replaceAll copies only when there is something to replace.
func replaceAll(text []byte, from, to string) []byte {
	if !bytes.Contains(text, []byte(from)) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(from), []byte(to))
}

// Line returns the text of a line, counted from 1. It is empty where the line also holds a Secret.
func (f *File) Line(number int) []byte {
	f.indexOnce.Do(func() {
		start := 0
		for line := range bytes.Lines(f.text) {
			f.lineStarts = append(f.lineStarts, start)
			start += len(line)
		}
		f.lineStarts = append(f.lineStarts, start)
	})
	if number < 1 || number >= len(f.lineStarts) {
		return nil
	}
	if f.isSecret(number) {
		return nil
	}
	return bytes.TrimSuffix(f.text[f.lineStarts[number-1]:f.lineStarts[number]], []byte("\n"))
}
