package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

type releaseLog []result.SyncEvent

func (l *releaseLog) add(at float64, action string, item *release.Item, message string) {
	if at == engine.Never {
		return
	}
	event := result.SyncEvent{At: kubelet.Round(at), Action: action, Message: message}
	if item != nil {
		event.Object = new(item.Object.Ref())
	}
	*l = append(*l, event)
}

func releaseTimeline(sync *release.Sync) []result.SyncEvent {
	var log releaseLog
	log.add(0, "begin", nil, "The tool starts")
	for _, item := range sync.Items {
		if item.IsActive() && item.Refusal == nil {
			log.add(item.DoneAt, "done", item, objectName(item.Object)+" "+doneVerb(item))
		}
	}
	for _, item := range sync.Items {
		name := objectName(item.Object)
		switch {
		case wasRefused(sync, item):
			log.add(sync.EndedAt, "refuse", item, name+" is refused")
		case item.IsDeleted:
			log.add(item.AppliedAt, "delete", item, name+" is deleted")
		case item.IsActive():
			log.add(item.AppliedAt, "apply", item, name+" is applied")
		}
	}
	for _, step := range sync.Steps {
		if step.To > step.From {
			log.add(step.From, "step", nil, stepTitle(sync, step))
		}
	}
	log.add(sync.EndedAt, "end", nil, "The release ends: "+string(sync.Outcome))
	slices.SortStableFunc(log, func(a, b result.SyncEvent) int { return cmp.Compare(a.At, b.At) })
	return log
}

func doneVerb(item *release.Item) string {
	switch {
	case item.IsDeleted:
		return "has no pod left"
	case item.Job == nil:
		return "has rolled out"
	case item.Job.End == workload.Succeeded:
		return "is complete"
	default:
		return "has failed"
	}
}

func stepTitle(sync *release.Sync, step *release.Step) string {
	first := step.Items[0]
	switch step.Kind {
	case release.Hook:
		return fmt.Sprintf("Waiting for the %s hook %s", stageOf(sync, first), first.Object.Name)
	case release.RolloutStatus:
		return "kubectl rollout status waits for " + objectName(first.Object)
	case release.Wave:
		return fmt.Sprintf("Waiting for %s to be healthy", cmp.Or(stageOf(sync, first), "the Application"))
	default:
		return "Waiting for " + words.Count(len(step.Items), "object")
	}
}
