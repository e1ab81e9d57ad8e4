package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/explain"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

type (
	// Tool is a deploy tool.
	Tool = release.Tool
	// ToolSettings are how one is run.
	ToolSettings = release.Settings
)

// The tools that a target can imply.
var (
	Helm    = release.Helm
	Kubectl = release.Kubectl
	ArgoCD  = release.ArgoCD
	Flux    = release.Flux
)

// ToolNames lists the choices of --with.
func ToolNames() (names []string) {
	for _, tool := range release.Tools {
		names = append(names, tool.Name)
	}
	return names
}

// FindTool finds one by its name.
func FindTool(name string) (*Tool, error) {
	if i := slices.Index(ToolNames(), name); i >= 0 {
		return release.Tools[i], nil
	}
	return nil, errors.New(words.Suggest(name, ToolNames()))
}

// ReleasePlan is a release and the tool that does it.
type ReleasePlan struct {
	*whatif.Release
	Settings ToolSettings
}

// Released is a forecast, with what the rules need to know of it.
type Released struct {
	result.Sync
	// Culprits are what the typical run is refused, fails on or still waits for.
	Culprits []Culprit
	// IsCertain is set if it fails at every pace.
	IsCertain bool
}

// Culprit is something on which a release ends badly.
type Culprit = explain.Culprit

// Release plays one at each pace. The simulator's cluster must have the new side laid over the old.
func (s *Simulator) Release(ctx context.Context, plan ReleasePlan) (Released, error) {
	stage, err := s.newReleaseStage(plan)
	if err != nil {
		return Released{}, err
	}
	var out Released
	endings := make([]ending, len(paces))
	errs := make([]error, len(paces))
	stage.atEachPace(func(own *releaseStage, pace kubelet.Pace) {
		if pace == kubelet.Typical {
			out, errs[pace] = own.typical(ctx)
		} else {
			endings[pace], errs[pace] = own.endingOf(ctx, plan.Changes, plan.Settings, pace)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return out, err
	}
	out.widen(endings[kubelet.Fast], endings[kubelet.Slow])
	switch out.Outcome {
	case result.Complete:
		out.BreakEvens, err = stage.breakEvens(ctx)
	case result.TimedOut:
		out.LongestStep, err = stage.timeoutNeeded(ctx)
	}
	return out, err
}

func (st *releaseStage) typical(ctx context.Context) (Released, error) {
	defer st.state.Rollback()
	var out Released
	var reason *string
	sync, err := st.play(ctx, st.plan.Changes, st.plan.Settings, kubelet.Typical, func(sync *release.Sync) {
		sync.OnEnd = func() { reason, out.Culprits = explain.ReleaseEnd(sync) }
	})
	if err != nil {
		return out, err
	}
	out.Sync = explain.Release(sync)
	out.Reason = reason
	return out, nil
}

// ending is what is kept of a run that is not shown.
type ending struct {
	outcome     result.Outcome
	at          float64
	longestStep float64
}

func (st *releaseStage) endingOf(ctx context.Context, changes []*whatif.Change, settings ToolSettings, pace kubelet.Pace) (ending, error) {
	defer st.state.Rollback()
	sync, err := st.play(ctx, changes, settings, pace, nil)
	if err != nil {
		return ending{}, err
	}
	return ending{outcome: sync.Outcome, at: sync.EndedAt, longestStep: sync.LongestStep()}, nil
}

// widen adds the runs at the other paces.
func (out *Released) widen(others ...ending) {
	out.IsCertain = out.Outcome != result.Complete
	for _, other := range others {
		out.IsCertain = out.IsCertain && other.outcome != result.Complete
		switch {
		case other.outcome == out.Outcome && out.Seconds != nil && other.at != engine.Never:
			out.Seconds.Min = min(out.Seconds.Min, kubelet.Round(other.at))
			out.Seconds.Max = max(out.Seconds.Max, kubelet.Round(other.at))
		case (other.outcome == result.Complete) != (out.Outcome == result.Complete):
			if note := explain.OtherOutcome(other.outcome); !slices.Contains(out.Notes, note) {
				out.Notes = append(out.Notes, note)
			}
		}
	}
}

// timeoutNeeded is nil if it would not complete with any.
func (st *releaseStage) timeoutNeeded(ctx context.Context) (*float64, error) {
	patient := st.plan.Settings
	patient.Timeout = engine.Never
	end, err := st.endingOf(ctx, st.plan.Changes, patient, kubelet.Typical)
	if err != nil || end.outcome != result.Complete {
		return nil, err
	}
	return new(kubelet.Round(end.longestStep)), nil
}
