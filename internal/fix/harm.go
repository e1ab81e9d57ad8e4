package fix

import (
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/result"
)

// Brought lists the findings that an edit brings and that outweigh the one it is for: errors, and warnings unless it mends an error.
func Brought(before, after []result.Finding, mended result.Severity) []result.Finding {
	added, _, _ := compare.Findings(before, after)
	var worse []result.Finding
	for _, f := range added {
		if f.Severity == result.Error || f.Severity == result.Warning && mended != result.Error {
			worse = append(worse, f)
		}
	}
	return worse
}

// Outage says how an edit would leave a workload with nothing serving, where it used to keep a pod. It is empty if it would not.
func Outage(before, after result.Workload) string {
	switch {
	case before.Rollout == nil || after.Rollout == nil || before.Rejected || *after.Replicas == 0:
		return ""
	case before.Rollout.MinServing > 0 && after.Rollout.MinServing == 0:
		return "every rollout would leave " + after.Name + " with nothing serving"
	case *after.Replicas == 1 && blocksDrains(before) && !blocksDrains(after):
		return "a drain would take the only pod of " + after.Name + " down"
	}
	return ""
}

func blocksDrains(w result.Workload) bool {
	return w.DisruptionsAllowed != nil && *w.DisruptionsAllowed == 0
}

// NeedsAsking words the refusal of a fix that brings an outage.
func NeedsAsking(outage string, f result.Finding) string {
	return "your consent, as " + outage + "; to " + f.Fix.Summary + " all the same, give --rule " + f.Rule
}
