package paste

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/lazy"
)

// oddSpaces are those that web pages and word processors put in place of a space.
const oddSpaces = "\u00a0\u2002\u2003\u2007\u202f"

var oddlySpacedKey = lazy.Regexp(`^([ -]*[` + oddSpaces + `][ ` + oddSpaces + `-]*[\w./-]+:|(- )?([a-z][\w./-]*|Name):[` + oddSpaces + `])`)

// HasOddSpaces reports whether one of them is anywhere in a text.
func HasOddSpaces(text []byte) bool {
	return slices.ContainsFunc([]rune(oddSpaces), func(space rune) bool { return bytes.ContainsRune(text, space) })
}

func indentsWithOddSpaces(text []byte) bool {
	var scalar blockScalar
	for line := range bytes.Lines(text) {
		content := bytes.Trim(line, " \n")
		if len(content) > 0 && !scalar.holds(indentOf(line), content) && bytes.ContainsAny(content, oddSpaces) && oddlySpacedKey().Match(content) {
			return true
		}
	}
	return false
}

func withPlainSpaces(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if strings.ContainsRune(oddSpaces, r) {
			return ' '
		}
		return r
	}, text)
}

// marginOf is the tabs and quote marks before a line, with the spaces between them.
func marginOf(line []byte) []byte {
	lead := line[:len(line)-len(bytes.TrimLeft(line, " \t>"))]
	return bytes.TrimRight(lead, " ")
}
