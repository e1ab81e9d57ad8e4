package document

import (
	"bytes"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rollcast/rollcast/internal/paste"
	"github.com/rollcast/rollcast/result"
)

// File is an input as text: UTF-8, with "\n" ending each line.
type File struct {
	Name string
	// Index is its place among the inputs.
	Index int
	// Found, Origin, Target and Namespace are the input's.
	Found     bool
	Origin    Origin
	Target    result.Target
	Namespace string

	// Pasted is nil unless the text had to be cleaned up.
	Pasted *paste.Cleaned

	// text is what is parsed, and shown what excerpts are taken from.
	text, shown []byte
	// lines is of the text that is shown.
	lines func() *lineIndex
	// secrets are the line ranges that hold a Secret, which no excerpt may show.
	secrets []LineRange
}

// LineRange is some lines of a file, both ends included.
type LineRange struct{ First, Last int }

// MarkSecret keeps some lines out of every excerpt.
func (f *File) MarkSecret(lines ...LineRange) { f.secrets = append(f.secrets, lines...) }

// HasSecrets reports whether any line is marked.
func (f *File) HasSecrets() bool { return len(f.secrets) > 0 }

// IsSecret reports whether a line is marked.
func (f *File) IsSecret(line int) bool {
	return slices.ContainsFunc(f.secrets, func(r LineRange) bool { return r.First <= line && line <= r.Last })
}

var byteOrderMark = []byte("\ufeff")

// Decode reads stored bytes as kubectl does: UTF-8, or UTF-16 when a byte order mark says so.
func Decode(data []byte) []byte {
	if utf8.Valid(data) { // decoding would only make a copy
		return data
	}
	// The decoders replace what they cannot read, so there is no error to handle.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

// NewFile decodes stored bytes, and evens out their line ends.
func NewFile(name string, data []byte) *File {
	text := Decode(data)
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if bytes.Contains(bytes.TrimPrefix(text, byteOrderMark), byteOrderMark) { // files joined with cat keep their marks
		text = bytes.ReplaceAll(text, append([]byte("\n"), byteOrderMark...), []byte("\n"))
	}
	text = bytes.TrimPrefix(text, byteOrderMark)
	return &File{Name: name, text: text, shown: text, lines: sync.OnceValue(func() *lineIndex { return indexLines(text) })}
}

// Text is the whole file.
func (f *File) Text() []byte { return f.text }

// Line returns the text of a line, counted from 1, or the start of a very long one. It is empty where the line also holds a Secret.
func (f *File) Line(number int) []byte {
	const longestLine = 16 << 10
	if f.IsSecret(number) {
		return nil
	}
	rest := f.lines().line(f.shown, number)
	line, _, _ := bytes.Cut(rest[:min(len(rest), longestLine)], []byte("\n"))
	return line
}
