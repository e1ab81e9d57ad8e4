// Package bench times the command as a whole process.
package bench

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// build compiles the command as `go install` does.
func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "rollcast")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/rollcast").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return binary
}

// measure requires exit status 0, so that a run which was blocked early cannot pass for a fast one.
func measure(b *testing.B, program string, args ...string) (seconds, mebibytes float64) {
	return measureUpTo(b, 0, program, args...)
}

// measureUpTo also requires silence on standard error, where a program says that it gave up.
func measureUpTo(b *testing.B, worstStatus int, program string, args ...string) (seconds, mebibytes float64) {
	var complaint strings.Builder
	command := exec.Command(program, args...)
	start := time.Now()
	command.Stderr = &complaint
	err := command.Run()
	seconds = time.Since(start).Seconds()
	if status := command.ProcessState.ExitCode(); status < 0 || status > worstStatus || complaint.Len() > 0 {
		b.Fatalf("%s %v: %v %s", program, args, err, &complaint)
	}
	return seconds, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}
