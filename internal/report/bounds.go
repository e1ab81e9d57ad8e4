package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Without a start time, a duration is only the least that it can be. These say so wherever one is shown.

// BoundCell is a time in a table. A lower bound gets a plus.
func BoundCell(s Style, seconds float64, isBound bool) Span {
	if isBound {
		return s.Is(words.Seconds(seconds) + "+")
	}
	return s.Is(words.Seconds(seconds))
}

// boundPhrase is a complete rollout's least time, with what the start time adds.
func boundPhrase(r *result.Rollout) string {
	if !r.WaitsForStart {
		return "at least " + words.Seconds(r.Seconds.Typical)
	}
	added := "the start time"
	if r.Waves > 1 {
		added = fmt.Sprintf("%d x the start time", r.Waves)
	}
	return fmt.Sprintf("at least %s, plus %s", words.Seconds(r.Seconds.Typical), added)
}

// IsBound reports whether a rollout's time is only a lower bound. The rollout may be nil.
func IsBound(r *result.Rollout) bool {
	return r != nil && r.LowerBound && r.Waves > 0 && r.Outcome == result.Complete
}

// RolloutOutcome is not red or green when it rests on a placeholder.
func RolloutOutcome(r *result.Rollout) Span {
	outcome := outcomeSpan(r.Outcome, r.Seconds)
	if IsBound(r) {
		outcome = Green.Is("complete after " + boundPhrase(r))
	}
	if len(r.Unknown) > 0 {
		outcome = Plain.Is(outcome.Text + standIns(r))
	}
	return outcome
}

// standIns ends a sentence with the unknown fields that a rollout rests on, if there are any.
func standIns(r *result.Rollout) string {
	const mostNamed = 3
	if len(r.Unknown) == 0 {
		return ""
	}
	var keys []string
	for _, path := range r.Unknown {
		keys = append(keys, path[strings.LastIndexByte(path, '.')+1:])
	}
	keys = slices.Compact(keys)
	return ", with " + words.Plural(len(keys), "a stand-in", "stand-ins") + " for " + words.List(keys, mostNamed)
}

// withPlaceholders says so if a drain's or an upgrade's outcome rests on placeholders.
func withPlaceholders(m result.Maintenance, outcome Span) Span {
	if len(m.Unknown) == 0 {
		return outcome
	}
	return Yellow.Of("cannot tell, as values of %s are unknown; with stand-ins, %s", objectNames(m.Unknown), outcome.Text)
}

func maintenanceOutcome(m result.Maintenance) Span {
	if m.Outcome == result.Complete && m.Seconds != nil {
		return Green.Of("complete after %s", maintenanceTime(m))
	}
	return outcomeSpan(m.Outcome, m.Seconds)
}

func maintenanceTime(m result.Maintenance) string {
	if m.LowerBound {
		return "at least " + words.Seconds(m.Seconds.Typical) + ", plus the start times that budgets wait for"
	}
	return TypicalTime(m.Seconds)
}

// TypicalTime is a typical time with its window.
func TypicalTime(w *result.Window) string {
	if span := words.Between(w.Min, w.Max); span != words.Seconds(w.Typical) {
		return words.Seconds(w.Typical) + " (" + span + ")"
	}
	return words.Seconds(w.Typical)
}
