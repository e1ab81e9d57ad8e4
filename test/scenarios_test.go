package test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the outputs in testdata/scenarios")

// prompt starts the name of a section that holds a command's whole output. The other sections are its input.
const prompt = "$ rollcast "

func TestScenarios(t *testing.T) {
	testdata, _ := filepath.Abs("testdata")
	paths, _ := filepath.Glob(filepath.Join(testdata, "scenarios", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("found no scenario")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := txtar.Parse([]byte(readFile(t, path)))
			t.Chdir(t.TempDir())
			writeFile(t, ".git/HEAD", "") // ends the search for settings
			if err := os.Symlink(filepath.Join(testdata, "recordings"), "recordings"); err != nil {
				t.Skip(err)
			}
			for i, section := range archive.Files {
				line, isCommand := strings.CutPrefix(section.Name, prompt)
				if !isCommand {
					writeFile(t, section.Name, string(section.Data))
					continue
				}
				got := transcriptOf(t, strings.Fields(line))
				if got != string(section.Data) && !*update {
					t.Errorf("%s has changed; if that is meant, run `make scenarios`\n%s", section.Name, udiff.Unified("want", "got", string(section.Data), got))
				}
				archive.Files[i].Data = []byte(got)
			}
			if *update {
				writeFile(t, path, string(txtar.Format(archive)))
			}
		})
	}
}

func transcriptOf(t *testing.T, args []string) string {
	status, stdout, stderr := run(t, "", args...)
	if stderr != "" {
		stderr = "[standard error]\n" + stderr
	}
	return fmt.Sprintf("%s%s[exit status %d]\n", stdout, stderr, status)
}
