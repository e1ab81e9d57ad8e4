package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Culprit is something on which a release ends badly.
type Culprit struct {
	*whatif.Change
	// Why is a sentence.
	Why string
	// WaitsFor is set if it needs something that the tool has yet to send.
	WaitsFor *whatif.Need
}

// ReleaseEnd says why a tool exits as it does. It must be asked at that moment.
func ReleaseEnd(sync *release.Sync) (reason *string, culprits []Culprit) {
	for _, item := range sync.Culprits {
		culprit := Culprit{Change: item.Change}
		if sync.Outcome == result.Rejected {
			culprit.Why = RefusedBecause(item.Refusal)
		} else {
			culprit.Why = trouble(sync, item)
			culprit.WaitsFor = deadlocked(item)
		}
		culprits = append(culprits, culprit)
	}
	if len(culprits) == 0 {
		return nil, nil
	}
	text := objectName(culprits[0].Object) + ": " + words.LowerFirst(culprits[0].Why)
	if others := sync.Culprits[1:]; len(others) > 0 {
		is := words.Plural(len(others), "is", "are")
		state := map[result.Outcome]string{result.Rejected: is + " refused", result.Failed: is + " failing", result.TimedOut: is + " unfinished"}
		text += fmt.Sprintf(" %s %s too.", itemNames(others), state[sync.Outcome])
	}
	return &text, culprits
}

// RefusedBecause is a sentence.
func RefusedBecause(refusal *whatif.Refusal) string {
	switch refusal.Cause {
	case whatif.Immutable:
		var fields []string
		for _, field := range refusal.Fields {
			fields = append(fields, "spec."+field.Field)
		}
		return "The API server lets nobody change " + words.List(fields, len(fields)) + "."
	case whatif.ReplicasConflict:
		return "Its autoscaler has moved replicas and so owns that field, which an apply on the server may not overwrite."
	case whatif.RollingUpdateStays:
		return "An apply on the server keeps the rollingUpdate block that was filled in by default, and Recreate may not have one."
	default:
		return "The API server refuses it, as " + refusal.Problem.Message + "."
	}
}

func deadlocked(item *release.Item) *whatif.Need {
	if need := item.UnmetNeed(); need != nil && item.HeldBy != nil && need.On != nil && item.Needed(need).AppliedAt == engine.Never {
		return need
	}
	return nil
}

// trouble says in one sentence why an item has not finished by now.
func trouble(sync *release.Sync, item *release.Item) string {
	m := item.Managed
	need := item.UnmetNeed()
	switch {
	case need != nil && item.HeldBy != nil:
		return waitsFor(sync, item, need)
	case item.Job != nil:
		return jobTrouble(item)
	case m.Settings.Strategy == manifest.OnDelete && sync.Outcome == result.Failed && m.OldPods() == 0:
		return "Its update strategy is OnDelete, for which kubectl rollout status only gives an error."
	case m.Stall().Cause != workload.NothingToDo:
		return Stall(item.Run, m)
	case m.Status().Complete:
		return "It gets ready only after the tool's last look."
	default:
		return fmt.Sprintf("It is still rolling, with %d of %d new pods available.", m.Latest.Tally.Available, m.Settings.Replicas)
	}
}

func waitsFor(sync *release.Sync, item *release.Item, need *whatif.Need) string {
	needed := item.Needed(need)
	switch {
	case needed == nil:
		return fmt.Sprintf("It needs %s, a hook that does not run in a first install.", need.Name)
	case needed.AppliedAt != engine.Never || needed.Managed != nil:
		return fmt.Sprintf("It needs %s, which is not there yet.", objectName(needed.Object))
	}
	what := objectName(needed.Object)
	if stage := stageOf(sync, needed); stage != "" {
		what += " (" + stage + ")"
	}
	if item.Runs {
		return fmt.Sprintf("It needs %s, which is sent only once it has completed: a deadlock.", what)
	}
	return fmt.Sprintf("It needs %s, which is sent only once it is ready: a deadlock.", what)
}

func jobTrouble(item *release.Item) string {
	job := item.Job
	switch cause := item.Managed.Stall().Cause; {
	case job.End == workload.BackoffLimitExceeded && item.Spec.Retries == nil:
		return "It fails."
	case job.End == workload.BackoffLimitExceeded:
		return fmt.Sprintf("It fails %s, which passes its backoffLimit of %d.", words.Count(job.Failures, "time"), item.Spec.Retries.BackoffLimit.Value)
	case job.End == workload.ActiveDeadlineExceeded:
		return fmt.Sprintf("It passes its activeDeadlineSeconds of %d.", item.Spec.Run.ActiveDeadline.Value)
	case job.Failures > 0:
		return fmt.Sprintf("It has failed %s, and is still being retried, each time after twice the wait.", words.Count(job.Failures, "time"))
	case cause == workload.Unschedulable || cause == workload.Refused:
		return Stall(item.Run, item.Managed)
	case item.Spec.Run != nil && item.Spec.Run.Suspended:
		return "It is suspended."
	case item.Runtime.IsNever():
		return "It never ends."
	default:
		return fmt.Sprintf("It is still running, as each of its pods takes %s.", item.Runtime.Time)
	}
}
