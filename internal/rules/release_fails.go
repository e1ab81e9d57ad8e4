package rules

import (
	"fmt"
	"math"
	"strings"

	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var releaseFails = Rule{
	ID: "release-fails", Severity: result.Error, check: checkReleaseFails,
	Doc: Doc{
		Summary: "The deploy tool times out, or reports a failure.",
		Symptoms: []string{
			"UPGRADE FAILED: context deadline exceeded",
			"pre-upgrade hooks failed: timed out waiting for the condition",
			"health check failed after 5m0s: timeout waiting for",
		},
		Why: "A failure stops nothing that was applied: the workloads keep rolling, while later hooks and waves are never sent. " +
			"With --atomic, or Flux's remediation, a release that was only slow is rolled back.",
		Fires: "In release, a step outlasts the timeout, a hook fails, or a workload misses its progress deadline. In diff, only if " +
			"restarting the same workloads of the old version would not. It is a warning if a faster run completes, or the tool is only assumed.",
		Quiet:   "The failure rests on a placeholder, or hook-waits-for-release explains it.",
		Fix:     "Mend what it waits for. If that is only slow, raise the timeout, or let more pods start at once.",
		Example: `timeout: 10m                     # in a HelmRelease; helm and kubectl take --timeout`,
	},
}

func checkReleaseFails(p *pass) {
	r := p.Release
	if r == nil || r.Outcome != result.TimedOut && r.Outcome != result.Failed {
		return
	}
	for _, culprit := range r.Culprits {
		if len(culprit.Workload.Placeholders()) > 0 || p.fired(&hookWaitsForRelease, &culprit.Workload.Object) {
			continue
		}
		f := p.report(culprit.Object, culprit.Object.At, "the release %s %s", howItEnds(r), name(culprit.Object)).
			note("%s", strings.TrimSuffix(words.LowerFirst(culprit.Why), ".")).
			help("%s", wayToComplete(r, culprit)).
			ifToolIsRight(p)
		if !r.IsCertain {
			f.Severity = result.Warning
		}
	}
}

func howItEnds(r *Release) string {
	switch {
	case r.Outcome == result.Failed:
		return "fails on"
	case r.Timeout == nil:
		return "waits for ever for"
	default:
		return "times out after " + words.Seconds(*r.Timeout) + ", waiting for"
	}
}

func wayToComplete(r *Release, culprit sim.Culprit) string {
	switch {
	case r.LongestStep != nil:
		const margin, minute = 1.2, 60
		return fmt.Sprintf("it needs %s, so set the timeout to %s or more, or speed it up",
			words.Seconds(*r.LongestStep), words.Seconds(math.Ceil(*r.LongestStep*margin/minute)*minute))
	case culprit.WaitsFor != nil:
		return "send " + culprit.WaitsFor.Name + " no later than this; a longer timeout does not help"
	case culprit.Runs:
		return "mend the Job; a longer timeout does not help"
	default:
		return "a longer timeout does not help; `rollcast check --workload " + culprit.Object.Name + "` looks for the cause"
	}
}
