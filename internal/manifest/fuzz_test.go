package manifest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// FuzzLoad requires that something is said of every input, and that every position is in the file.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{web, webJSON, "apiVersion: v1\nkind: List\nitems:\n" + asItem(web), "a: &a {b: 1}\n<<: *a\n" + web, "\xff\xfea\x00"} {
		f.Add(seed)
	}
	pasted, _ := filepath.Glob("../../test/testdata/faults/input-[dflp]*/in/*.*")
	for _, path := range pasted {
		text, _ := os.ReadFile(path)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		set := load(text)
		if len(set.Modelled())+len(set.Others)+len(set.Events)+len(set.Unread) == 0 && !strings.Contains(text, "items") {
			t.Error("an all-clear, though nothing was read")
		}
		lines := 1 + strings.Count(string(document.NewFile("", []byte(text)).Text()), "\n")
		for _, o := range set.Modelled() {
			if o.At.Line < 1 || int(o.At.Line) > lines {
				t.Errorf("%s is at line %d of %d", o.ID(), o.At.Line, lines)
			}
		}
		for _, unread := range set.Unread {
			if unread.Line < 1 || unread.Line > lines+1 || unread.Reason == "" || unread.Remedy == "" {
				t.Errorf("%+v, in %d lines", unread, lines)
			}
		}
		manifest.Shareable([]byte(text), admission.HasField)
	})
}
