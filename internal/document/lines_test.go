package document

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rollcast/rollcast/internal/paste"
)

var anyLine = rapid.SampledFrom([]string{
	"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:", "spec:", "items:", "- a: b", "---", "...", "```", "$ kubectl get pods", "Some prose.", "",
	"  a: " + strings.Repeat("long ", 20), "  b: " + strings.Repeat("longer ", 200), "  c: |", "    text.",
	"  c: |\n    " + strings.Repeat("long ", 20) + "text", "    ...", "  d: \"open", "  kind: Pod", "   ", "  # note",
	"  ...", "  - ...", "    [...] ", "  …", "  - <snip>", "  é", "\u00a0 e: f", "  g:\u2028", strings.Repeat(" -", 70), logStart + "a", logEnd + "a",
})

// readingOf is all that the index has a part in.
func readingOf(file *File) (reading []string) {
	for _, doc := range file.Documents() {
		skimmed, isSkimmed := doc.Skim(func(Outline, []byte) bool { return true })
		reading = append(reading, fmt.Sprintf("%d %q %t %q", doc.line, doc.text, isSkimmed, skimmed.text))
	}
	return reading
}

func TestPassingBlocksChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			start := rapid.SampledFrom([]string{"", "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n"}).Draw(t, "start")
			text := []byte(start + strings.Join(rapid.SliceOfN(anyLine, 1, 14).Draw(t, "lines"), "\n"))
			index := indexLines(text)
			if diff := cmp.Diff(paste.Clean(text, nil, true), paste.Clean(text, index.blocks, index.hasOddSpaces)); diff != "" {
				t.Fatalf("cleaning %q\n%s", text, diff)
			}
			lineByLine := NewFile("", text)
			*lineByLine.lines() = lineIndex{hasOddBreaks: true}
			if diff := cmp.Diff(readingOf(lineByLine), readingOf(NewFile("", text))); diff != "" {
				t.Fatalf("reading %q\n%s", text, diff)
			}
		}
	})
}

func TestEveryLineIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := []byte(strings.Join(rapid.SliceOfN(anyLine, 0, 60).Draw(t, "lines"), "\n"))
		file := NewFile("", text)
		lines := append([][]byte{nil}, bytes.Split(text, []byte("\n"))...)
		for number, want := range append(lines, nil) {
			if got := file.Line(number); !bytes.Equal(got, want) {
				t.Fatalf("line %d is %q, want %q", number, got, want)
			}
		}
	})
}

func TestTheIndexFindsRareBytesInAnyPiece(t *testing.T) {
	for _, before := range []int{0, 16<<10 - 1, 16 << 10, 40 << 10} {
		lead := strings.Repeat("a\n", before/2) + strings.Repeat("a", before%2)
		if !indexLines([]byte(lead+"\x00")).hasNUL || !indexLines([]byte(lead+"\u202f")).hasOddSpaces || !indexLines([]byte(lead+"\u0085")).hasOddBreaks {
			t.Errorf("one is missed after %d bytes", before)
		}
	}
}

func TestDotsInALongTextAreNoElision(t *testing.T) {
	text := "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  main.py: |\n" + strings.Repeat("    print('enough to be a block')\n", 3) +
		"\n    def later():\n      ...\n"
	if file := NewPastedFile("", []byte(text)); file.Pasted != nil {
		t.Errorf("a valid manifest is cleaned, at lines %v", file.Pasted.Elided)
	}
}
