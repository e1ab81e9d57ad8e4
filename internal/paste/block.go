package paste

import (
	"bytes"
	"slices"
)

// Block is a run of indented lines, by their offsets in a text. None is blank, and none below the same top-level key MayBeElision.
type Block struct{ Start, End, Lines int }

// Blocks are in the order of the text. Take and PassFrom use them up.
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

// MayBeElision takes an indented line, with its end. Whether it is one depends on the lines above it, back to the top-level key.
func MayBeElision(line []byte) bool {
	line = bytes.TrimSuffix(line, []byte("\n"))
	switch last := line[len(line)-1]; {
	case last <= ' ' || last > '~':
		return looksElided(bytes.TrimSpace(line))
	case last == '.' || last == ']' || last == ')' || last == '>':
		isShort := len(line) <= longestElision || line[len(line)-longestElision-1] == ' '
		return isShort && looksElided(bytes.TrimLeft(line, " "))
	}
	return false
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
