package document

import (
	"bytes"
	"encoding/json"
)

// Documents cuts a file into documents, so that a broken one cannot hide its neighbours, and leaves out a dump's logs.
// YAML forbids a marker at the start of a line inside any value, so no parsing is needed.
func (f *File) Documents() []Document {
	var docs []Document
	start := 0
	startLine := 1
	offset := 0
	number := 0
	itemsAt := -1
	flush := func() {
		doc := Document{file: f, text: f.text[start:offset], line: startLine, column: 1, offset: start, hasItems: itemsAt >= start}
		docs = appendSplitJSON(docs, doc)
	}
	// skipTo is where the log ends that is being passed.
	skipTo := 0
	var seen topKeys
	blocks := f.blocks()
	for offset < len(f.text) {
		if block := blocks.Take(offset); block.Lines > 0 && offset >= skipTo {
			number += block.Lines
			offset = block.End
			continue
		}
		line := firstLine(f.text[offset:])
		number++
		if line[0] == ' ' && f.Pasted == nil && offset >= skipTo {
			offset += len(line)
			continue
		}
		isCut := f.Pasted != nil && f.Pasted.Cuts[number]
		if isCut {
			seen = topKeys{}
		}
		if offset >= skipTo && (seen.startsAnother(f.text[offset:]) || isCut) {
			flush()
			start = offset
			startLine = number
		}
		if offset >= skipTo && bytes.HasPrefix(line, []byte(logStart)) {
			flush()
			length := logLength(f.text[offset:])
			if length == 0 {
				return append(docs, Document{file: f, text: line, line: number, column: 1, offset: offset})
			}
			skipTo = offset + length
		} else if offset >= skipTo && bytes.HasPrefix(line, []byte(dumpEnd)) {
			flush()
			skipTo = offset + len(line)
		}
		if offset < skipTo {
			start = offset + len(line)
			startLine = number + 1
		} else if rest, ok := afterMarker(line); ok {
			flush()
			start = offset
			startLine = number
			seen = topKeys{}
			if isBlank(rest) {
				start = offset + len(line)
				startLine = number + 1
			}
		}
		if bytes.HasPrefix(line, []byte("items:")) {
			itemsAt = offset
		}
		offset += len(line)
	}
	flush()
	return docs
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
