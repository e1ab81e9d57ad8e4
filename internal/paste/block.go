package paste

import (
	"bytes"
	"slices"
)

// Block is a run of lines for which CanPass holds, by their offsets in a text.
type Block struct{ Start, End, Lines int }

// Blocks are in the order of the text.
type Blocks []Block

// From leaves out those that end by an offset.
func (b Blocks) From(offset int) Blocks {
	passed, _ := slices.BinarySearchFunc(b, offset+1, func(block Block, offset int) int { return block.End - offset })
	return b[passed:]
}

// Take returns the block that starts at an offset, or an empty one. The offsets must rise from call to call.
func (b *Blocks) Take(offset int) Block {
	for len(*b) > 0 && (*b)[0].Start <= offset {
		block := (*b)[0]
		*b = (*b)[1:]
		if block.Start == offset {
			return block
		}
	}
	return Block{Start: offset, End: offset}
}

// PassFrom returns the end of the block that holds an offset, or else that offset. The offsets must rise from call to call.
func (b *Blocks) PassFrom(offset int) int {
	for len(*b) > 0 && (*b)[0].Start <= offset {
		offset = max(offset, (*b)[0].End)
		*b = (*b)[1:]
	}
	return offset
}

// CanPass reports whether a line, given with its end, is indented and cannot matter below a top-level key of a plain manifest.
// Only an elision could.
func CanPass(line []byte) bool {
	if len(line) < len(" x\n") || line[0] != ' ' || line[len(line)-1] != '\n' {
		return false
	}
	line = line[:len(line)-1]
	switch last := line[len(line)-1]; {
	case last <= ' ' || last > '~':
		line = bytes.TrimSpace(line)
		return len(line) > 0 && !looksElided(line)
	case last == '.' || last == ']' || last == ')' || last == '>':
		isShort := len(line) <= longestElision || line[len(line)-longestElision-1] == ' '
		return !isShort || !looksElided(bytes.TrimLeft(line, " "))
	}
	return true
}

// passBlock skips the block that follows the present line, once the document is known to be a plain manifest.
func (s *scanner) passBlock(offset int) {
	doc := &s.doc
	isSettled := s.state == inYAML && doc.hasAPIVersion && doc.base == 0 && doc.least == 0
	if !isSettled || s.hasFences || len(doc.margin)+len(s.gluedEnd) > 0 {
		return
	}
	if block := s.blocks.Take(offset); block.Lines > 0 {
		s.rest = s.rest[block.End-offset:]
		s.number += block.Lines
		s.afterBlank = false
	}
}
