package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// NothingInFlight is the verdict on a status with no items.
func NothingInFlight(status *result.Status) []Span {
	looked := words.Count(status.Workloads, "workload")
	if status.Nodes > 0 {
		looked += " and " + words.Count(status.Nodes, "node")
	}
	switch {
	case len(status.PartlySeen) > 0:
		const mostNamed = 3
		return []Span{
			Yellow.Of("Cannot tell whether the drain of %s is done", words.List(status.PartlySeen, mostNamed)),
			Plain.Of(": the input does not have the pods of every namespace. Nothing is in flight in the %s that it shows.", looked),
		}
	case IsPartial(status.Header):
		return []Span{Plain.Of("Nothing is in flight in what was analysed: %s.", looked)}
	default:
		return []Span{Green.Is("Nothing is in flight"), Plain.Of(": %s at rest.", looked)}
	}
}

// AsOf says which moment a status is about.
func AsOf(status *result.Status) Span {
	source := "the newest timestamp in the input"
	if status.Input.Cluster != "" {
		source = "in cluster " + status.Input.Cluster
	}
	return Faint.Of("As of %s, %s.", status.At.UTC().Format(time.DateTime+" MST"), source)
}

// StatusTitle is the verdict on one thing in flight.
func StatusTitle(status *result.Status, item result.InFlight) []Span {
	partlySeen := KindOf(item.Object).IsNode && slices.Contains(status.PartlySeen, item.Name)
	var verdict Span
	switch {
	case item.State == result.StateStuck && item.Provisional:
		verdict = Yellow.Is("looks stuck")
	case item.State == result.StateStuck:
		verdict = Red.Is("is stuck")
	case item.Idle:
		verdict = Green.Of("could be drained in %s", TypicalTime(item.SecondsLeft))
	default:
		verdict = Green.Of("is slow but moving, %s left", TypicalTime(item.SecondsLeft))
	}
	if partlySeen && item.State != result.StateStuck {
		verdict = Yellow.Is(verdict.Text + ", by the pods in the input")
	}
	return GreenOnlyIfCovered(status.Header, []Span{Bold.Of("%s ", FullName(item.Object)), verdict, Plain.Of(": %s", item.Reason)})
}

// StatusFacts are the lines below it.
func StatusFacts(item result.InFlight) (facts []Fact) {
	add := func(label string, text ...Span) { facts = append(facts, Fact{Label: label, Text: text}) }
	if item.Cause != nil {
		cause := *item.Cause
		if item.PodCause != "" {
			cause += " (" + item.PodCause + ")"
		}
		if item.Provisional {
			cause += "; it may yet recover"
		}
		add("cause", Plain.Is(cause))
	}
	label := "evidence"
	for _, evidence := range item.Evidence {
		add(label, Plain.Is(evidence))
		label = ""
	}
	if !KindOf(item.Object).IsNode {
		add("pods", Plain.Of("%d of %d updated, %d available", item.Updated, item.Replicas, item.Available))
	}
	if item.Measured != nil && item.State == result.StateProgressing {
		add("measured", MeasuredSentence(item.Measured))
	}
	if item.Deadline != nil {
		add("deadline", deadlineSentence(item))
	}
	if item.Remedy != "" {
		add("help", Cyan.Is(item.Remedy))
	}
	return facts
}

func deadlineSentence(item result.InFlight) Span {
	in := fmt.Sprintf("in %s", words.Seconds(item.Deadline.FiresAfter))
	switch {
	case item.Deadline.FiresAfter == 0:
		return Yellow.Is("has passed, so kubectl reports a failure; Kubernetes neither stops nor rolls back")
	case item.State == result.StateStuck:
		return Plain.Of("fires %s; until then Kubernetes calls it Progressing", in)
	case item.Deadline.Expected:
		return Yellow.Of("is forecast to fire before the rollout ends, %s at the earliest", in)
	}
	return Plain.Of("would fire %s, but each pod that gets ready resets it", in)
}
