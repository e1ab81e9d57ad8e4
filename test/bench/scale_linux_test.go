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

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "rollcast")
	if out, err := exec.Command("go", "build", "-o", binary, "../../cmd/rollcast").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return binary
}

// measure requires exit status 0, so that a run which was blocked early cannot pass for a fast one.
func measure(b *testing.B, program string, args ...string) (seconds, mebibytes float64) {
	command, start := exec.Command(program, args...), time.Now()
	if err := command.Run(); err != nil {
		b.Fatalf("%v: %v", args, err)
	}
	return time.Since(start).Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// BenchmarkLargestCluster compares Kubernetes' largest supported cluster, 5,000 nodes and 150,000
// pods, with a tenth of it. The goal is at most 15 times the time, in under 2048 MiB.
func BenchmarkLargestCluster(b *testing.B) {
	binary, tenth, full := build(b), writeDump(b, 500), writeDump(b, 5000)
	for _, command := range []string{"drain", "upgrade", "upgrade --max-surge 100%", "upgrade --provider aks", "upgrade --provider karpenter"} {
		b.Run(strings.ReplaceAll(command, " --", ","), func(b *testing.B) {
			for b.Loop() {
				small, _ := measure(b, binary, append(strings.Fields(command), tenth)...)
				large, memory := measure(b, binary, append(strings.Fields(command), full)...)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(small, "s/tenth")
				b.ReportMetric(large, "s/full")
				b.ReportMetric(large/small, "ratio")
				b.ReportMetric(memory, "MiB")
			}
		})
	}
}
