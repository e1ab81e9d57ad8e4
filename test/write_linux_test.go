package test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAWriteKeepsLinksAndOwner(t *testing.T) {
	folder := t.TempDir()
	linked := writeFile(t, filepath.Join(folder, "linked.yaml"), pastedBoth)
	owned := writeFile(t, filepath.Join(folder, "owned.yaml"), pastedBoth)
	owner := os.Getuid()
	if owner == 0 {
		owner = 4321
	}
	other := filepath.Join(folder, "other")
	if err := errors.Join(os.Link(linked, other), os.Chown(owned, owner, -1)); err != nil {
		t.Fatal(err)
	}
	run(t, "", "fix", "--write", linked)
	run(t, "", "fix", "--write", owned)
	want := strings.Replace(pastedBoth, "minAvailable: 2", "maxUnavailable: 1", 1)
	info, _ := os.Stat(owned)
	if readFile(t, other) != want || readFile(t, owned) != want || int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Errorf("the link holds\n%s\nand the other is %+v", readFile(t, other), info.Sys())
	}
}

func TestASignalLeavesEachFileOldOrNew(t *testing.T) {
	const files = 300
	named := func(i int) string { return strings.ReplaceAll(pastedBoth, "web", fmt.Sprint("web-", i)) }
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		folder := t.TempDir()
		path := func(i int) string { return filepath.Join(folder, fmt.Sprintf("%03d.yaml", i)) }
		for i := range files {
			writeFile(t, path(i), named(i))
		}
		command := exec.Command("rollcast", "fix", "--write", folder)
		command.Stderr = &signalAtFirstWrite{command: command, signal: signal}
		_ = command.Run()
		// It may have finished first.
		if status := command.ProcessState.ExitCode(); status != 128+int(signal) && status != 0 {
			t.Errorf("%v: exit status %d", signal, status)
		}
		entries, _ := os.ReadDir(folder)
		for i := range files {
			if got := readFile(t, path(i)); len(entries) != files || got != named(i) && got != strings.Replace(named(i), "minAvailable: 2", "maxUnavailable: 1", 1) {
				t.Fatalf("%v left %d files, and\n%s", signal, len(entries), got)
			}
		}
	}
}

type signalAtFirstWrite struct {
	command *exec.Cmd
	signal  syscall.Signal
}

func (s *signalAtFirstWrite) Write(said []byte) (int, error) {
	if strings.Contains(string(said), "wrote ") {
		_ = s.command.Process.Signal(s.signal)
	}
	return len(said), nil
}

func TestTheDiffOfManyFixesHoldsOnlyTheirLines(t *testing.T) {
	const count = 400
	text := ""
	for i := range count {
		text += strings.ReplaceAll(pastedBoth, "web", fmt.Sprint("web-", i)) + "---\n"
	}
	_, diff, _ := run(t, text, "fix", "-")
	if added := strings.Count(diff, "\n+ "); added != count || strings.Count(diff, "\n- ") != count {
		t.Errorf("%d lines are added", added)
	}
}
