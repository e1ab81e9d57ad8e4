package test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestRuleReferenceIsCurrent(t *testing.T) {
	if _, generated, _ := run(t, "", "explain", "-o", "markdown"); generated != readFile(t, "../docs/rules.md") {
		t.Error("docs/rules.md is out of date; run `make generate`")
	}
}

var transcript = regexp.MustCompile("(?s)```console\n\\$ (?:rollcast|go run ./cmd/rollcast) (.*?[^\\\\])\n(.*?)```")

// Every line of a transcript must be in the command's output, in order. A line of "..." stands for any others.
func TestTranscriptsInTheDocsAreTrue(t *testing.T) {
	t.Chdir("..")
	pages, _ := filepath.Glob("docs/*.md")
	checked := 0
	for _, page := range append(pages, "README.md") {
		for _, match := range transcript.FindAllStringSubmatch(readFile(t, page), -1) {
			checked++
			_, stdout, stderr := run(t, "", strings.Fields(strings.ReplaceAll(match[1], "\\\n", " "))...)
			rest := stdout + stderr
			for part := range strings.SplitSeq(match[2], "...\n") {
				var found bool
				if _, rest, found = strings.Cut(rest, part); !found {
					t.Errorf("%s: `rollcast %s` does not print:\n%s\nIt prints:\n%s%s", page, match[1], part, stdout, stderr)
					break
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no transcript")
	}
}
