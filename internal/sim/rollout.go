package sim

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// Rollout plays a scenario at each pace. The typical run gives everything but the ends of the window.
func (s *Simulator) Rollout(ctx context.Context, scenario whatif.Scenario) (result.Rollout, error) {
	typical, err := s.RolloutAt(ctx, scenario, kubelet.Typical)
	if err != nil {
		return typical, err
	}
	scenario.Timeline = false
	for _, pace := range []kubelet.Pace{kubelet.Fast, kubelet.Slow} {
		other, err := s.RolloutAt(ctx, scenario, pace)
		if err != nil {
			return typical, err
		}
		switch {
		case other.Outcome == typical.Outcome && other.Seconds != nil:
			typical.Seconds.Min = min(typical.Seconds.Min, other.Seconds.Typical)
			typical.Seconds.Max = max(typical.Seconds.Max, other.Seconds.Typical)
			requests.Widen(typical.Traffic, other.Traffic)
		case other.Outcome.Failed() && !typical.Outcome.Failed():
			typical.Notes = append(typical.Notes, "Within the windows it can also end as "+string(other.Outcome)+": "+*other.Reason)
		}
	}
	explain.Traffic(typical.Traffic, explain.Served{
		Cluster:  s.cluster,
		Traffic:  &scenario.Workload.Traffic,
		Stopping: *cmp.Or(scenario.Running, &scenario.Spec.App),
		Starting: scenario.Last().App,
	})
	return typical, nil
}

// RolloutAt plays a scenario once. Its traffic has only figures.
func (s *Simulator) RolloutAt(ctx context.Context, scenario whatif.Scenario, pace kubelet.Pace) (result.Rollout, error) {
	if err := checkSize(scenario.MostReplicas(), 0); err != nil {
		return result.Rollout{}, err
	}
	if restart, isPlain := s.plainRestartOf(scenario, pace); isPlain {
		out, err := s.cache.play(ctx, restart)
		// A reason names the workload's own pods and containers, which a plain restart does not know.
		if err != nil || out.Outcome == result.Complete || scenario.Terse {
			return out, err
		}
	}
	return s.playScenario(ctx, scenario, pace)
}

func (s *Simulator) playScenario(ctx context.Context, scenario whatif.Scenario, pace kubelet.Pace) (result.Rollout, error) {
	events, err := scenario.OrderedEvents()
	if err != nil {
		return result.Rollout{}, err
	}
	c, err := s.clusterAround(scenario)
	if err != nil {
		return result.Rollout{}, err
	}
	defer c.state.Rollback()
	run := c.newRun(pace, scheduler.ToNewest)
	firstInstall := events[0].Verb == whatif.Create
	w := startWorkload(run, scenario, firstInstall)

	watch := watchRollout(run, w)
	watch.terse = scenario.Terse
	if !scenario.Terse {
		watch.requests = requests.ObserveServed(run, w.Pods, scenario.Spec.Workload)
	}
	if scenario.Timeline {
		watch.timeline = explain.RecordTimeline(run, w)
		if !firstInstall {
			watch.timeline.Begin(slices.ContainsFunc(events, changesTemplate))
		}
	}
	newKubectl(run, w, watch, scenario).schedule(events)
	if err := run.Play(ctx); err != nil {
		return result.Rollout{}, err
	}
	return watch.finish(), nil
}

func changesTemplate(event whatif.Event) bool {
	return event.Verb == whatif.Restart || event.Verb == whatif.Apply
}

// clusterAround is the cluster that a scenario's workload rolls in.
func (s *Simulator) clusterAround(scenario whatif.Scenario) (simulated, error) {
	declared := scenario.Workload
	if s.HasNodes() && !scenario.Roomy {
		return s.placedCluster(&declared.Object)
	}
	return s.emptyCluster(declared, declared.Count.Value)
}

// startWorkload replaces the workload's pods in the cluster with what runs before the first event.
func startWorkload(run *engine.Run, scenario whatif.Scenario, firstInstall bool) *workload.Managed {
	state := run.State
	owner := state.Workload(scenario.Workload)
	nodes := takeOut(state, owner)
	spec := scenario.Spec
	if scenario.Running != nil && !firstInstall {
		spec.App = *scenario.Running
	}
	settings := workload.SettingsOf(spec.Workload, spec.Replicas, state.Cluster.Options.Version)
	w := workload.Manage(run, owner, settings, workload.NewTemplate(state, owner, spec.Workload, spec.App, 1))
	if !firstInstall {
		startAvailable(run, w, spec.Template, nodes)
	}
	for _, quota := range scenario.Workload.Quotas {
		run.SetQuotaUse(quota, quota.UseWith(scenario.Workload, spec.App.Template, w.Pods.Tally.Active))
	}
	return w
}

// startAvailable gives a workload a full set of pods that have long been up, on the given nodes as far as those go.
func startAvailable(run *engine.Run, w *workload.Managed, spec *manifest.Template, nodes []*engine.Node) {
	for i, pod := range newPods(run.State, w.Pods.Workload, w.Settings, w.Latest.Template, spec) {
		var node *engine.Node
		if i < len(nodes) && pod.TargetNode() == nil && scheduler.ReachesVolumes(pod, nodes[i]) {
			node = nodes[i]
		}
		settle(run.State, run.Scheduler, pod, node)
		if !pod.Started {
			run.Queue.Add(pod)
		}
		pod.ReadyAt = -1 // before any pod of the run
		w.Latest.Created++
		w.Adopt(pod, w.Latest)
	}
}
