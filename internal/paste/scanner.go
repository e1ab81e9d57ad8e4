package paste

import (
	"bytes"
	"slices"
)

type state int

const (
	between state = iota
	inYAML
	inDescribe
	inHelmValues
	inHelmNotes
)

// scanner goes through the lines once. Inside a document it only looks at those that are not indented.
type scanner struct {
	out      Cleaned
	replaced map[int][]byte

	state state
	doc   document
	// number is that of the present line, and rest what follows it.
	number     int
	rest       []byte
	afterBlank bool
	// needsCut is set once a document has ended at something that a parser does not end one at.
	needsCut  bool
	hasFences bool
	// gluedEnd can end a line of the document: a chat's fence, or the prompt after a file with no last newline.
	gluedEnd []byte
	// blocks are those that are yet to come.
	blocks Blocks
}

func (s *scanner) scan(text []byte) {
	for s.rest = text; len(s.rest) > 0; s.passBlock(len(text) - len(s.rest)) {
		var line []byte
		line, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
		s.number++
		line = s.withoutMargin(line)
		isBlank := len(bytes.TrimSpace(line)) == 0
		if !isBlank {
			s.see(line)
		}
		s.afterBlank = isBlank
	}
	s.endDocument()
}

func (s *scanner) withoutMargin(line []byte) []byte {
	margin := s.doc.margin
	if s.state == between {
		margin = marginOf(line)
	}
	if len(margin) == 0 || !bytes.HasPrefix(line, margin) {
		return line
	}
	if s.state == between {
		s.doc.margin = margin
	}
	rest := line[len(margin):]
	if s.state == between && margin[0] != '>' && (len(bytes.TrimSpace(rest)) == 0 || bytes.TrimSpace(rest)[0] == '#') {
		s.doc.margin = nil // YAML allows a tab there
		return line
	}
	s.out.Respaced = true
	return s.replace(slices.Concat(bytes.Repeat([]byte(" "), len(margin)), rest))
}

func (s *scanner) replace(line []byte) []byte {
	s.replaced[s.number] = line
	return line
}

func (s *scanner) see(line []byte) {
	endsHere := false
	if at := bytes.Index(line, s.gluedEnd); len(s.gluedEnd) > 0 && at > indentOf(line) && s.state == inYAML {
		line = s.replace(line[:at])
		endsHere = true
	}
	indent := indentOf(line)
	content := bytes.TrimRightFunc(line[indent:], func(r rune) bool { return r == ' ' || r == '\t' })
	switch s.state {
	case inYAML:
		s.seeInYAML(line, indent, content)
	case inDescribe:
		s.seeInDescribe(line, indent, content)
	case inHelmValues, inHelmNotes:
		s.seeInHelm(line, indent, content)
	case between:
		s.seeBetween(line, indent, content)
	}
	if endsHere {
		s.interrupt()
	}
}

func (s *scanner) seeBetween(line []byte, indent int, content []byte) {
	switch {
	case len(content) == 0 || content[0] == '#':
	case isMarker(content):
		if indent > 0 {
			s.replace(content)
		}
		s.needsCut = false
	case isYAML(content):
		s.startDocument(inYAML, line)
	case fence().Match(content):
		s.seeFence(line, indent, content)
	case describeName().Match(content):
		s.startDocument(inDescribe, line)
	case elision().Match(content):
		if string(line) != "..." {
			s.replace(nil)
		}
	default:
		s.leaveOut(content)
	}
}

// seeFence also takes the code that a chat has on the fence's own line.
func (s *scanner) seeFence(line []byte, indent int, content []byte) {
	marks := fence().Find(content)
	after := content[len(marks):]
	s.replace(nil)
	s.needsCut = true
	s.hasFences = true
	if fenceLabel().Match(after) || !isYAML(bytes.TrimSpace(after)) {
		return
	}
	s.gluedEnd = marks
	s.out.Shifts[s.number] = len(marks)
	s.see(s.replace(slices.Concat(line[:indent], after)))
}

func (s *scanner) leaveOut(content []byte) {
	s.replace(nil)
	s.out.LeftOut = append(s.out.LeftOut, s.number)
	s.needsCut = true
	s.doc.margin = nil
	switch {
	case string(content) == "NOTES:":
		s.state = inHelmNotes
	case helmValues().Match(content):
		s.state = inHelmValues
	case s.state == between && prompt().Match(content) && userAtHost().Match(content):
		s.gluedEnd = userAtHost().Find(content)
	}
}

func (s *scanner) seeInYAML(line []byte, indent int, content []byte) {
	doc := &s.doc
	switch {
	case doc.scalar.holds(indent, content):
	case len(content) == 0:
	case content[0] == '#':
		if indent <= doc.base && doc.hasAPIVersion && startsObject(s.rest) && rootPrompt().Match(content) {
			s.interrupt()
		}
	case s.isElision(line, content):
		s.replace(nil)
		s.out.Elided = append(s.out.Elided, s.number)
	case !s.isFence(content) && (indent > doc.base || !s.endsYAML(indent, content)):
		doc.add(indent, content)
	default:
		s.interrupt()
		s.seeBetween(line, indent, content)
	}
}

// isFence is for one at any depth. A long text in a manifest can have such a line too, so there must be another sign of Markdown.
func (s *scanner) isFence(content []byte) bool {
	return (content[0] == '`' || content[0] == '~') && (s.hasFences || !s.doc.hasAPIVersion) && fence().Match(content)
}

// isElision tells "..." from YAML's own mark for the end of a document by what follows it.
func (s *scanner) isElision(line, content []byte) bool {
	if !looksElided(content) {
		return false
	}
	next := bytes.TrimLeft(s.rest, "\n")
	return string(line) != "..." || bytes.HasPrefix(next, []byte(" ")) || bytes.HasPrefix(next, []byte("spec:"))
}

func startsObject(text []byte) bool {
	text = bytes.TrimLeft(text, " \n")
	return bytes.HasPrefix(text, []byte("apiVersion:")) || bytes.HasPrefix(text, []byte("kind:")) || bytes.HasPrefix(text, []byte("Name: "))
}

// endsYAML is asked of a line that is no deeper than the document's first.
func (s *scanner) endsYAML(indent int, content []byte) bool {
	switch {
	case bytes.HasPrefix(content, []byte("apiVersion:")):
		return s.afterBlank && !s.doc.hasObjectKey
	case isMarker(content):
		return true
	case isPlainKey(content) || bytes.HasPrefix(content, []byte("- ")) || key().Match(content):
		return false
	case string(content) == "..." || fence().Match(content):
		return true
	case prompt().Match(content) || string(content) == "NOTES:" || helmSection().Match(content) || describeName().Match(content):
		return true
	}
	// Prose stands apart, and has nothing below it but a document of its own.
	next, _, _ := bytes.Cut(s.rest, []byte("\n"))
	hasChildren := indentOf(next) > indent && key().Match(bytes.TrimSpace(next)) && !startsObject(next)
	return s.afterBlank && !hasChildren && !isYAML(content)
}

// isPlainKey spares most lines the patterns.
func isPlainKey(content []byte) bool {
	name, value, found := bytes.Cut(content, []byte(":"))
	isOdd := func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }
	return found && len(name) > 0 && name[0] >= 'a' && !bytes.ContainsFunc(name, isOdd) && (len(value) == 0 || value[0] == ' ')
}

func (s *scanner) seeInDescribe(line []byte, indent int, content []byte) {
	if s.doc.isAlone() { // its first line may have lost its indentation
		s.doc.base = indent
	}
	s.doc.lines++
	if indent > s.doc.base || len(content) == 0 {
		return
	}
	if describeName().Match(content) || key().Match(content) || isMarker(content) || fence().Match(content) || prompt().Match(content) {
		s.interrupt()
		s.seeBetween(line, indent, content)
	}
}

// seeInHelm passes what Helm prints around the manifests, which can hold YAML of its own.
func (s *scanner) seeInHelm(line []byte, indent int, content []byte) {
	endsNotes := s.state == inHelmNotes && (string(line) == "---" || indent == 0 && startsObject(line))
	if endsNotes || helmSection().Match(content) || fence().Match(content) || indent == 0 && prompt().Match(content) {
		s.state = between
		s.seeBetween(line, indent, content)
		return
	}
	s.leaveOut(content)
}

func (s *scanner) startDocument(kind state, line []byte) {
	if s.needsCut {
		s.out.Cuts[s.number] = true
		s.needsCut = false
	}
	s.state = kind
	s.doc = newDocument(s.number, line, s.doc.margin)
}

func (s *scanner) interrupt() {
	s.endDocument()
	s.needsCut = true
}

func (s *scanner) endDocument() {
	if shift := s.doc.misindent(); s.state == inYAML && shift != 0 {
		first := s.doc.first
		s.replaced[s.doc.number] = slices.Concat(bytes.Repeat([]byte(" "), indentOf(first)-shift), bytes.TrimLeft(first, " "))
		s.out.Shifts[s.doc.number] += shift
	}
	s.state = between
	s.doc = document{}
}
