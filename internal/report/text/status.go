package text

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Status writes the verdict on each thing in flight, with its evidence.
func Status(w io.Writer, status *result.Status, options Options) error {
	p := newPrinter(options)
	looked := words.Count(status.Workloads, "workload")
	if status.Nodes > 0 {
		looked += " and " + words.Count(status.Nodes, "node")
	}
	switch {
	case len(status.Items) > 0:
	case len(status.PartlySeen) > 0:
		const mostNamed = 3
		p.wrap(2, report.Yellow.Of("Cannot tell whether the drain of %s is done", words.List(status.PartlySeen, mostNamed)),
			report.Plain.Of(": the input does not have the pods of every namespace. Nothing is in flight in the %s that it shows.", looked))
	case report.IsPartial(status.Header):
		p.wrap(2, report.Plain.Of("Nothing is in flight in what was analysed: %s.", looked))
	default:
		p.wrap(2, report.GreenOnlyIfCovered(status.Header, []report.Span{report.Green.Is("Nothing is in flight"), report.Plain.Of(": %s at rest.", looked)})...)
	}
	shown, more := truncate(p, status.Items, "item")
	for _, item := range shown {
		p.gap()
		partlySeen := report.KindOf(item.Object).IsNode && slices.Contains(status.PartlySeen, item.Name)
		p.line(report.GreenOnlyIfCovered(status.Header, statusTitle(item, partlySeen))...) // never wrapped, so that `head -1` gives the whole verdict
		p.facts(statusFacts(item))
	}
	more()
	p.caveats(status.Header)
	if !status.At.IsZero() {
		source := "the newest timestamp in the input"
		if status.Input.Cluster != "" {
			source = "in cluster " + status.Input.Cluster
		}
		p.gap()
		p.wrap(2, report.Faint.Of("As of %s, %s.", status.At.UTC().Format(time.DateTime+" MST"), source))
	}
	return p.writeTo(w)
}

// StatusLine writes one item's verdict, as a line of a log.
func StatusLine(w io.Writer, status *result.Status, item result.InFlight, options Options) error {
	p := newPrinter(options)
	title := report.GreenOnlyIfCovered(status.Header, statusTitle(item, false))
	p.line(append([]report.Span{report.Faint.Of("%s  ", status.At.UTC().Format(time.TimeOnly))}, title...)...)
	return p.writeTo(w)
}

func statusTitle(item result.InFlight, partlySeen bool) []report.Span {
	var verdict report.Span
	switch {
	case item.State == result.StateStuck && item.Provisional:
		verdict = report.Yellow.Is("looks stuck")
	case item.State == result.StateStuck:
		verdict = report.Red.Is("is stuck")
	case item.Idle:
		verdict = report.Green.Of("could be drained in %s", report.TypicalTime(item.SecondsLeft))
	default:
		verdict = report.Green.Of("is slow but moving, %s left", report.TypicalTime(item.SecondsLeft))
	}
	if partlySeen && item.State != result.StateStuck {
		verdict = report.Yellow.Is(verdict.Text + ", by the pods in the input")
	}
	return []report.Span{report.Bold.Of("%s ", report.FullName(item.Object)), verdict, report.Plain.Of(": %s", item.Reason)}
}

func statusFacts(item result.InFlight) (facts []report.Fact) {
	add := func(label string, text ...report.Span) { facts = append(facts, report.Fact{Label: label, Text: text}) }
	if item.Cause != nil {
		cause := *item.Cause
		if item.PodCause != "" {
			cause += " (" + item.PodCause + ")"
		}
		if item.Provisional {
			cause += "; it may yet recover"
		}
		add("cause", report.Plain.Is(cause))
	}
	label := "evidence"
	for _, evidence := range item.Evidence {
		add(label, report.Plain.Is(evidence))
		label = ""
	}
	if !report.KindOf(item.Object).IsNode {
		add("pods", report.Plain.Of("%d of %d updated, %d available", item.Updated, item.Replicas, item.Available))
	}
	if item.Measured != nil && item.State == result.StateProgressing {
		add("measured", report.MeasuredSentence(item.Measured))
	}
	if item.Deadline != nil {
		add("deadline", deadlineSentence(item))
	}
	if item.Remedy != "" {
		add("help", report.Cyan.Is(item.Remedy))
	}
	return facts
}

func deadlineSentence(item result.InFlight) report.Span {
	in := fmt.Sprintf("in %s", words.Seconds(item.Deadline.FiresAfter))
	switch {
	case item.Deadline.FiresAfter == 0:
		return report.Yellow.Is("has passed, so kubectl reports a failure; Kubernetes neither stops nor rolls back")
	case item.State == result.StateStuck:
		return report.Plain.Of("fires %s; until then Kubernetes calls it Progressing", in)
	case item.Deadline.Expected:
		return report.Yellow.Of("is forecast to fire before the rollout ends, %s at the earliest", in)
	}
	return report.Plain.Of("would fire %s, but each pod that gets ready resets it", in)
}
