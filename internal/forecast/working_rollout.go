package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

func (f *Forecaster) rolloutWorking(s *figureList, w *cluster.Workload, spec whatif.Spec, r *result.Rollout) {
	s.topic = "rollout"
	s.container = ""
	count := w.Count
	if spec.Replicas != count.Value {
		count = spec.Workload.Replicas
	}
	limitsWorking(s, spec, r).from(of(count), of(spec.Strategy))

	pod := f.pod(spec.App)
	if r.Outcome != result.Complete {
		outcome := s.add("Outcome", "%s", r.Outcome).sum("%s", *r.Reason)
		if r.Outcome == result.DeadlineExceeded {
			outcome.from(of(spec.Deadline))
		}
	} else if r.Waves > 0 {
		wave := words.Exact(pod.Life(kubelet.Typical).FirstReady()) + " to get ready"
		if spec.MinReady.Value > 0 {
			wave += fmt.Sprintf(" + %ds minReadySeconds", spec.MinReady.Value)
		}
		if spec.Descriptor().ReplacesInPlace() && r.MaxSurge == 0 || spec.Strategy.Value == manifest.Recreate {
			wave = words.Exact(pod.Gone(kubelet.Typical)) + " for the old pod to go + " + wave
		}
		duration := s.add("Duration", "%s", window(r.Seconds))
		for _, step := range slices.Backward(r.Timeline) {
			if step.Action == "event" && step.At > 0 {
				duration.sum("counted from the start of the scenario, whose last event is at %s", words.Seconds(step.At))
				break
			}
		}
		if spec.Argo != nil && timeInSteps(spec.Argo) != "" {
			duration.sum("%s", timeInSteps(spec.Argo))
		}
		duration.sum("%s of about %s", words.Count(r.Waves, "wave"), wave).
			sum("each second of start time adds %ds, in steps of the probe's period", r.Waves).
			from(startupOf(pod, pod.Main), of(spec.MinReady))
	}

	serving := s.add("Least serving", "%d of %d", r.MinServing, r.Replicas).
		sum("least ready %d, least available %d", r.MinReady, r.MinAvailable)
	if r.MinServing < r.MinReady {
		serving.sum("with no readiness probe, pods count as ready before they can serve")
	}
	s.add("Peak pods", "%d", r.PeakPods).sum("%d with the terminating ones, which the nodes must still hold", r.PeakWithTerminating)
}

func limitsWorking(s *figureList, spec whatif.Spec, r *result.Rollout) figure {
	limits := s.add("Limits", "%d extra, %d unavailable", r.MaxSurge, r.MaxUnavailable)
	resolved := func(count document.Field[manifest.Count], key, direction string, value int) {
		limits.from(of(count))
		if count.Value.Percent {
			limits.sum("%s: %s of %d, rounded %s = %d", key, count.Value, r.Replicas, direction, value)
		}
	}
	switch {
	case spec.Strategy.Value == manifest.Recreate:
		limits.sum("Recreate stops every old pod before it starts a new one")
	case spec.Strategy.Value == manifest.OnDelete:
		limits.sum("OnDelete replaces no pod by itself")
	case spec.Argo != nil && spec.Argo.Switches:
		limits.sum("its traffic is switched between sets, which jump to their sizes")
	case spec.RolledBy(manifest.StatefulSetController):
		limits.sum("a StatefulSet has no surge: it replaces pods in place, from the highest ordinal down to %d", spec.Partition.Value)
		resolved(spec.MaxUnavailable, "maxUnavailable", "down to at least 1", r.MaxUnavailable)
		limits.from(of(spec.Partition), of(spec.PodManagement))
	case spec.RolledBy(manifest.DaemonSetController):
		resolved(spec.MaxSurge, "maxSurge", "up", r.MaxSurge)
		resolved(spec.MaxUnavailable, "maxUnavailable", "up", r.MaxUnavailable)
	default:
		down := spec.MaxUnavailable.Value.Down(r.Replicas)
		resolved(spec.MaxSurge, "maxSurge", "up", r.MaxSurge)
		resolved(spec.MaxUnavailable, "maxUnavailable", "down", down)
		if down < r.MaxUnavailable {
			limits.sum("both come to 0, so 1 pod may be unavailable")
		}
	}
	return limits
}

func brokenWorking(s *figureList, w *cluster.Workload, broken *result.BrokenRelease) {
	const name = "A broken version"
	switch {
	case broken.Outcome == result.Aborted:
		s.add(name, "is aborted after %s", words.Seconds(*broken.FailsAfter)).
			sum("%s keep serving, and the rest come back", words.Count(broken.MinServing, "old pod")).from(of(w.Deadline))
	case broken.FailsAfter != nil:
		s.add(name, "is reported as failed after %s", words.Seconds(*broken.FailsAfter)).
			sum("%s keep serving; nothing is rolled back", words.Count(broken.MinServing, "old pod")).from(of(w.Deadline))
	case broken.Outcome == result.Complete && w.Count.Value > 0:
		s.add(name, "is reported as a success").sum("no probe holds it back, and %d pods serve", broken.MinServing)
	case broken.Outcome == result.Stuck && !w.Descriptor().HasDeadline:
		s.add(name, "is never reported as failed").sum("a %s has no progress deadline; it waits with %d serving", w.Kind, broken.MinServing)
	case broken.Outcome == result.Stuck && w.InvalidSpec == nil:
		s.add(name, "is never reported as failed").sum("each brief spell of readiness resets the progress deadline")
	}
}
