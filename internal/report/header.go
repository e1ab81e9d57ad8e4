package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var shortKinds = map[string]string{"Deployment": "deploy", "StatefulSet": "sts", "DaemonSet": "ds"}

// shortName is KIND/NAME as kubectl and --workload take it.
func shortName(o result.Object) string {
	if short, ok := shortKinds[o.Kind]; ok {
		return short + "/" + o.Name
	}
	return strings.ToLower(o.Kind) + "/" + o.Name
}

func fullName(o result.Object) string {
	if o.Namespace == "" {
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

func fileLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// about is a typical time with its window.
func about(w *result.Window) string {
	if span := words.Between(w.Min, w.Max); span != words.Seconds(w.Typical) {
		return words.Seconds(w.Typical) + " (" + span + ")"
	}
	return words.Seconds(w.Typical)
}

// timeOrOutcome is a rollout's typical time, or its outcome if it does not complete.
func timeOrOutcome(outcome result.Outcome, seconds *result.Window) string {
	if outcome == result.Complete && seconds != nil {
		return words.Seconds(seconds.Typical)
	}
	return string(outcome)
}

// partial reports whether something was unread, not analysed, or withheld by a cluster.
func partial(h result.Header) bool {
	return len(h.Unread)+len(h.NotAnalysed) > 0 ||
		slices.ContainsFunc(h.Input.Omitted, func(o result.Omission) bool { return o.Cause != result.Absent })
}

// caveats lists what a forecast assumed, left out, or could not read.
func (p *page) caveats(h result.Header) {
	if len(h.Assumptions) > 0 {
		p.gap()
		p.line(bold.is("Assumed"))
		p.bullets(h.Assumptions, faint)
	}
	if len(h.NotAnalysed) > 0 {
		const mostListed = 10
		p.gap()
		p.line(bold.is("Not analysed"))
		for i, skipped := range h.NotAnalysed {
			if i == mostListed && !p.Verbose {
				p.line(faint.of("  and %d more (-v lists them)", len(h.NotAnalysed)-i))
				break
			}
			p.wrap(4, plain.of("  - %s: %s ", fullName(skipped.Object), skipped.Reason), faint.of("(%s)", fileLine(skipped.File, skipped.Line)))
		}
	}
	for _, unread := range h.Unread {
		p.gap()
		p.headline(fileLine(unread.File, unread.Line), red.is("unread"), unread.Reason)
		p.wrap(12, cyan.is("    = help: "), plain.is(unread.Remedy))
	}
}

func (p *page) bullets(items []string, s style) {
	for _, item := range items {
		p.wrap(4, s.is("  - "+item))
	}
}
