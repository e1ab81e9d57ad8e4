package forecast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// Check gives the figures of each chosen workload, and the findings.
func (f *Forecaster) Check(ctx context.Context, withWorking bool) (*result.Check, error) {
	check, _, err := f.CheckWithFixes(ctx, withWorking)
	return check, err
}

// CheckWithFixes also gives the edits behind each finding's fix.
func (f *Forecaster) CheckWithFixes(ctx context.Context, withWorking bool) (*result.Check, []rules.Fix, error) {
	return f.checkOver(ctx, f.cluster.Set.Stored, withWorking)
}

// checkOver takes the objects as updates of the stored ones, which may be nil.
func (f *Forecaster) checkOver(ctx context.Context, stored *manifest.Set, withWorking bool) (*result.Check, []rules.Fix, error) {
	out := &result.Check{Header: f.header(), Workloads: make([]result.Workload, len(f.chosen)), Budgets: []result.Budget{}}
	restarts := map[*cluster.Workload]*result.Rollout{}
	allowances := map[*cluster.Budget]cluster.Allowance{}
	for _, b := range f.cluster.Budgets {
		allowances[b] = b.AtRest()
	}
	failures := make([]error, len(f.chosen))
	f.eachChosen(func(i int, w *cluster.Workload) {
		failures[i] = ctx.Err()
		if failures[i] != nil {
			return
		}
		figures := &out.Workloads[i]
		*figures = f.workload(w, allowances)
		failures[i] = f.addRollouts(ctx, w, figures)
		if withWorking && ctx.Err() == nil {
			figures.Working = f.working(w, figures)
		}
	})
	for i, w := range f.chosen {
		if tooLarge, ok := errors.AsType[sim.TooLarge](failures[i]); ok {
			leaveOut(&out.Header, w, "its rollout is not simulated: "+tooLarge.Error())
		} else if failures[i] != nil {
			return nil, nil, failures[i]
		}
		restarts[w] = out.Workloads[i].Rollout
	}
	for _, b := range f.cluster.Budgets {
		if budget, wanted := f.budget(b, allowances[b]); wanted {
			out.Budgets = append(out.Budgets, budget)
		}
	}
	found := rules.Run(rules.Input{Cluster: f.cluster, Stored: stored, Restarts: restarts, Simulate: func(s whatif.Scenario) *result.Rollout {
		if rollout, err := f.sim.RolloutAt(ctx, s, kubelet.Typical); err == nil {
			return &rollout
		}
		return nil
	}})
	out.Findings = found.Findings
	out.Ignored = found.Ignored
	out.Assumptions = append(out.Assumptions, f.rolloutAssumptions(f.chosen)...)
	if f.cluster.Options.Only == nil && f.cluster.Options.Namespace == "" {
		for _, ignore := range found.UnusedIgnores {
			if ignore.Name != "" && f.hasObject(ignore.Match) {
				out.Assumptions = append(out.Assumptions, unusedIgnore.about(fmt.Sprintf("%s ignores %s", ignore.At, ignore.Rule)))
			}
		}
	}
	return out, found.Fixes, ctx.Err()
}

// hasObject tells an entry that has gone stale from one about a part of the project that was not given.
func (f *Forecaster) hasObject(match config.Match) bool {
	for _, o := range f.cluster.Set.Modelled() {
		if match.Matches(o) {
			return true
		}
	}
	return false
}

func (f *Forecaster) workload(w *cluster.Workload, allowances map[*cluster.Budget]cluster.Allowance) result.Workload {
	pod := f.pod(w.App)
	out := result.Workload{
		Object: w.Ref(), Position: w.At.Position(), Variant: f.cluster.IsVariant(&w.Object), Rejected: w.Rejection() != nil,
		Target: w.Target(), Unknown: unknownFields(w), Unshown: w.UnshownKeys(),
		ReadyAfter: pod.PodReadyAfter(), Measured: measured(w.Measured), Containers: []result.Container{}, Budgets: []string{},
	}
	if w.Rolls() {
		out.Replicas = new(w.Count.Value)
		out.ReplicasFrom = w.CountFrom
	}
	if w.Traffic.Served {
		out.RequestsStopAfter = new(max(w.Traffic.Lags().Leave.Max, kubelet.ProxyLag))
	}
	for _, c := range w.Template.Containers {
		if c.Role != manifest.Init {
			out.Containers = append(out.Containers, container(pod, c))
		}
	}
	for _, b := range w.Budgets {
		out.Budgets = append(out.Budgets, b.Name)
		if allowed := allowances[b].Allowed; out.DisruptionsAllowed == nil || allowed < *out.DisruptionsAllowed {
			out.DisruptionsAllowed = &allowed
		}
	}
	if overlap, _ := f.cluster.Overlapping(w); overlap != nil {
		out.DisruptionsAllowed = new(0)
	}
	return out
}

func container(pod kubelet.Pod, c *manifest.Container) result.Container {
	times := pod.Times(c)
	out := result.Container{
		Name: c.Name, Main: c == pod.Main, Sidecar: c.Role == manifest.Sidecar,
		Startup: appTime(times.Startup), Shutdown: appTime(times.Shutdown),
		StartBudget: pod.StartBudget(c), SurvivesStartup: pod.Survives(c), ReadyAfter: pod.ReadyAfter(c),
		UnreadyAfter: kubelet.UnreadyAfter(c), WedgedKilledAfter: kubelet.WedgedKilledAfter(c),
	}
	out.Unshown = slices.Clone(c.Unshown)
	if grace := pod.Template.Grace; grace.Unknown {
		out.Unshown = append(out.Unshown, grace.Key())
	}
	out.SigtermAfter, out.SigkillAfter = pod.Signals(c)
	out.SecondsToExit = kubelet.Round(out.SigkillAfter.Typical - out.SigtermAfter.Typical)
	return out
}

func appTime(t config.Time) *result.AppTime {
	if !t.Written {
		return nil
	}
	return &result.AppTime{Seconds: kubelet.Window(t.Min, t.Middle(), t.Max), Source: t.Field(t), Measured: t.Bound != nil}
}

func measured(m *cluster.Measured) *result.Measured {
	if m == nil {
		return nil
	}
	sample := func(s config.Spread) result.Sample { return result.Sample{Median: s.Median, Slowest: s.Slowest} }
	return &result.Measured{Pods: m.Pods, LeftOut: m.LeftOut, ToProcess: sample(m.ToProcess), ToReady: sample(m.ToReady)}
}

func (f *Forecaster) addRollouts(ctx context.Context, w *cluster.Workload, out *result.Workload) error {
	if !w.Rolls() {
		return nil
	}
	scenario := f.restart(w)
	restart, err := f.sim.Rollout(ctx, scenario)
	if err != nil {
		return err
	}
	describeRollout(&restart, w, w.App)
	out.Rollout = &restart
	out.BrokenRelease, err = f.brokenRelease(ctx, scenario)
	return err
}

// restart is a workload's plain restart. A start time of never describes the release, not what runs now.
func (f *Forecaster) restart(w *cluster.Workload) whatif.Scenario {
	scenario := whatif.RestartOf(w)
	if f.cluster.Options.Times.Startup.IsNever() && scenario.Running == nil {
		scenario.Running = new(f.cluster.WithoutFlags(w))
	}
	return scenario
}

func (f *Forecaster) brokenRelease(ctx context.Context, scenario whatif.Scenario) (*result.BrokenRelease, error) {
	scenario.Running = cmp.Or(scenario.Running, new(scenario.Spec.App))
	scenario.Terse = true
	scenario.Spec.App = scenario.Spec.App.WithStartup(config.Never(document.Flag("--startup")))
	rollout, err := f.sim.RolloutAt(ctx, scenario, kubelet.Typical)
	if err != nil {
		return nil, err
	}
	broken := &result.BrokenRelease{Outcome: rollout.Outcome, MinServing: rollout.MinServing}
	if rollout.Outcome == result.DeadlineExceeded || rollout.Outcome == result.Aborted {
		broken.FailsAfter = new(math.Floor(rollout.Seconds.Typical)) // the fraction is only the controller's lag
	}
	return broken, nil
}

func (f *Forecaster) budget(b *cluster.Budget, status cluster.Allowance) (budget result.Budget, wanted bool) {
	budget = result.Budget{
		Namespace: b.Namespace, Name: b.Name, Position: b.At.Position(), Target: b.At.File.Target.Name, Workloads: []result.Object{},
		ExpectedPods: status.Expected, DesiredHealthy: status.Desired, DisruptionsAllowed: status.Allowed,
	}
	wanted = f.cluster.Options.Only == nil && f.cluster.InFocus(&b.Object)
	for _, w := range b.Selected {
		budget.Workloads = append(budget.Workloads, w.Ref())
		wanted = wanted || f.cluster.Concerns(w) && f.cluster.Reports(&w.Object)
	}
	return budget, wanted && f.cluster.Shows(&b.Object)
}
