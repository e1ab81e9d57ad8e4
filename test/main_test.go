// Package test drives the command line as its users do.
package test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/memory"
	"github.com/rollcast/rollcast/internal/report/text"
)

// withOwnCache keeps the tests away from the user's cache, and from what an earlier run has rendered.
type withOwnCache struct{ *testing.M }

func (m withOwnCache) Run() int {
	folder, err := os.MkdirTemp("", "rollcast-cache-")
	err = errors.Join(err, os.Setenv("XDG_CACHE_HOME", folder))
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	return m.M.Run()
}

func TestMain(m *testing.M) {
	testscript.Main(withOwnCache{m}, map[string]func(){"rollcast": func() {
		os.Exit(cli.Run(memory.Guard(cli.UntilSignalled()), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
	}})
}

func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			// The search for .rollcast.yaml stops at the top of a repository.
			if err := os.Mkdir(filepath.Join(env.WorkDir, ".git"), 0o755); err != nil {
				return err
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(examples))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "fits": fits},
	})
}

// exits STATUS ARGS... runs rollcast and requires that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("rollcast", args[1:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// fits requires the last output to be within the page width.
func fits(ts *testscript.TestScript, _ bool, _ []string) {
	for line := range strings.SplitSeq(ts.ReadFile("stdout"), "\n") {
		if utf8.RuneCountInString(line) > text.Width {
			ts.Fatalf("wider than %d columns: %s", text.Width, line)
		}
	}
}

// run runs the command line in this process.
func run(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	status = cli.Run(t.Context(), append([]string{"rollcast"}, args...), cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &errs})
	return status, out.String(), errs.String()
}

func runJSON[T any](t *testing.T, stdin string, args ...string) (int, T) {
	t.Helper()
	status, stdout, stderr := run(t, stdin, append(args, "-o", "json")...)
	var document T
	if err := json.Unmarshal([]byte(stdout), &document); err != nil {
		t.Fatalf("exit status %d, no JSON: %v\n%s", status, err, stderr)
	}
	return status, document
}

func readJSON[T any](t *testing.T, path string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(readFile(t, path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}
