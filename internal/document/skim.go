package document

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// Most of a real bundle is CRDs and ConfigMaps, of which only the kind and the name matter. Skimming cuts
// such a document down to those lines before it is parsed. At any doubt it declines, and all of it is parsed.

// Outline is what a skim learns of an object without parsing it.
type Outline struct {
	APIVersion, Kind string
	// Keys are those of its top level.
	Keys []string
}

// Skim returns the document with only its apiVersion, kind and metadata, on their own lines, if those are enough.
func (d Document) Skim(isEnough func(outline Outline, text []byte) bool) (Document, bool) {
	if d.json {
		return d, false
	}
	s := skimmer{certain: true, scalarBelow: -1}
	if d.list != nil {
		s.APIVersion = d.list.APIVersion
		s.Kind = d.list.ItemKind
	}
	if !s.outline(d) || !isEnough(s.Outline, d.text) || d.mayPassLimits() {
		return d, false
	}
	d.text = s.kept[:s.needed]
	return d, true
}

// skimmer walks the keys of an object's top level.
type skimmer struct {
	Outline
	// kept is the text with empty lines in place of the blocks that are not needed, and needed its length up to the last that is.
	kept   []byte
	needed int
	// certain holds while no quote or bracket can be open. Inside one, a line can look like a key and be text.
	certain bool
	// scalarBelow is the indentation of the key whose block scalar is being passed, or -1.
	scalarBelow int
}

func isNeeded(key string) bool { return key == "apiVersion" || key == "kind" || key == "metadata" }

// outline reports whether the text is one plain block mapping, or one such item of a list.
func (s *skimmer) outline(d Document) bool {
	isItem := d.list != nil
	column := -1
	key := ""
	blocks := d.file.blocks().From(d.offset)
	isSkipped := false
	for at := 0; at < len(d.text); {
		if isSkipped && !s.certain && column == 0 {
			at = blocks.PassFrom(d.offset+at) - d.offset
			if at >= len(d.text) {
				break
			}
		}
		line := firstLine(d.text[at:])
		at += len(line)
		indent := indentOf(line)
		content := line[indent:]
		isText := !s.certain || s.scalarBelow >= 0 && indent > s.scalarBelow
		switch {
		case isSkipped && isText && indent > column && !isDeep(line): // most lines
			s.keep(line, false)
			continue
		case len(content) == 0 || content[0] == '\n' || content[0] == '#':
			s.keep(line, column < 0 || isNeeded(key))
			continue
		case column < 0 && isItem && bytes.HasPrefix(content, []byte("- ")):
			indent += 2
			content = content[2:]
			column = indent
		case column < 0:
			column = 0
		}
		isEntry := bytes.HasPrefix(content, []byte("- "))
		switch {
		case indent < column || isDeep(line):
			return false
		case indent == column && !isEntry:
			key = s.enter(content)
			if key == "" {
				return false
			}
			isSkipped = !isNeeded(key)
			if s.certain && isSkipped { // the key stays, with no value, as it may be where the object starts
				s.kept = append(s.kept, line[:indent+len(key)+1]...)
			}
		case key == "" || key == "apiVersion" || key == "kind":
			return false
		}
		s.keep(line, isNeeded(key))
		if s.certain && key != "apiVersion" && key != "kind" {
			s.watchQuotes(indent, content)
		}
	}
	// An open quote at the end of an item would mean that the list was cut inside it.
	return slices.Contains(s.Keys, "metadata") && (s.certain || !isItem)
}

func (s *skimmer) keep(line []byte, needed bool) {
	if needed {
		s.kept = append(s.kept, line...)
		s.needed = len(s.kept)
	} else if s.certain { // after that, no needed key can follow
		s.kept = append(s.kept, '\n')
	}
}

// enter reads a top-level key, and returns "" if it is in any way unusual.
func (s *skimmer) enter(line []byte) string {
	const mostKeys = 32
	key, value, _ := strings.Cut(strings.TrimSuffix(string(line), "\n")+" ", ": ")
	if !isWord(key) || slices.Contains(s.Keys, key) || len(s.Keys) == mostKeys || isNeeded(key) && !s.certain {
		return ""
	}
	s.Keys = append(s.Keys, key)
	s.scalarBelow = -1
	value = unquoted(strings.Trim(value, " "))
	switch {
	case key != "apiVersion" && key != "kind":
	case !isWord(value):
		return ""
	case key == "kind":
		s.Kind = value
	default:
		s.APIVersion = value
	}
	return key
}

func isWord(text string) bool {
	return text != "" && text[0] != '-' && !strings.EqualFold(text, "null") && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("./-_", r)
	})
}

// watchQuotes ends the certainty at any quote or bracket outside a block scalar, unless it is plainly closed.
func (s *skimmer) watchQuotes(indent int, content []byte) {
	if s.scalarBelow >= 0 && indent > s.scalarBelow {
		return
	}
	s.scalarBelow = -1
	content = bytes.TrimRight(content, " \n")
	if !slices.ContainsFunc(content, func(c byte) bool { return c == '"' || c == '\'' || c == '[' || c == '{' || c == '|' || c == '>' }) {
		return
	}
	isOpen := bytes.ContainsAny(content, `"'[{`)
	key, value, _ := strings.Cut(string(content), ": ")
	s.certain = !isOpen || isWord(key) && (isWord(unquoted(value)) || value == "{}" || value == "[]")
	if isWord(key) && slices.Contains([]string{"|", "|-", "|+", ">", ">-", ">+"}, value) {
		s.scalarBelow = indent
	}
}

func unquoted(value string) string {
	if len(value) > 2 && value[0] == value[len(value)-1] && (value[0] == '"' || value[0] == '\'') {
		return value[1 : len(value)-1]
	}
	return value
}

func indentOf(line []byte) (spaces int) {
	const eightSpaces = 0x2020202020202020
	for ; spaces+8 <= len(line); spaces += 8 {
		if others := binary.LittleEndian.Uint64(line[spaces:]) ^ eightSpaces; others != 0 {
			return spaces + bits.TrailingZeros64(others)/8
		}
	}
	for spaces < len(line) && line[spaces] == ' ' {
		spaces++
	}
	return spaces
}
