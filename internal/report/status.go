package report

import (
	"fmt"
	"io"
	"time"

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
	case isPartial(status.Header):
		p.wrap(2, plain.of("Nothing is in flight in what was analysed: %s.", looked))
	default:
		p.wrap(2, greenOnlyIfCovered(status.Header, []span{green.is("Nothing is in flight"), plain.of(": %s at rest.", looked)})...)
	}
	shown, more := truncate(p, status.Items, "item")
	for _, item := range shown {
		p.gap()
		p.line(statusTitle(item)...) // never wrapped, so that `head -1` gives the whole verdict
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
		p.wrap(2, faint.of("As of %s, %s.", status.At.UTC().Format(time.DateTime+" MST"), source))
	}
	return p.writeTo(w)
}

// StatusLine writes one item's verdict, as a line of a log.
func StatusLine(w io.Writer, at time.Time, item result.InFlight, options Options) error {
	p := newPrinter(options)
	p.line(append([]span{faint.of("%s  ", at.UTC().Format(time.TimeOnly))}, statusTitle(item)...)...)
	return p.writeTo(w)
}

func statusTitle(item result.InFlight) []span {
	var verdict span
	switch {
	case item.State == result.StateStuck && item.Provisional:
		verdict = yellow.is("looks stuck")
	case item.State == result.StateStuck:
		verdict = red.is("is stuck")
	case item.Idle:
		verdict = green.of("could be drained in %s", typicalTime(item.SecondsLeft))
	default:
		verdict = green.of("is slow but moving, %s left", typicalTime(item.SecondsLeft))
	}
	return []span{bold.of("%s ", fullName(item.Object)), verdict, plain.of(": %s", item.Reason)}
}

func statusFacts(item result.InFlight) (facts []fact) {
	add := func(label string, text ...span) { facts = append(facts, fact{label, text}) }
	if item.Cause != nil {
		cause := *item.Cause
		if item.PodCause != "" {
			cause += " (" + item.PodCause + ")"
		}
		if item.Provisional {
			cause += "; it may yet recover"
		}
		add("cause", plain.is(cause))
	}
	label := "evidence"
	for _, evidence := range item.Evidence {
		add(label, plain.is(evidence))
		label = ""
	}
	if !kindOf(item.Object).isNode {
		add("pods", plain.of("%d of %d updated, %d available", item.Updated, item.Replicas, item.Available))
	}
	if item.Measured != nil && item.State == result.StateProgressing {
		add("measured", measuredSentence(item.Measured))
	}
	if item.Deadline != nil {
		add("deadline", deadlineSentence(item))
	}
	if item.Remedy != "" {
		add("help", cyan.is(item.Remedy))
	}
	return facts
}

func deadlineSentence(item result.InFlight) span {
	in := fmt.Sprintf("in %s", words.Seconds(item.Deadline.FiresAfter))
	switch {
	case item.Deadline.FiresAfter == 0:
		return yellow.is("has passed, so kubectl reports a failure; Kubernetes neither stops nor rolls back")
	case item.State == result.StateStuck:
		return plain.of("fires %s; until then Kubernetes calls it Progressing", in)
	case item.Deadline.Expected:
		return yellow.of("is forecast to fire before the rollout ends, %s at the earliest", in)
	}
	return plain.of("would fire %s, but each pod that gets ready resets it", in)
}
