package text

import (
	"io"
	"time"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// Status writes the verdict on each thing in flight, with its evidence.
func Status(w io.Writer, status *result.Status, options Options) error {
	p := newPrinter(options)
	if len(status.Items) == 0 {
		p.wrap(2, report.NothingInFlight(status)...)
	}
	shown, more := truncate(p, status.Items, "item")
	for _, item := range shown {
		p.gap()
		p.line(report.StatusTitle(status, item)...) // never wrapped, so that `head -1` gives the whole verdict
		p.facts(report.StatusFacts(item))
	}
	more()
	p.caveats(status.Header)
	if !status.At.IsZero() {
		p.gap()
		p.wrap(2, report.AsOf(status))
	}
	return p.writeTo(w)
}

// StatusLine writes one item's verdict, as a line of a log.
func StatusLine(w io.Writer, status *result.Status, item result.InFlight, options Options) error {
	p := newPrinter(options)
	title := report.StatusTitle(status, item)
	p.line(append([]report.Span{report.Faint.Of("%s  ", status.At.UTC().Format(time.TimeOnly))}, title...)...)
	return p.writeTo(w)
}
