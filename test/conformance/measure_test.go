package conformance

import (
	"math"
	"slices"
	"time"

	core "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// extreme is a count's worst value: at any instant, and among those that last. Controllers race each
// other for tens of milliseconds, so two runs agree when the ranges between the two overlap.
type extreme struct{ instant, lasting int }

const lasts = 0.5 // seconds

// worst finds the least value of a count, or with sign -1 the greatest.
func worst(steps []result.Step, sign int, count func(result.Step) int) extreme {
	e := extreme{math.MaxInt, math.MaxInt}
	for i, step := range steps {
		e.instant = min(e.instant, sign*count(step))
		held := sign * count(step)
		for _, later := range steps[i+1:] {
			if later.At >= step.At+lasts && i > 0 {
				break
			}
			if i > 0 { // the first state has lasted since before the run
				held = max(held, sign*count(later))
			}
		}
		e.lasting = min(e.lasting, held)
	}
	return extreme{sign * e.instant, sign * e.lasting}
}

func ready(s result.Step) int     { return s.Ready }
func available(s result.Step) int { return s.Available }
func pods(s result.Step) int      { return s.Old + s.New }

// counting says how to count one workload's pods.
type counting struct {
	app      string
	minReady time.Duration
	isNew    func(*core.Pod) bool
}

// steps turns the pod watch into the counts of a timeline, from the state at a start.
func (c counting) steps(tape []kube.Change, start time.Time) []result.Step {
	live := map[types.UID]*core.Pod{}
	var steps []result.Step
	sample := func(at time.Time) {
		step := result.Step{At: at.Sub(start).Seconds()}
		for _, pod := range live {
			if c.isNew != nil && c.isNew(pod) {
				step.New++
			} else {
				step.Old++
			}
			if since, isReady := readySince(pod); isReady {
				step.Ready++
				if !since.Add(c.minReady).After(at) {
					step.Available++
				}
			}
		}
		steps = append(steps, step)
	}
	for _, change := range tape {
		if steps == nil && change.At.After(start) {
			sample(start)
		}
		if pod := change.Pod; change.Deleted || pod.DeletionTimestamp != nil {
			delete(live, pod.UID)
		} else if pod.Labels["app"] == c.app {
			live[pod.UID] = pod
		}
		if steps != nil {
			sample(change.At)
		}
	}
	sample(time.Now())
	return steps
}

func readySince(pod *core.Pod) (time.Time, bool) {
	i := slices.IndexFunc(pod.Status.Conditions, func(c core.PodCondition) bool { return c.Type == core.PodReady && c.Status == core.ConditionTrue })
	if i < 0 {
		return time.Time{}, false
	}
	return pod.Status.Conditions[i].LastTransitionTime.Time, true
}
