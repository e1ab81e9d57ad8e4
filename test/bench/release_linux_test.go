package bench

import (
	"bytes"
	"os"
	"regexp"
	"testing"
)

// BenchmarkRelease sets a release that restarts 1,000 workloads beside their check. The goal is at most 3 times as long.
func BenchmarkRelease(b *testing.B) {
	binary := build(b)
	for name, edit := range map[string]func([]byte) []byte{
		"declared": func(text []byte) []byte { return text },
		"unknown":  func(text []byte) []byte { return regexp.MustCompile(`rollcast/startup: \w+`).ReplaceAll(text, nil) },
	} {
		b.Run(name, func(b *testing.B) {
			old := writeServices(b, 1000)
			text, err := os.ReadFile(old)
			if err != nil {
				b.Fatal(err)
			}
			now := old + ".new.yaml"
			for path, data := range map[string][]byte{old: text, now: bytes.ReplaceAll(text, []byte(":1.0.0"), []byte(":1.0.1"))} {
				if err := os.WriteFile(path, edit(data), 0o644); err != nil {
					b.Fatal(err)
				}
			}
			var checks, releases []float64
			for range 7 {
				check, _ := measureUpTo(b, 1, binary, "check", now)
				release, _ := measure(b, binary, "release", now, "--from", old, "--with", "helm", "--timeout", "1h")
				checks = append(checks, check)
				releases = append(releases, release)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*median(releases), "ms/release")
			b.ReportMetric(median(releases)/median(checks), "times-check")
		})
	}
}
