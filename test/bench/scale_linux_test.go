package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkLargestCluster compares Kubernetes' largest supported cluster, 5,000 nodes and 150,000
// pods, with a tenth of it. The goal is at most 13 times the time, in under 1.2 GiB.
func BenchmarkLargestCluster(b *testing.B) {
	binary := build(b)
	tenth := writeDump(b, 500)
	full := writeDump(b, 5000)
	for _, command := range []string{
		"drain", "upgrade", "upgrade --max-surge 100%",
		"upgrade --provider aks", "upgrade --provider gke", "upgrade --provider eks", "upgrade --provider karpenter",
	} {
		b.Run(strings.ReplaceAll(command, " --", ","), func(b *testing.B) {
			compare(b, binary, append(strings.Fields(command), tenth), append(strings.Fields(command), full))
		})
	}
}

// BenchmarkLargestPlainUpgrade is as large, from manifests alone. The goal is the same.
func BenchmarkLargestPlainUpgrade(b *testing.B) {
	binary := build(b)
	upgrade := func(size int) []string {
		var text strings.Builder
		text.WriteString("apiVersion: v1\nkind: List\nitems:\n")
		for w := range size {
			fmt.Fprintf(&text, workloadItems, fmt.Sprint("app", w), w%100, podsPerNode)
		}
		path := filepath.Join(b.TempDir(), "workloads.yaml")
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			b.Fatal(err)
		}
		return []string{"upgrade", path, "--node-count", strconv.Itoa(size), "--max-surge", "10%"}
	}
	compare(b, binary, upgrade(500), upgrade(5000))
}

// compare runs the tenth five times before the full size and five times after, so that both meet as much of a
// shared machine's changes of speed.
func compare(b *testing.B, binary string, tenth, full []string) {
	fiveTenths := func() (total float64) {
		for range 5 {
			seconds, _ := measure(b, binary, tenth...)
			total += seconds
		}
		return total
	}
	for b.Loop() {
		before := fiveTenths()
		large, memory := measure(b, binary, full...)
		small := (before + fiveTenths()) / 10
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(small, "s/tenth")
		b.ReportMetric(large, "s/full")
		b.ReportMetric(large/small, "ratio")
		b.ReportMetric(memory, "MiB")
	}
}
