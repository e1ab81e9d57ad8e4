package document

import (
	"bytes"
	"encoding/json"
)

// Documents cuts a file into documents, so that a broken one cannot hide its neighbours, and leaves out a dump's logs.
// YAML forbids a marker at the start of a line inside any value, so no parsing is needed.
func (f *File) Documents() []Document {
	s := splitter{file: f, number: 1, startLine: 1, itemsAt: -1}
	blocks := f.blocks()
	for s.offset < len(f.text) {
		if block := blocks.Take(s.offset); block.Lines > 0 && s.offset >= s.skipTo {
			s.offset = block.End
			s.number += block.Lines
			continue
		}
		line := firstLine(f.text[s.offset:])
		if !s.see(line) {
			return append(s.docs, Document{file: f, text: line, line: s.number, column: 1, offset: s.offset})
		}
		s.offset += len(line)
		s.number++
	}
	s.flush()
	return s.docs
}

// splitter goes through a file's lines.
type splitter struct {
	file *File
	docs []Document
	// offset and number are the present line's, and start and startLine the present document's.
	offset, number   int
	start, startLine int
	// itemsAt is the offset of the last line with that key.
	itemsAt int
	// skipTo is where the log ends that is being passed.
	skipTo int
	keys   topKeys
}

// see reports false at the start of a log that has no end.
func (s *splitter) see(line []byte) bool {
	rest := s.file.text[s.offset:]
	if s.offset < s.skipTo {
		s.startAfter(line)
		return true
	}
	isCut := s.file.Pasted != nil && s.file.Pasted.Cuts[s.number]
	if isCut {
		s.keys = topKeys{}
	}
	if s.keys.startsAnother(rest) || isCut {
		s.flush()
	}
	switch afterIt, isMarker := afterMarker(line); {
	case bytes.HasPrefix(line, []byte(logStart)):
		s.flush()
		s.startAfter(line)
		s.skipTo = s.offset + logLength(rest)
		return s.skipTo > s.offset
	case bytes.HasPrefix(line, []byte(dumpEnd)):
		s.flush()
		s.startAfter(line)
	case isMarker:
		s.flush()
		s.keys = topKeys{}
		if isBlank(afterIt) {
			s.startAfter(line)
		}
	case bytes.HasPrefix(line, []byte("items:")):
		s.itemsAt = s.offset
	}
	return true
}

// flush ends the document above the present line, and starts the next at it.
func (s *splitter) flush() {
	text := s.file.text[s.start:s.offset]
	s.docs = appendSplitJSON(s.docs, Document{file: s.file, text: text, line: s.startLine, column: 1, offset: s.start, hasItems: s.itemsAt >= s.start})
	s.start = s.offset
	s.startLine = s.number
}

func (s *splitter) startAfter(line []byte) {
	s.start = s.offset + len(line)
	s.startLine = s.number + 1
}

// afterMarker returns what follows "---" or "..." on a line that starts or ends a document.
func afterMarker(line []byte) ([]byte, bool) {
	if bytes.HasPrefix(line, []byte("```")) { // a Markdown fence, copied along with the manifest
		return nil, true
	}
	if !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("...")) {
		return nil, false
	}
	rest := line[3:]
	// kubectl also splits at "---#comment", which YAML itself would not.
	return rest, len(rest) == 0 || bytes.IndexByte([]byte(" \t\n#"), rest[0]) >= 0
}

// isBlank reports whether text holds nothing but white space, comments and directives.
func isBlank(text []byte) bool {
	if rest := bytes.TrimLeft(text, " \n"); len(rest) > 0 && (rest[0] == '{' || rest[0] == '[') { // spares looking for the end of a long line
		return false
	}
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimSpace(line)
		if len(trimmed) > 0 && trimmed[0] != '#' && !bytes.HasPrefix(line, []byte("%YAML")) {
			return false
		}
	}
	return true
}

// appendSplitJSON cuts concatenated JSON into its values. What is not JSON is left to the YAML parser.
func appendSplitJSON(docs []Document, doc Document) []Document {
	for !isBlank(doc.text) {
		rest := bytes.TrimLeft(doc.text, " \t\n")
		length := jsonLength(rest)
		if length == 0 {
			return append(docs, doc)
		}
		doc = doc.skip(len(doc.text) - len(rest))
		value := doc
		value.text = rest[:length]
		value.json = true
		docs = append(docs, value)
		doc = doc.skip(length)
	}
	return docs
}

// jsonLength is the length of the JSON object or array that text starts with, or 0.
func jsonLength(text []byte) int {
	if text[0] != '{' && text[0] != '[' {
		return 0
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = stringEnd(text, i) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth > 0 {
				continue
			}
			if json.Valid(text[:i+1]) {
				return i + 1
			}
			return 0
		}
	}
	return 0
}

// skip drops the first n bytes and keeps the position true.
func (d Document) skip(n int) Document {
	skipped := d.text[:n]
	if last := bytes.LastIndexByte(skipped, '\n'); last >= 0 {
		d.line += bytes.Count(skipped, []byte("\n"))
		d.column = 1
		skipped = skipped[last+1:]
	}
	d.column += characters(skipped)
	d.text = d.text[n:]
	d.offset += n
	return d
}
