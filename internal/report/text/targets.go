package text

import (
	"io"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Targets writes a row for each target, with how many of some workloads it has.
func Targets(workloads []result.Workload) func(io.Writer, *result.Header, Options) error {
	return func(w io.Writer, h *result.Header, options Options) error {
		p := newPrinter(options)
		counts := map[string]int{}
		for _, workload := range workloads {
			counts[workload.Target]++
		}
		left := map[string]bool{}
		for _, skipped := range h.NotAnalysed {
			left[skipped.Target] = true
		}
		t := report.Table{Header: []string{"TARGET", "WORKLOADS", "KIND", "DECLARED IN"}, LeftFrom: 2}
		for _, target := range h.Targets {
			count := report.Plain.Of("%d", counts[target.Name])
			if left[target.Name] {
				count = report.Yellow.Of("%d + ?", counts[target.Name])
			}
			declared := report.Plain.Is("")
			if target.Kind == "argocd" || target.Kind == "flux" {
				declared = report.Faint.Is(target.Path)
			}
			t.Add(report.Plain.Is(target.Name), count, report.Plain.Is(target.Kind), declared)
		}
		p.table(t, 0)
		p.notAnalysed(*h)
		p.gap()
		p.wrap(2, report.Bold.Of("%s. ", words.Count(len(h.Targets), "target")), report.CoverageSpan(*h))
		return p.writeTo(w)
	}
}
