package bench

import (
	"strings"
	"testing"
)

// BenchmarkLargestCluster compares Kubernetes' largest supported cluster, 5,000 nodes and 150,000
// pods, with a tenth of it. The goal is at most 15 times the time, in under 2048 MiB.
func BenchmarkLargestCluster(b *testing.B) {
	binary := build(b)
	tenth := writeDump(b, 500)
	full := writeDump(b, 5000)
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
