package test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
)

// capped runs the command in a process that is killed at 512 MiB of data or 10 s of CPU time.
func capped(t *testing.T, args string) (status int, said string) {
	t.Helper()
	command := exec.Command("sh", "-c", "ulimit -d 524288 && ulimit -t 10 && exec rollcast "+args)
	output, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), strings.Join(strings.Fields(string(output)), " ")
}

func aliasBomb(indent string) string {
	bomb := indent + "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("%sa%d: &a%[2]d [%s]\n", indent, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return bomb
}

const (
	mostInt32 = "2147483647"
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata:\n"
)

// Each input is followed by a sound workload, which must still be reported.
func TestEachLimitGivesAQuickRefusal(t *testing.T) {
	var indented strings.Builder
	for i := range 3000 {
		indented.WriteString(strings.Repeat(" ", i+1) + "a:\n")
	}
	for name, c := range map[string]struct {
		text, args, says string
		status           int
	}{
		"alias bomb":        {configMap + aliasBomb("  "), "check", "limit of 1,000,000 nodes", 2},
		"deep brackets":     {configMap + "  a: " + strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6), "check", "limit of 200 levels", 2},
		"deep indentation":  {configMap + indented.String(), "check", "limit of 200 levels", 2},
		"deep dashes":       {configMap + strings.Repeat("- ", 1e6) + "x", "check", "limit of 200 levels", 2},
		"deep JSON":         {strings.Repeat(`{"a":`, 1e6) + "1" + strings.Repeat("}", 1e6), "check", "limit of 200 levels", 2},
		"huge object":       {fixture.Workload{Container: "args: [" + strings.Repeat("x", 17<<20) + "]"}.String(), "check", "limit of 16 MiB", 2},
		"containers":        {fixture.Workload{Others: strings.Repeat("{name: a}, ", 20000) + "{}"}.String(), "check", "limit of 250 containers", 2},
		"unknown keys":      {fixture.Workload{Spec: strings.Repeat("replica: 1, ", 20000) + "a: 1"}.String(), "check", "did you mean replicas", 1},
		"replicas in check": {fixture.Workload{Spec: "replicas: " + mostInt32}.String(), "check", "limit of 1,000,000", 0},
		"replicas":          {fixture.Workload{Kind: "StatefulSet", Spec: "replicas: " + mostInt32}.String(), "rollout", "limit of 1,000,000", 2},
		"replicas in tune":  {fixture.Workload{Spec: "replicas: " + mostInt32}.String(), "tune", "limit of 1,000,000", 0},
		"nodes":             {"", "check --node-count " + mostInt32, "limit of 20,000", 0},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeFile(t, filepath.Join(t.TempDir(), "in.yaml"), c.text+"\n"+fixture.Workload{Name: "sound"}.String())
			if status, said := capped(t, c.args+" "+path); status != c.status || !strings.Contains(said, c.says) || !strings.Contains(said, "Deployment sound") {
				t.Errorf("exit status %d, want %d and %q:\n%.2000s", status, c.status, c.says, said)
			}
		})
	}
}

func TestWhatLeavesNothingToReportIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "many.yaml", fixture.Workload{Spec: "replicas: " + mostInt32}.String())
	if err := os.Truncate(writeFile(t, "huge.yaml", ""), 3<<30); err != nil { // sparse, so it takes no room
		t.Fatal(err)
	}
	for args, says := range map[string]string{
		"huge.yaml": "limit of 2 GiB", "- <huge.yaml": "limit of 2 GiB", "drain many.yaml --node-count 3": "limit of 1,000,000",
		"upgrade many.yaml --replicas 1 --node-count 20001": "limit of 20,000", "rollout many.yaml --replicas 1 --at 1s:scale=" + mostInt32: "limit of 1,000,000",
	} {
		if status, said := capped(t, args); status != 2 || !strings.Contains(said, says) {
			t.Errorf("%s: exit status %d, want 2 and %q:\n%.2000s", args, status, says, said)
		}
	}
}

var overflowed = regexp.MustCompile(`NaN|Inf\b|[ :(]-\d{4,}|%!`)

func TestProductsDoNotOverflow(t *testing.T) {
	timings := strings.ReplaceAll("initialDelaySeconds: N, periodSeconds: N, timeoutSeconds: N, failureThreshold: N", "N", mostInt32)
	path := writeFile(t, filepath.Join(t.TempDir(), "in.yaml"), fixture.Workload{
		Spec: "replicas: 3, " + fixture.Rolling(mostInt32+"%", mostInt32), Pod: "terminationGracePeriodSeconds: 9223372036854774784",
		Startup: "2000000h", Shutdown: "never",
		Container: fixture.Probe("liveness", timings) + ", " + fixture.Probe("readiness", timings+", successThreshold: "+mostInt32),
	}.String()+fixture.Budget("web", "maxUnavailable: 1"))
	for _, args := range []string{"check -v", "check -o html", "rollout -o json", "drain --node-count 3", "upgrade --node-count 3 -o json", "tune", "fix"} {
		if status, said := capped(t, args+" "+path); status != 0 && status != 1 || overflowed.MatchString(said) {
			t.Errorf("%s: exit status %d, %q in:\n%.2000s", args, status, overflowed.FindString(said), said)
		}
	}
	// (2^31 - 1) + (2^31 - 1)^2 seconds, to the 16 digits that a float has.
	if _, said := capped(t, "check -o json "+path); !strings.Contains(said, `"max": 461168601627990`) {
		t.Errorf("the latest kill is wrong:\n%.2000s", said)
	}
}

func TestALinkCycleIsWalkedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a/b/web.yaml", fixture.Workload{}.String())
	for link, target := range map[string]string{"a/b/up": "..", "a/here": ".", "a/again.yaml": "b/web.yaml"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	if status, said := capped(t, "a"); status != 0 || !strings.Contains(said, "1 object in 1 file") {
		t.Errorf("exit status %d:\n%s", status, said)
	}
	if err := os.Symlink("loop.yaml", "a/loop.yaml"); err != nil {
		t.Fatal(err)
	}
	if status, said := capped(t, "a"); status != 2 || !strings.Contains(said, "loop.yaml: unread: too many levels of symbolic links") {
		t.Errorf("a link to itself: exit status %d:\n%s", status, said)
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	for _, prelude := range []string{"", "trap '' PIPE; "} {
		for _, args := range []string{"../examples", "rollout ../examples/shop -o json", "explain", "--help"} {
			reader, writer, err := os.Pipe()
			if err != nil || reader.Close() != nil {
				t.Fatal(err)
			}
			var complaint bytes.Buffer
			command := exec.Command("sh", "-c", prelude+"exec rollcast "+args)
			command.Stdout = writer
			command.Stderr = &complaint
			_, _ = command.Run(), writer.Close()
			if complaint.Len() > 0 || command.ProcessState.ExitCode() == 2 {
				t.Errorf("%s%s: %v: %s", prelude, args, command.ProcessState, &complaint)
			}
		}
	}
}

func TestAnInputBeyondTheMemoryLimitIsRefusedInWords(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "pods.yaml", fixture.Workload{Spec: "replicas: 900000"}.String())
	if err := os.Truncate(writeFile(t, "large.yaml", ""), 600<<20); err != nil {
		t.Fatal(err)
	}
	for _, args := range []string{"rollout pods.yaml", "check large.yaml"} {
		if status, said := capped(t, args); status != 2 || !strings.Contains(said, "more memory than the limit of 512 MiB") {
			t.Errorf("%s: exit status %d:\n%.500s", args, status, said)
		}
	}
}
