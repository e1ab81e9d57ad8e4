package report

import (
	"io"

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
		t := table{header: []string{"TARGET", "WORKLOADS", "KIND", "DECLARED IN"}, leftFrom: 2}
		for _, target := range h.Targets {
			count := plain.of("%d", counts[target.Name])
			if left[target.Name] {
				count = yellow.of("%d + ?", counts[target.Name])
			}
			declared := plain.is("")
			if target.Kind == "argocd" || target.Kind == "flux" {
				declared = faint.is(target.Path)
			}
			t.add(plain.is(target.Name), count, plain.is(target.Kind), declared)
		}
		p.table(t, 0)
		p.notAnalysed(*h)
		p.gap()
		p.wrap(2, bold.of("%s. ", words.Count(len(h.Targets), "target")), coverageSpan(*h))
		return p.writeTo(w)
	}
}
