package paste

import "bytes"

// passIndented skips the lines below a top-level key of a plain manifest, which are most of any input.
// Only an elision could matter there, so it skips none of them if one might be that.
func (s *scanner) passIndented() {
	doc := &s.doc
	isSettled := s.state == inYAML && doc.hasAPIVersion && doc.base == 0 && doc.least == 0
	if !isSettled || s.number < s.looksUntil || s.hasFences || len(doc.margin)+len(s.gluedEnd) > 0 {
		return
	}
	rest := s.rest
	lines := 0
	var last []byte
	for len(rest) > 0 && (rest[0] == ' ' || rest[0] == '\n') {
		end := bytes.IndexByte(rest, '\n')
		lines++
		if end < 0 || mayEndAsElision(rest[:end]) {
			s.looksUntil = s.number + lines + countIndented(rest[max(end, 0):])
			return
		}
		last = rest[:end]
		rest = rest[end+1:]
	}
	if lines > 0 {
		s.rest = rest
		s.number += lines
		s.afterBlank = len(bytes.TrimSpace(last)) == 0
	}
}

// countIndented counts the indented and empty lines that follow the end of a line.
func countIndented(text []byte) (lines int) {
	for line := range bytes.Lines(text[1:]) {
		if line[0] != ' ' && line[0] != '\n' {
			break
		}
		lines++
	}
	return lines
}

func mayEndAsElision(line []byte) bool {
	if len(line) == 0 {
		return false
	}
	switch line[len(line)-1] {
	case '.', ']', ')', '>', ' ', '\t', "…"[len("…")-1]:
		line = bytes.TrimRight(line, " \t")
		isShort := len(line) <= longestElision || line[len(line)-longestElision-1] == ' '
		return isShort && looksElided(line[indentOf(line):])
	}
	return false
}
