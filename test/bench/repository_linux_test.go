package bench

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

var repository = flag.String("repository", "", "a `folder` with charts to render")

// BenchmarkRepository times check with an empty cache, with a full one, and the same calls of helm on their own.
func BenchmarkRepository(b *testing.B) {
	helm, err := exec.LookPath("helm")
	if *repository == "" || err != nil {
		b.Skip("needs helm and a repository, as in `make bench REPOSITORY=folder`")
	}
	binary := build(b)
	b.Chdir(*repository)
	calls := helmCalls(b, binary, helm)
	var first, second, bare, memory []float64
	for range 3 {
		b.Setenv("XDG_CACHE_HOME", b.TempDir())
		cold, coldMemory := measureUpTo(b, 1, binary, ".")
		warm, warmMemory := measureUpTo(b, 1, binary, ".")
		first = append(first, cold)
		second = append(second, warm)
		memory = append(memory, coldMemory, warmMemory)
		bare = append(bare, onAllCores(helm, calls))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(calls)), "helm-calls")
	b.ReportMetric(median(first), "s/first")
	b.ReportMetric(median(first)/median(bare), "of-bare-helm")
	b.ReportMetric(median(second)/median(first), "second-of-first")
	b.ReportMetric(slices.Max(memory), "MiB")
}

// helmCalls runs check with a stand-in for helm that notes each call, and keeps a copy of the files that it names.
func helmCalls(b *testing.B, binary, helm string) (calls [][]string) {
	folder := b.TempDir()
	scratch := filepath.Join(folder, "scratch")
	kept := filepath.Join(folder, "kept")
	const script = `#!/bin/sh
if [ "$1" = template ]; then
	printf '%s\0' "$@" >"$(mktemp "$FOLDER/call-XXXXXX")"
	cp -rln "$TMPDIR/." "$FOLDER/kept" 2>/dev/null
fi
exec "$REAL_HELM" "$@"
`
	if err := os.WriteFile(filepath.Join(folder, "helm"), []byte(script), 0o755); err != nil {
		b.Fatal(err)
	}
	if err := os.Mkdir(scratch, 0o755); err != nil {
		b.Fatal(err)
	}
	check := exec.Command(binary, ".")
	check.Env = append(os.Environ(), "PATH="+folder+":"+os.Getenv("PATH"), "FOLDER="+folder, "REAL_HELM="+helm, "TMPDIR="+scratch, "XDG_CACHE_HOME="+b.TempDir())
	if said, _ := check.CombinedOutput(); check.ProcessState.ExitCode() > 1 {
		b.Fatalf("%s", said)
	}
	notes, _ := filepath.Glob(filepath.Join(folder, "call-*"))
	for _, note := range notes {
		text, err := os.ReadFile(note)
		if err != nil {
			b.Fatal(err)
		}
		calls = append(calls, strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(text), scratch, kept), "\x00"), "\x00"))
	}
	if len(calls) == 0 || exec.Command(helm, calls[0]...).Run() != nil && exec.Command(helm, calls[len(calls)-1]...).Run() != nil {
		b.Fatal("the calls of helm cannot be repeated")
	}
	return calls
}

func onAllCores(program string, calls [][]string) (seconds float64) {
	start := time.Now()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, args := range calls {
		group.Go(exec.Command(program, args...).Run)
	}
	_ = group.Wait() // a chart that fails for rollcast fails here too
	return time.Since(start).Seconds()
}
