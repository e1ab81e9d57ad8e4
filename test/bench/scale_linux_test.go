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

// BenchmarkLargestPlainUpgrade is as large, from manifests alone. The goal is the same.
func BenchmarkLargestPlainUpgrade(b *testing.B) {
	binary := build(b)
	upgrade := func(size int) float64 {
		var text strings.Builder
		text.WriteString("apiVersion: v1\nkind: List\nitems:\n")
		for w := range size {
			fmt.Fprintf(&text, workloadItems, fmt.Sprint("app", w), w%100, podsPerNode)
		}
		path := filepath.Join(b.TempDir(), "workloads.yaml")
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			b.Fatal(err)
		}
		seconds, _ := measure(b, binary, "upgrade", path, "--node-count", strconv.Itoa(size), "--max-surge", "10%")
		return seconds
	}
	for b.Loop() {
		small := upgrade(500)
		large := upgrade(5000)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(small, "s/tenth")
		b.ReportMetric(large, "s/full")
		b.ReportMetric(large/small, "ratio")
	}
}
