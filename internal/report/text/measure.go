package text

import (
	"io"
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Measure gives the figures behind each start time, and says why a workload has none. The settings are not part of it.
func Measure(w io.Writer, measure *result.Measure, options Options) error {
	p := printerFor(measure.Header, options)
	t := report.Table{Header: []string{"WORKLOAD", "PODS", "READY AFTER", "AT MOST", "STARTUP"}}
	for _, start := range measure.Workloads {
		if start.Startup == "" {
			continue
		}
		ready := start.Measured.ToReady
		t.Rows = append(t.Rows, []report.Span{
			report.Plain.Is(report.FullName(start.Object)),
			report.Plain.Of("%d", start.Measured.Pods),
			report.Plain.Is(words.Seconds(ready.Median)),
			report.Plain.Is(words.Seconds(ready.Slowest)),
			report.Plain.Is(start.Startup),
		})
	}
	p.line(report.Bold.Of("Start times for %d of %s", len(t.Rows), words.Count(len(measure.Workloads), "workload")))
	if len(t.Rows) > 0 {
		p.gap()
		p.table(t, 2)
	}
	left := slices.DeleteFunc(slices.Clone(measure.Workloads), func(start result.StartTime) bool { return start.Startup != "" })
	var reasons []string
	for _, alike := range report.GroupBy(left, func(start result.StartTime) string { return start.Reason }) {
		var names []string
		for _, start := range alike {
			names = append(names, report.FullName(start.Object))
		}
		most := mostListed
		if options.Verbose {
			most = len(names)
		}
		reasons = append(reasons, words.List(names, most)+": "+alike[0].Reason+".")
	}
	if len(reasons) > 0 {
		p.gap()
		p.line(report.Bold.Is("Left out"))
		p.bullets(reasons, report.Plain)
	}
	p.notAnalysed(result.Header{Unread: measure.Unread})
	p.gap()
	return p.writeTo(w)
}
