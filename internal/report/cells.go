package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// NoValue is the cell of a figure that does not apply.
var NoValue = Faint.Is("-")

// compactRange writes a range in few characters: 20-31s, or 5-6m.
func compactRange(from, to float64) string {
	unit := "s"
	seconds := 1.0
	switch {
	case to >= 100*3600:
		unit = "d"
		seconds = 86400
	case to >= 100*60:
		unit = "h"
		seconds = 3600
	case from >= 100 || to >= 1000:
		unit = "m"
		seconds = 60
	}
	low := Plain.Of("%.0f", math.Round(from/seconds)).Text
	high := Plain.Of("%.0f", math.Round(to/seconds)).Text
	if low == high {
		return low + unit
	}
	return low + "-" + high + unit
}

// StartBudgetCell shows the container that is in most danger, and else the one with least time.
func StartBudgetCell(w result.Workload, ifUnlimited Span) Span {
	guarded := slices.DeleteFunc(slices.Clone(w.Containers), func(c result.Container) bool { return c.StartBudget == nil })
	if len(guarded) == 0 && slices.ContainsFunc(w.Containers, HidesStart) {
		return UnknownCell
	}
	if len(guarded) == 0 {
		return ifUnlimited
	}
	danger := map[result.Survival]int{result.SurvivesNever: 2, result.SurvivesSometimes: 1}
	c := slices.MinFunc(guarded, func(a, b result.Container) int {
		return cmp.Or(danger[b.SurvivesStartup]-danger[a.SurvivesStartup], cmp.Compare(a.StartBudget.Min, b.StartBudget.Min))
	})
	return survivalStyle(c.SurvivesStartup).Is(compactRange(c.StartBudget.Min, c.StartBudget.Max))
}

// wholeSeconds leaves out the tenths, which a table has no use for.
func wholeSeconds(seconds float64) string { return words.Seconds(math.Round(seconds)) }

// OutcomeCell is the time taken, or how it ends if it does not complete.
func OutcomeCell(outcome result.Outcome, seconds *result.Window, isBound bool) Span {
	switch outcome {
	case result.Complete:
		return BoundCell(Plain, math.Round(seconds.Typical), isBound)
	case result.Paused:
		return Yellow.Is("paused")
	case result.DeadlineExceeded:
		return Red.Is("fails")
	default:
		return Red.Is(string(outcome))
	}
}

// IsEvicted reports whether there is anything to say of a workload's evictions.
func IsEvicted(w result.Workload) bool {
	switch {
	case KindOf(w.Object).onEachNode:
		return false
	case w.Replicas == nil:
		return w.DisruptionsAllowed != nil
	default:
		return *w.Replicas != 0
	}
}

// BlocksDrain is false without replicas, as such pods end by themselves.
func BlocksDrain(w result.Workload) bool {
	return IsEvicted(w) && w.Replicas != nil && w.DisruptionsAllowed != nil && *w.DisruptionsAllowed == 0
}

// EvictCell is how many pods may be evicted at once.
func EvictCell(w result.Workload) Span {
	switch {
	case !IsEvicted(w):
		return NoValue
	case w.DisruptionsAllowed == nil:
		return Plain.Is("all")
	case BlocksDrain(w):
		return Red.Is("0")
	default:
		return Plain.Of("%d", *w.DisruptionsAllowed)
	}
}

// StopCell runs from the main container's SIGTERM to its SIGKILL.
func StopCell(w result.Workload) Span {
	i := slices.IndexFunc(w.Containers, func(c result.Container) bool { return c.Main })
	if i < 0 {
		return NoValue
	}
	c := w.Containers[i]
	if HidesShutdown(c) {
		return UnknownCell
	}
	s := Plain
	if killedEarly(c) {
		s = Yellow
	}
	return s.Is(compactRange(c.SigtermAfter.Typical, c.SigkillAfter.Typical))
}
