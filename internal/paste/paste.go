// Package paste finds the manifests in text that was copied from a terminal, a chat or a forum. It parses nothing.
//
// What must stay true:
//   - Text that kubectl takes as it is comes back as nil.
//   - Every line keeps its number. A column moves only where Shifts says so.
//   - Every line that is dropped, but for a fence or a marker, is in LeftOut.
package paste

import "bytes"

// Cleaned is pasted text as a parser can read it.
type Cleaned struct {
	Text []byte
	// Cuts are the lines at which a document starts without a marker.
	Cuts map[int]bool
	// Shifts give, for some lines, what to add to a column to get the one that was pasted.
	Shifts map[int]int
	// LeftOut are the lines of prose, prompts and other output.
	LeftOut []int
	// Elided are the lines, such as "...", that stand for something that was not copied.
	Elided []int
	// Respaced is set if no-break spaces, tabs or quote marks stood for indentation.
	Respaced bool
}

// Clean takes UTF-8 with "\n" ending each line. It returns nil if there is nothing to do, or nothing of Kubernetes.
// The caller has been through the text, for its blocks and for what HasOddSpaces says of it.
func Clean(text []byte, blocks Blocks, hasOddSpaces bool) *Cleaned {
	s := scanner{out: Cleaned{Cuts: map[int]bool{}, Shifts: map[int]int{}}, replaced: map[int][]byte{}, blocks: blocks}
	if hasOddSpaces && indentsWithOddSpaces(text) {
		text = withPlainSpaces(text)
		s.out.Respaced = true
		s.blocks = nil
	}
	s.scan(text)
	if len(s.replaced) == 0 && len(s.out.Cuts) == 0 && !s.out.Respaced {
		return nil
	}
	s.out.Text = s.rewrite(text)
	if !ShowsKubernetes(s.out.Text) {
		return nil
	}
	return &s.out
}

func (s *scanner) rewrite(text []byte) []byte {
	out := make([]byte, 0, len(text))
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if replacement, isReplaced := s.replaced[number]; isReplaced {
			out = append(append(out, replacement...), '\n')
		} else {
			out = append(out, line...)
		}
	}
	return out
}
