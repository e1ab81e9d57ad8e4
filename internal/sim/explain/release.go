package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Release describes a run in which nothing is left to happen, but for the reason of its outcome.
func Release(sync *release.Sync) result.Sync {
	out := result.Sync{
		Tool:       sync.Tool.Name,
		Measured:   sync.Tool.Measured,
		Install:    sync.Install,
		Outcome:    sync.Outcome,
		Seconds:    kubelet.Window(sync.EndedAt, sync.EndedAt, sync.EndedAt),
		Timeout:    finite(sync.StepTimeout()),
		BreakEvens: []result.BreakEven{},
		Workloads:  []result.SyncedWorkload{},
		Jobs:       []result.SyncedJob{},
		Services:   syncedServices(sync.Services),
		Refused:    []result.Object{},
		Notes:      []string{},
	}
	if sync.Outcome == result.Complete {
		out.LongestStep = finite(sync.LongestStep())
	}
	critical := sync.CriticalPath()
	for _, item := range sync.Items {
		switch {
		case item.Rolls():
			out.Workloads = append(out.Workloads, syncedWorkload(sync, item, critical[item]))
		case item.Runs:
			out.Jobs = append(out.Jobs, syncedJob(sync, item, critical[item]))
		}
		if wasRefused(sync, item) {
			out.Refused = append(out.Refused, item.Object.Ref())
		}
		out.LowerBound = out.LowerBound || item.AppliedAt != engine.Never && item.HasUnknownTime()
	}
	out.Timeline = releaseTimeline(sync)
	return out
}

func finite(seconds float64) *float64 {
	if seconds == engine.Never {
		return nil
	}
	return new(kubelet.Round(seconds))
}

func wasRefused(sync *release.Sync, item *release.Item) bool {
	return item.Refusal != nil && sync.Outcome == result.Rejected && slices.Contains(sync.Culprits, item)
}

func activity(sync *release.Sync, item *release.Item, critical bool) result.Activity {
	a := result.Activity{Stage: stageOf(sync, item), Critical: critical}
	if item.AppliedAt == engine.Never || item.AppliedAt == item.DoneAt || !item.IsActive() {
		return a
	}
	a.From = finite(item.AppliedAt)
	a.To = finite(item.DoneAt)
	if a.To == nil || item.Job != nil && item.Job.End != workload.Succeeded {
		a.Trouble = trouble(sync, item)
	}
	return a
}

// stageOf names a hook's event, or a sync wave.
func stageOf(sync *release.Sync, item *release.Item) string {
	if sync.Tool == release.ArgoCD {
		phase := [...]string{whatif.Before: "PreSync", whatif.During: "Sync", whatif.After: "PostSync"}[item.Phase]
		switch {
		case item.Wave == nil && !item.IsHook:
			return ""
		case item.Wave == nil || *item.Wave == 0 && item.Phase != whatif.During:
			return phase
		case item.Phase == whatif.During:
			return fmt.Sprintf("wave %d", *item.Wave)
		}
		return fmt.Sprintf("%s %d", phase, *item.Wave)
	}
	action := "upgrade"
	if sync.Install {
		action = "install"
	}
	return [...]string{whatif.Before: "pre-" + action, whatif.During: "", whatif.After: "post-" + action}[item.Phase]
}

func syncedWorkload(sync *release.Sync, item *release.Item, critical bool) result.SyncedWorkload {
	w := result.SyncedWorkload{
		Object:     item.Object.Ref(),
		Position:   item.Object.At.Position(),
		Action:     actionOf(sync, item),
		Restarted:  item.Restarted,
		Activity:   activity(sync, item, critical),
		PodsBefore: item.PodsBefore,
	}
	if item.HasNewTemplate {
		w.Change = templateChange(item.Running.Template, item.Spec.Template)
	}
	if item.Managed == nil {
		return w
	}
	item.Extremes.Stop()
	if !item.IsDeleted || item.AppliedAt == engine.Never {
		w.Replicas = item.Managed.Settings.Replicas
	}
	w.MinReady = item.Extremes.LeastReady.Value
	w.MinServing = item.Extremes.LeastServing.Value
	w.PeakPods = item.Extremes.PeakActive
	w.FinalReady = item.Managed.Pods.Tally.Ready
	w.Down = item.ServedBefore && w.Replicas > 0 && w.MinServing == 0
	w.DownFor = timeAtZero(item.Extremes.LeastServing, w.Down)
	if item.Requests != nil && w.From != nil {
		w.Traffic = item.Requests.Traffic(false)
		Traffic(w.Traffic, Served{Cluster: item.Run.State.Cluster, Traffic: &item.Workload.Traffic, Stopping: item.Running.App, Starting: item.Spec.App})
	}
	return w
}

func timeAtZero(low engine.Low, isDown bool) *float64 {
	switch {
	case !isDown:
		return new(0.0)
	case low.Lasts():
		return nil
	default:
		return finite(low.Seconds)
	}
}

func actionOf(sync *release.Sync, item *release.Item) string {
	switch {
	case wasRefused(sync, item):
		return "refused"
	case item.HasLeft && !item.IsDeleted:
		return "left"
	case !item.IsActive():
		return "none"
	case item.AppliedAt == engine.Never:
		return "not-reached"
	case item.HasLeft:
		return "delete"
	case item.Running == nil:
		return "create"
	case item.Restarted:
		return "restart"
	case item.HasNewTemplate && item.DoneAt == engine.Never && isHeld(item.Managed):
		return "held"
	case item.HasNewTemplate && item.DoneAt == engine.Never: // it tries to, and gets no pod
		return "restart"
	case item.Spec.Replicas != item.PodsBefore:
		return "scale"
	case item.PodsBefore > 0: // a partition keeps every pod
		return "held"
	default:
		return "none"
	}
}

func isHeld(m *workload.Managed) bool {
	return m.Settings.Paused || m.Settings.Strategy == manifest.OnDelete
}

// templateChange names the first difference that a reader would look for. It shows no value but an image's.
func templateChange(old, now *manifest.Template) string {
	for _, c := range now.Containers {
		if was := old.Container(c.Name); was == nil {
			return "new container " + c.Name
		} else if was.Image.Value != c.Image.Value {
			return imageChange(was, c)
		}
	}
	for _, a := range now.Annotations {
		if old.Annotations.Get(a.Name).Value != a.Value {
			return "annotation " + a.Name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(now.Labels.Value)) {
		if old.Labels.Value[key] != now.Labels.Value[key] {
			return "label " + key
		}
	}
	return "the pod template"
}

func imageChange(was, now *manifest.Container) string {
	const longestTag = 20
	repository := now.Repository()
	if was.Repository() != repository || len(was.Image.Value) <= len(repository) || len(now.Image.Value) <= len(repository) {
		return "image " + now.Image.Value
	}
	tag := func(c *manifest.Container) string {
		text := []rune(c.Image.Value[len(repository)+1:])
		if len(text) > longestTag {
			return string(text[:longestTag-3]) + "..."
		}
		return string(text)
	}
	return "image " + tag(was) + " to " + tag(now)
}

func syncedJob(sync *release.Sync, item *release.Item, critical bool) result.SyncedJob {
	job := result.SyncedJob{Object: item.Object.Ref(), Position: item.Object.At.Position(), Activity: activity(sync, item, critical)}
	if item.Job == nil {
		return job
	}
	job.Failures = item.Job.Failures
	switch item.Job.End {
	case workload.Unfinished:
		job.Outcome = result.Stuck
	case workload.Succeeded:
		job.Outcome = result.Complete
	default:
		job.Outcome = result.Failed
	}
	return job
}

func syncedServices(services *release.Services) []result.SyncedService {
	synced := []result.SyncedService{}
	for _, s := range services.All {
		if !s.IsTouched && !s.SelectorMoves {
			continue
		}
		isDown := s.Before > 0 && s.Least.Value == 0 && !s.IsDeleted
		synced = append(synced, result.SyncedService{
			Namespace:       s.Namespace,
			Name:            s.Name,
			EndpointsBefore: s.Before,
			MinEndpoints:    s.Least.Value,
			SelectorMoves:   s.SelectorMoves,
			Down:            isDown,
			DownFor:         timeAtZero(s.Least, isDown),
		})
	}
	return synced
}

// OtherOutcome notes how a faster or slower run ends.
func OtherOutcome(outcome result.Outcome) string {
	verb := map[result.Outcome]string{result.Complete: "complete", result.TimedOut: "time out", result.Failed: "fail"}[outcome]
	return "It is a close call: within the windows it can also " + verb + "."
}

func objectName(o *manifest.Object) string { return o.Kind + " " + o.Name }

func itemNames(items []*release.Item) string {
	const mostNamed = 3
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = objectName(item.Object)
	}
	return words.List(names, mostNamed)
}
