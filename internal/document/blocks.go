package document

import (
	"bytes"
	"strings"

	"github.com/rollcast/rollcast/internal/paste"
)

// endsInWord is true of no blank line, and of no elision.
func endsInWord(line []byte) bool {
	return len(line) > 2 && line[len(line)-1] == '\n' && endsWord[line[len(line)-2]]
}

var endsWord = func() (ends [256]bool) {
	for c := '!'; c <= '~'; c++ {
		ends[c] = !strings.ContainsRune(".])>", c)
	}
	return ends
}()

// blockFinder gathers the blocks of a text.
type blockFinder struct {
	blocks paste.Blocks
	open   paste.Block
	// settled counts those above the present top-level key. If a line below it may be an elision, it gets none.
	settled     int
	mayBeElided bool
}

func (f *blockFinder) see(line []byte, offset int) {
	isBlank := len(bytes.TrimSpace(line[indentOf(line):])) == 0
	isIndented := line[0] == ' ' && !isBlank
	switch {
	case isIndented && paste.MayBeElision(line):
		f.blocks = f.blocks[:f.settled]
		f.mayBeElided = true
	case isIndented && !isDeep(line):
		f.open.Lines++
		return
	}
	f.endAt(offset)
	f.open = paste.Block{Start: offset + len(line)}
	if !isIndented && !isBlank {
		f.settled = len(f.blocks)
		f.mayBeElided = false
	}
}

func (f *blockFinder) endAt(offset int) {
	const shortest = 64
	f.open.End = offset
	if !f.mayBeElided && f.open.Lines > 0 && offset-f.open.Start >= shortest {
		f.blocks = append(f.blocks, f.open)
	}
}
