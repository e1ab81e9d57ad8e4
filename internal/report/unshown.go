package report

import (
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// UnknownCell stands for a figure that the input does not show enough for.
var UnknownCell = Faint.Is("unknown")

// Hides reports whether the input says nothing of one of a container's keys.
func Hides(c result.Container, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(c.Unshown, key) })
}

// HidesStart reports whether a probe may limit the start, and none is shown that does.
func HidesStart(c result.Container) bool {
	return c.StartBudget == nil && Hides(c, "livenessProbe", "startupProbe")
}

// HidesShutdown reports whether the times of the two signals are only those of a stand-in.
func HidesShutdown(c result.Container) bool {
	return Hides(c, "lifecycle", "terminationGracePeriodSeconds")
}

// HidesBudgets reports whether nothing can be said of which budgets select a workload.
func HidesBudgets(w result.Workload) bool { return slices.Contains(w.Unshown, "labels") }

func unshownShutdown(c result.Container) Span {
	switch {
	case !Hides(c, "lifecycle"):
		return Plain.Of("SIGTERM at %s if the grace period allows; that is unknown", words.Seconds(c.SigtermAfter.Typical))
	case !Hides(c, "terminationGracePeriodSeconds"):
		return Plain.Of("SIGKILL at %s; whether a preStop hook uses some of that is unknown", words.Seconds(c.SigkillAfter.Typical))
	default:
		return Plain.Is("unknown: the input shows neither hooks nor the grace period")
	}
}
