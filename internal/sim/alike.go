package sim

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// likeness is all that the plain restart of a workload with no surroundings depends on. Many workloads
// differ only in what a controller never sees, and one run does for them all.
type likeness struct {
	kind, strategy, podManagement           string
	replicas, minReady, deadline, partition int
	surge, unavailable                      manifest.Count
	paused, unavailableGate, terse          bool
	pace                                    kubelet.Pace
	// pods encodes a new pod's life, and how long a new and an old one take to go.
	pods string
}

// likenessOf reports false for a scenario that depends on more.
func (s *Simulator) likenessOf(scenario whatif.Scenario, pace kubelet.Pace) (likeness, bool) {
	spec := scenario.Spec
	if s.HasNodes() || len(scenario.Events) > 0 || scenario.Timeline || !spec.Scales() || len(scenario.Workload.Quotas) > 0 {
		return likeness{}, false
	}
	fresh := kubelet.PodOn(s.cluster, spec.App)
	old := fresh
	if scenario.Running != nil {
		old.App = *scenario.Running
	}
	life, pods := fresh.Life(pace), make([]byte, 0, 256)
	for _, seconds := range []float64{life.Runs, life.FlapsEvery, fresh.Gone(pace), old.Gone(pace)} {
		pods = binary.LittleEndian.AppendUint64(pods, math.Float64bits(seconds))
	}
	for _, c := range life.Changes {
		pods = append(binary.LittleEndian.AppendUint64(pods, math.Float64bits(c.At)), byte(oneIf(c.Ready)+2*oneIf(c.Serving)+4*oneIf(c.Kill != nil)))
	}
	return likeness{
		spec.Kind, spec.Strategy.Value, spec.PodManagement.Value, spec.Replicas, spec.MinReady.Value, spec.Deadline.Value, spec.Partition.Value,
		spec.MaxSurge.Value, spec.MaxUnavailable.Value, spec.Paused.Value, spec.UnavailableGate, scenario.Terse, pace, string(pods),
	}, true
}

// playedRuns holds only runs without a reason, since that names the workload's own pods.
type playedRuns struct {
	mu   sync.Mutex
	runs map[likeness]*result.Rollout
}

func (p *playedRuns) find(key likeness) (result.Rollout, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.runs[key]; known != nil {
		return unshared(*known), true
	}
	return result.Rollout{}, false
}

func (p *playedRuns) keep(key likeness, run result.Rollout) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.runs == nil {
		p.runs = map[likeness]*result.Rollout{}
	}
	if run.Reason == nil {
		p.runs[key] = new(unshared(run))
	}
}

// unshared is a copy that its receiver may change. A run that is kept has no timeline, pods or working.
func unshared(run result.Rollout) result.Rollout {
	run.Seconds = copyOf(run.Seconds)
	run.FinishesAfter = copyOf(run.FinishesAfter)
	run.Notes = slices.Clone(run.Notes)
	run.Helm = copyOf(run.Helm)
	if run.Helm != nil {
		run.Helm.Helm3After = copyOf(run.Helm.Helm3After)
		run.Helm.Helm4After = copyOf(run.Helm.Helm4After)
	}
	return run
}

func copyOf[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}
