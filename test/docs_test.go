package test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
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
				_, rest, found = strings.Cut(rest, part)
				if !found {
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

// shown finds a command in a block, in backquotes or in a help's examples, up to a comment or what the shell takes over.
var shown = regexp.MustCompile("(?m)(?:^ *(?:\\$ )?|`|\\| |&& )rollcast ((?:[^`#|>\n\\\\]|\\\\\n)+)")

// placeholder marks a synopsis, as in `rollcast drain PATH...`.
var placeholder = regexp.MustCompile(`\b[A-Z]{3,}\b|\[`)

// Each command is run on files of the names that it uses. One that needs a cluster only has its flags checked.
func TestCommandsInTheDocsRun(t *testing.T) {
	text := readFile(t, "../README.md")
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range pages {
		text += readFile(t, page)
	}
	for _, command := range []string{"check", "rollout", "release", "drain", "upgrade", "status", "fix", "tune", "diff", "targets", "measure", "snapshot", "explain"} {
		_, help, _ := run(t, "", command, "--help")
		examples, _, _ := strings.Cut(help, "\n\n")
		if !strings.HasPrefix(examples, "Examples:\n") {
			t.Errorf("the help of %s does not start with its examples", command)
		}
		text += examples + "\n"
	}
	web := readFile(t, "../examples/shop/web.yaml")
	snapshot := readFile(t, "testdata/recordings/status-quota/snapshot.yaml")
	top, _ := filepath.Abs("..")
	t.Chdir(t.TempDir())
	for _, folder := range []string{"examples", "test/testdata/recordings"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(folder), 0o755), os.Symlink(filepath.Join(top, folder), folder)); err != nil {
			t.Skip(err)
		}
	}
	cluster := web + fixture.Node("node-1", "8", "agentpool: user", "") + fixture.Node("node-2", "8", "agentpool: user", "")
	for name, text := range map[string]string{"deploy/web.yaml": web, "chart/web.yaml": web, "web.yaml": web, "old.yaml": web, "new.yaml": web, "cluster.yaml": cluster, "dump.yaml": snapshot} {
		writeFile(t, name, text)
	}
	for _, args := range []string{"init -q", "add deploy", "commit -qm first", "update-ref refs/remotes/origin/main HEAD"} {
		git(t, "", strings.Fields(args)...)
	}
	ran := 0
	for _, match := range shown.FindAllStringSubmatch(text, -1) {
		line := strings.ReplaceAll(match[1], "\\\n", " ")
		args := strings.Fields(strings.NewReplacer(`"exceeded quota"`, "quota", ")", "").Replace(line))
		if isProse := !strings.ContainsAny(match[0][:1], "`$|& ") && !strings.ContainsAny(line, "/-"); isProse || len(args) < 2 || placeholder.MatchString(line) {
			continue
		}
		if strings.Contains(line, "--live") || args[0] == "snapshot" {
			args = append(args, "--help")
		}
		if status, stdout, stderr := run(t, "", args...); status > 1 {
			t.Errorf("`rollcast %s` exits %d:\n%s%s", line, status, stdout, stderr)
		}
		ran++
	}
	if ran < 40 {
		t.Errorf("found only %d commands", ran)
	}
}

var link = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range append(pages, "../README.md") {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			heading := regexp.MustCompile("(?im)^#+ " + strings.ReplaceAll(match[2], "-", "[- ]") + "$")
			if _, err := os.Stat(target); err != nil || match[2] != "" && !heading.MatchString(readFile(t, target)) {
				t.Errorf("%s: %s", page, match[0])
			}
		}
	}
}
