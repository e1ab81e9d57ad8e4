package document

import (
	"bytes"
	"slices"

	"github.com/rollcast/rollcast/internal/paste"
)

// lineIndex comes from the only pass over all of a file's lines.
type lineIndex struct {
	// marks are the starts of some lines. They are further apart in a large text, to save memory.
	marks []lineMark
	// blocks are most of any manifest, and hold nothing that cleaning, splitting or skimming looks for.
	blocks paste.Blocks
	hasLog bool
	// These spare most texts some searches.
	hasNUL, hasOddSpaces, hasOddBreaks bool
}

type lineMark struct{ number, offset int }

func indexLines(text []byte) *lineIndex {
	const usualMarks, closest, furthest = 8 << 10, 128, 1 << 10
	betweenMarks := min(max(len(text)/usualMarks, closest), furthest)
	index := &lineIndex{marks: make([]lineMark, 0, len(text)/betweenMarks+1)}
	var finder blockFinder
	nextMark := 0
	searched := 0
	offset := 0
	for number := 1; offset < len(text); number++ {
		if offset >= nextMark {
			index.marks = append(index.marks, lineMark{number: number, offset: offset})
			nextMark = offset + betweenMarks
		}
		if offset >= searched {
			searched += index.searchPiece(text[offset:])
		}
		line := firstLine(text[offset:])
		if line[0] == ' ' && endsInWord(line) && !isDeep(line) { // most lines
			finder.open.Lines++
		} else {
			finder.see(line, offset)
			index.hasLog = index.hasLog || bytes.HasPrefix(line, []byte(logStart))
		}
		offset += len(line)
	}
	finder.endAt(offset)
	index.blocks = finder.blocks
	return index
}

// searchPiece takes so many whole lines as stay in the processor's cache for all that looks at them, and gives their length.
func (x *lineIndex) searchPiece(text []byte) int {
	length := min(16<<10, len(text))
	piece := text[:length+len(firstLine(text[length:]))]
	x.hasNUL = x.hasNUL || bytes.IndexByte(piece, 0) >= 0
	if bytes.IndexByte(piece, 0xC2) >= 0 || bytes.IndexByte(piece, 0xE2) >= 0 { // each of the others starts with one of these
		x.hasOddSpaces = x.hasOddSpaces || paste.HasOddSpaces(piece)
		x.hasOddBreaks = x.hasOddBreaks || hasOddBreaks(piece)
	}
	return len(piece)
}

// firstLine has its end, if it has one.
func firstLine(text []byte) []byte {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// line is the text from the start of a line on.
func (x *lineIndex) line(text []byte, number int) []byte {
	after, _ := slices.BinarySearchFunc(x.marks, number+1, func(mark lineMark, number int) int { return mark.number - number })
	if after == 0 {
		return nil
	}
	mark := x.marks[after-1]
	rest := text[mark.offset:]
	for at := mark.number; at < number && rest != nil; at++ {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	return rest
}

// blocks are those of the text that is parsed. Cleaning it moves them.
func (f *File) blocks() paste.Blocks {
	if f.Pasted != nil {
		return nil
	}
	return f.lines().blocks
}

// IsBinary reports whether the document has a NUL byte.
func (d Document) IsBinary() bool { return d.file.lines().hasNUL && bytes.IndexByte(d.text, 0) >= 0 }

func (d Document) hasOddBreaks() bool { return d.file.lines().hasOddBreaks && hasOddBreaks(d.text) }
