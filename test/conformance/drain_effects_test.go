package conformance

import (
	"maps"
	"slices"
	"time"

	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// effects counts what a drain does to each workload, under keys such as "web evictions" and "db left-pending".
// Pods are not named, as which of a workload's goes first is a race.
type effects map[string]int

func forecastEffects(forecast *result.Drain) effects {
	e := effects{}
	for _, w := range forecast.Workloads {
		e[w.Name+" evictions"] = w.Evictions
		e[w.Name+" least ready"] = w.MinReady
		e[w.Name+" least available"] = w.MinAvailable
	}
	for _, loss := range forecast.Lost {
		e[loss.Workload+" "+loss.Cause]++
	}
	return e
}

func (s *drain) measureEffects(stage stage, start time.Time) effects {
	e := effects{}
	tape := stage.Tape(stage.namespace)
	for _, w := range s.workloads {
		steps := counting{app: w.Name, minReady: w.minReady}.steps(tape, start)
		e[w.Name+" least ready"] = worst(steps, 1, ready).instant
		e[w.Name+" least available"] = worst(steps, 1, available).instant
	}
	last := map[types.UID]kube.Change{}
	for _, change := range tape {
		last[change.Pod.UID] = change
	}
	for _, change := range last {
		for _, fate := range fates(change) {
			e[change.Pod.Labels["app"]+" "+fate]++
		}
	}
	jobs, err := stage.Client.BatchV1().Jobs(stage.namespace).List(stage.t.Context(), meta.ListOptions{})
	if err != nil {
		stage.t.Fatal(err)
	}
	for _, job := range jobs.Items {
		if slices.ContainsFunc(job.Status.Conditions, func(c batch.JobCondition) bool { return c.Type == batch.JobFailureTarget }) {
			e[job.Name+" job-failed"]++
		}
	}
	return e
}

// fates says what became of a pod, from the last that was seen of it.
func fates(last kube.Change) []string {
	pod := last.Pod
	switch disruptionOf(pod) {
	case core.PodReasonPreemptionByScheduler:
		return []string{"preempted"}
	case "EvictionByEvictionAPI":
		all := []string{"evictions"}
		if len(pod.OwnerReferences) == 0 {
			all = append(all, "bare-pod")
		}
		if slices.ContainsFunc(pod.Spec.Volumes, func(v core.Volume) bool { return v.EmptyDir != nil }) {
			all = append(all, "empty-dir")
		}
		return all
	}
	if !last.Deleted && pod.Spec.NodeName == "" {
		return []string{"left-pending"}
	}
	return nil
}

func disruptionOf(pod *core.Pod) (reason string) {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == core.DisruptionTarget {
			return condition.Reason
		}
	}
	return ""
}

func (d *differences) effects(forecast *result.Drain, measured effects) {
	expected := forecastEffects(forecast)
	// A Pending replacement that holds up the drain is reported as the blocker, and not again as a loss.
	for _, blocker := range forecast.Blockers {
		waitsForRoom := blocker.Cause == "replacement-volume-bound" || blocker.Cause == "replacement-unschedulable"
		reached := expected[blocker.Workload+" evictions"] > 0 // or it would block only once another blocker is mended
		if waitsForRoom && reached {
			key := blocker.Workload + " left-pending"
			expected[key] = max(measured[key], 1)
		}
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(expected)), maps.Keys(measured))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		d.equal(key, expected[key], measured[key])
	}
}
