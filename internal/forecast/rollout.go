package forecast

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Script is what is done to the workloads.
type Script struct {
	Events []whatif.Event
	// Applied holds the objects of each file that an event applies.
	Applied map[string]*manifest.Set
	// Try changes settings, in the input and in what is applied.
	Try     []string
	Working bool
}

// Rollout plays a script on each chosen workload. If it applies files, that means the workloads in them.
func (f *Forecaster) Rollout(ctx context.Context, script Script) (*result.Rollouts, error) {
	out := &result.Rollouts{Header: f.header(), Rollouts: []result.Rollout{}}
	applied := map[string]*cluster.Cluster{}
	for _, event := range script.Events {
		if event.Verb == whatif.Apply && applied[event.File] == nil {
			options := f.cluster.Options
			options.Replicas = document.Field[int]{} // the what-if is about the start
			options.Config.Mistakes = nil
			options.Focus = nil
			if f.target != nil {
				options.Only = f.target.within(script.Applied[event.File])
			}
			applied[event.File] = cluster.New(script.Applied[event.File], options)
			for _, unread := range applied[event.File].Unread {
				out.Unread = append(out.Unread, unread.Result())
			}
		}
	}
	workloads, err := f.rolling(script, applied)
	if err != nil && len(out.Unread) == 0 {
		return nil, err
	}
	var released []*cluster.Workload
	for _, w := range workloads {
		scenario, release, err := f.scenario(w, script, applied)
		var rollout result.Rollout
		if err == nil {
			rollout, err = f.play(ctx, scenario, script)
		}
		switch tooLarge, isTooLarge := errors.AsType[sim.TooLarge](err); {
		case isTooLarge:
			out.Unread = append(out.Unread, document.UnreadAt(w.At, w.ID()+": "+tooLarge.Error(), "try a smaller count with --replicas").Result())
		case err != nil && len(workloads) > 1 && ctx.Err() == nil:
			return nil, fmt.Errorf("%w (--workload picks one workload)", err)
		case err != nil:
			return nil, err
		default:
			out.Rollouts = append(out.Rollouts, rollout)
			released = append(released, release)
		}
	}
	out.Assumptions = append(out.Assumptions, f.rolloutAssumptions(released)...)
	return out, nil
}

func (f *Forecaster) rolling(script Script, applied map[string]*cluster.Cluster) ([]*cluster.Workload, error) {
	workloads := slices.DeleteFunc(slices.Clone(f.chosen), func(w *cluster.Workload) bool { return !w.Rolls() })
	switch {
	case len(workloads) == 0 && f.cluster.Options.Only != nil && len(f.chosen) > 0:
		return nil, NoMatch{fmt.Errorf("%s does not roll out; only a %s does", f.chosen[0].ID(), rollingKinds())}
	case len(workloads) == 0:
		return nil, f.withOmissions(NoMatch{fmt.Errorf("the input has no %s to roll out", rollingKinds())})
	}
	for _, event := range script.Events {
		if event.Verb != whatif.Apply {
			continue
		}
		example := workloads[0]
		workloads = slices.DeleteFunc(workloads, func(w *cluster.Workload) bool { return counterpart(applied[event.File], w) == nil })
		if len(workloads) == 0 {
			return nil, NoMatch{fmt.Errorf("apply=%s: the file has no workload of the input; it needs the same kind, namespace and name, such as %s", event.File, example.ID())}
		}
	}
	return workloads, nil
}

// rollingKinds names them as "A, B or C".
func rollingKinds() string {
	var names []string
	for _, kind := range manifest.WorkloadKinds() {
		if kind.Rolls() {
			names = append(names, kind.Name)
		}
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// counterpart finds a workload in an applied file, where the last definition wins.
func counterpart(applied *cluster.Cluster, w *cluster.Workload) *cluster.Workload {
	for _, other := range slices.Backward(applied.InNamespace(w.Namespace)) {
		if other.Kind == w.Kind && other.Name == w.Name {
			return other
		}
	}
	return nil
}

// scenario also returns the workload as it is released last.
func (f *Forecaster) scenario(w *cluster.Workload, script Script, applied map[string]*cluster.Cluster) (whatif.Scenario, *cluster.Workload, error) {
	scenario := f.restart(w)
	release := w
	scenario.Events = slices.Clone(script.Events)
	for i, event := range scenario.Events {
		if event.Verb == whatif.Apply {
			release = counterpart(applied[event.File], w)
			if release.Measured == nil { // what its pods took is the best guess at what the next will
				release.Measured = w.Measured
				release.App = f.cluster.WithMeasured(release.App, w.Measured)
			}
			scenario.Events[i].Spec = whatif.SpecOf(release)
			if release.Replicas.Written { // an apply sets the count even under an autoscaler
				scenario.Events[i].Spec.Replicas = max(release.Replicas.Value, 0)
			}
			if problem := release.Rejection(); problem != nil {
				return scenario, nil, fmt.Errorf("%s: the API server would refuse to apply this: %s; %s", problem.At, problem.Message, problem.Help)
			}
		}
	}
	return scenario, release, nil
}

// describeRollout says whose rollout it is, and what its figures rest on.
func describeRollout(r *result.Rollout, w *cluster.Workload, released cluster.App) {
	r.Object = w.Ref()
	r.Position = w.At.Position()
	r.Target = w.Target()
	r.LowerBound = released.StartUnknown()
	r.WaitsForStart = released.Main != nil && (released.Main.Readiness != nil || released.Main.Startup != nil)
	r.Unknown = unknownFields(w)
	if r.Outcome == result.DeadlineExceeded && w.IsUnshown(w.Deadline.Path) {
		r.Unknown = append(r.Unknown, w.Deadline.Path)
	}
}

func (f *Forecaster) play(ctx context.Context, written whatif.Scenario, script Script) (result.Rollout, error) {
	scenario, err := written.Try(script.Try, f.cluster.Options.Version)
	if err != nil {
		return result.Rollout{}, err
	}
	scenario.Timeline = true
	rollout, err := f.sim.Rollout(ctx, scenario)
	if err != nil {
		return rollout, err
	}
	w := scenario.Workload
	describeRollout(&rollout, w, scenario.Last().App)
	rollout.Measured = measured(w.Measured)
	rollout.Notes = append(rollout.Notes, f.notes(scenario, &rollout)...)
	if rollout.Outcome.Failed() && f.cluster.MayAddNodes() {
		scenario.Roomy = true
		if roomy, err := f.sim.Rollout(ctx, scenario); err == nil && roomy.Outcome == result.Complete {
			rollout.Notes = append(rollout.Notes, fmt.Sprintf("Cannot tell: the cluster has a node autoscaler, which is not simulated. "+
				"If that adds room, the rollout completes after %s and the new nodes' start.", words.Seconds(roomy.Seconds.Typical)))
		}
	}
	if script.Working {
		s := &figureList{}
		f.rolloutWorking(s, w, scenario.Last(), &rollout)
		if len(script.Try) > 0 {
			f.addTriedBrokenWorking(ctx, s, w, script.Try)
		}
		rollout.Working = s.done()
	}
	rollout.Alternatives, err = f.alternatives(ctx, written, script.Try, &rollout)
	return rollout, err
}

// addTriedBrokenWorking says what a broken version would do under other settings. For those that are written, a check says it.
func (f *Forecaster) addTriedBrokenWorking(ctx context.Context, s *figureList, w *cluster.Workload, tried []string) {
	scenario, err := f.restart(w).Try(tried, f.cluster.Options.Version)
	if err != nil {
		return
	}
	if broken, err := f.brokenRelease(ctx, scenario); err == nil {
		changed := *w
		changed.Workload = scenario.Spec.Workload
		brokenWorking(s, &changed, broken)
	}
}
