// Package tune searches for better rollout settings, asking the simulator about each.
package tune

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// The limits, named as their flags are.
const (
	keepAvailable = "keep-available"
	maxExtraPods  = "max-extra-pods"
	within        = "within"
	completes     = "completes"
	lostRequests  = "lost-requests"
)

// Goal is what the settings must achieve. A nil limit is none.
type Goal struct {
	KeepAvailable manifest.Count
	MaxExtraPods  *int
	Within        *float64
	// Probes and Strategy say what may change.
	Probes, Strategy bool
}

// limits are a Goal for one workload.
type limits struct {
	keep, extra int
	seconds     float64
	// lost is what the manifest loses as it is written.
	lost        float64
	mayNotSurge bool
	// isAgent is set for a DaemonSet of which two copies on one node would do the same work twice.
	isAgent bool
	// ceiling is the most pods that an autoscaler may ask for, or 0. keepAtCeiling is keep at that count.
	ceiling, keepAtCeiling int
}

// trial is some settings, simulated.
type trial struct {
	probes, strategy []setting
	rollout          result.Rollout
	breaks           []string
	spec             whatif.Spec
}

func (t *trial) settings() []setting { return slices.Concat(t.probes, t.strategy) }
func (t *trial) extra() int          { return max(t.rollout.PeakPods-t.rollout.Replicas, 0) }
func (t *trial) least() int          { return min(t.rollout.MinAvailable, t.rollout.MinServing) }
func (t *trial) meets() bool         { return len(t.breaks) == 0 }

func (t *trial) seconds() float64 {
	if t.rollout.Outcome != result.Complete {
		return math.Inf(1)
	}
	return t.rollout.Seconds.Typical
}

// Outcome is the search for one workload: a proposal with its edits, or why there is none.
type Outcome struct {
	Proposal *result.Proposal
	Unmet    *result.Unmet
	Edits    []manifest.Edit
	// ChangesProbes and ChangesStrategy say what the edits touch.
	ChangesProbes, ChangesStrategy bool
}

// Search tries the settings of one workload.
func Search(ctx context.Context, simulator *sim.Simulator, w *cluster.Workload, version manifest.Version, goal Goal) (Outcome, error) {
	written := whatif.RestartOf(w).Promoted()
	before, err := simulator.Rollout(ctx, written)
	if err != nil {
		return Outcome{}, err
	}
	l := goal.resolve(w, simulator.HasNodes())
	l.lost = lostBy(&before) * asLossy
	probes := [][]setting{nil}
	strategies := [][]setting{nil}
	if goal.Probes {
		probes = probeChoices(w)
	}
	if goal.Strategy {
		strategies = strategyChoices(w, before.MaxSurge, before.MaxUnavailable, l)
	}
	var trials []*trial
	for _, probe := range probes {
		for _, strategy := range strategies {
			t := &trial{probes: probe, strategy: strategy, rollout: before, spec: written.Spec}
			if changed := t.settings(); len(changed) > 0 {
				scenario, err := written.Try(flags(changed), version)
				if err != nil {
					continue // the API server would reject it
				}
				t.spec = scenario.Spec
				t.rollout, err = simulator.Rollout(ctx, scenario)
				if err != nil {
					return Outcome{}, err
				}
			}
			t.breaks = l.broken(t)
			t.rollout.Object = w.Ref()
			t.rollout.Position = w.At.Position()
			t.rollout.Target = w.Target()
			t.rollout.LowerBound = w.App.StartUnknown()
			trials = append(trials, t)
		}
	}
	// Without the start time, the time saved cannot be weighed against extra pods, unless the user has put a limit on those.
	blind := w.App.StartUnknown() && goal.MaxExtraPods == nil
	pick := choose(trials, goal.Within != nil || blind)
	if pick == nil {
		limit, reason := binding(w, trials, l)
		return Outcome{Unmet: &result.Unmet{Object: w.Ref(), Position: w.At.Position(), Target: w.Target(), Limit: limit, Reason: reason, Options: options(w, trials, nil)}}, nil
	}
	out := Outcome{ChangesProbes: len(pick.probes) > 0, ChangesStrategy: len(pick.strategy) > 0, Proposal: &result.Proposal{
		Object: w.Ref(), Position: w.At.Position(), Target: w.Target(), Changes: changes(pick), Before: trials[0].rollout, After: pick.rollout, Options: options(w, trials, pick),
	}}
	if blind || w.App.StartUnknown() && goal.Within != nil {
		out.Proposal.Needs = "the start time, from --startup or the rollcast/startup annotation"
	}
	for _, s := range pick.settings() {
		edit := w.Set(s.at, s.to)
		if count, err := strconv.Atoi(s.to); err == nil {
			edit.Value = count
		}
		out.Edits = append(out.Edits, edit)
	}
	return out, nil
}

func (g Goal) resolve(w *cluster.Workload, hasNodes bool) limits {
	l := limits{keep: g.KeepAvailable.Up(w.Count.Value), extra: math.MaxInt, seconds: math.Inf(1)}
	l.mayNotSurge = w.SurgeMayHangUnseen(hasNodes)
	l.isAgent = w.Descriptor().OnEachNode && (w.Traffic.Service == nil || w.Template.SharesHost)
	if g.MaxExtraPods != nil {
		l.extra = *g.MaxExtraPods
	}
	if g.Within != nil {
		l.seconds = *g.Within
	}
	l.ceiling = Ceiling(w)
	if l.ceiling > 0 {
		l.keepAtCeiling = g.KeepAvailable.Up(l.ceiling)
	}
	return l
}

// Ceiling is the count to which an autoscaler may grow a percentage of the strategy, or 0 if there is none.
func Ceiling(w *cluster.Workload) int {
	if w.Autoscaler == nil || w.Autoscaler.Max.Value <= w.Count.Value || !w.HasLimits() || !w.Descriptor().Surges {
		return 0
	}
	return w.Autoscaler.Max.Value
}

func (l limits) surgesTooFar(surge manifest.Count) bool {
	return l.ceiling > 0 && surge.Up(l.ceiling) > l.extra
}

func (l limits) removesTooMany(unavailable manifest.Count) bool {
	return l.ceiling > 0 && l.ceiling-unavailable.Down(l.ceiling) < l.keepAtCeiling
}

func (l limits) broken(t *trial) []string {
	if t.rollout.Outcome != result.Complete {
		return []string{completes}
	}
	broken := []string{}
	if t.least() < l.keep || l.removesTooMany(t.spec.MaxUnavailable.Value) {
		broken = append(broken, keepAvailable)
	}
	if t.extra() > l.extra || l.surgesTooFar(t.spec.MaxSurge.Value) {
		broken = append(broken, maxExtraPods)
	}
	if t.seconds() > l.seconds {
		broken = append(broken, within)
	}
	if lostBy(&t.rollout) > l.lost {
		broken = append(broken, lostRequests)
	}
	return broken
}

// asLossy is the factor within which two losses are the same, as far as the lags of a path are known.
const asLossy = 1.1

// lostBy takes a rollout that does not finish to lose any number, so that it sets no limit.
func lostBy(rollout *result.Rollout) float64 {
	switch {
	case rollout.Outcome != result.Complete:
		return math.Inf(1)
	case rollout.Traffic == nil:
		return 0
	default:
		return rollout.Traffic.LostSeconds.Typical
	}
}

func flags(settings []setting) (all []string) {
	for _, s := range settings {
		all = append(all, s.key+"="+s.to)
	}
	return all
}

// asFast reports whether a time is within a tenth, or a few seconds, of a better one: not worth a change.
func asFast(seconds, best float64) bool { return seconds <= best+max(best/10, 3) }

// cheaper orders by what the settings cost: extra pods, then capacity lost, then how much must change.
// Of equals the earlier trial wins, which has the longer probe period.
func cheaper(a, b *trial) int {
	return cmp.Or(a.extra()-b.extra(), b.least()-a.least(), len(a.settings())-len(b.settings()))
}

// choose picks the cheapest of the trials that are fast enough: all that meet the limits if any speed
// will do, or else those about as fast as the fastest. The manifest as written wins if it is among them.
func choose(trials []*trial, anySpeed bool) *trial {
	good := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !t.meets() })
	if len(good) == 0 {
		return nil
	}
	if best := slices.MinFunc(good, faster).seconds(); !anySpeed {
		good = slices.DeleteFunc(good, func(t *trial) bool { return !asFast(t.seconds(), best) })
	}
	if good[0] == trials[0] {
		return good[0]
	}
	return slices.MinFunc(good, cheaper)
}

func faster(a, b *trial) int { return cmp.Compare(a.seconds(), b.seconds()) }
