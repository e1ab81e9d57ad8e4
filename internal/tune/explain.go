package tune

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostOptions is the length of the table of trade-offs.
const mostOptions = 7

func changes(t *trial) []result.Setting {
	all := []result.Setting{}
	for _, s := range t.settings() {
		all = append(all, result.Setting{Field: s.at.Path, From: s.from, To: s.to})
	}
	return all
}

// options lists the manifest as written, then the pick among the trials that no other beats on every count, slowest first.
func options(w *cluster.Workload, trials []*trial, pick *trial) []result.Option {
	var front []*trial
	for _, t := range slices.SortedStableFunc(slices.Values(trials[1:]), cheaper) {
		beaten := func(other *trial) bool {
			return other.extra() <= t.extra() && other.least() >= t.least() && asFast(other.seconds(), t.seconds())
		}
		if t == pick || t.rollout.Outcome == result.Complete && !beaten(trials[0]) && !slices.ContainsFunc(front, beaten) {
			front = append(front, t)
		}
	}
	// Of too many, those that meet the limits and are nearest to the fastest stay.
	rank := func(t *trial) int { return slices.Index([]bool{t == pick, t.meets(), true}, true) }
	slices.SortStableFunc(front, func(a, b *trial) int { return cmp.Or(rank(a)-rank(b), faster(a, b)) })
	front = front[:min(len(front), mostOptions-1)]
	slices.SortStableFunc(front, func(a, b *trial) int { return faster(b, a) })

	var rows []result.Option
	for _, t := range append([]*trial{trials[0]}, front...) {
		extra := manifest.Resources{}
		extra.Add(w.Template.Requests, t.extra())
		amount := func(name string) string {
			if w.Template.Requests[name] == 0 {
				return ""
			}
			return manifest.FormatAmount(name, extra[name])
		}
		rows = append(rows, result.Option{
			Changes: changes(t), Outcome: t.rollout.Outcome, Seconds: t.rollout.Seconds, MinServing: t.rollout.MinServing,
			ExtraPods: t.extra(), ExtraCPU: amount("cpu"), ExtraMemory: amount("memory"), Breaks: t.breaks, Picked: t == pick,
		})
	}
	return rows
}

// binding finds the limit that stands in the way, and the nearest that can be had without it.
func binding(w *cluster.Workload, trials []*trial, l limits) (limit, reason string) {
	breakingOnly := func(limit string) []*trial {
		return slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !slices.Equal(t.breaks, []string{limit}) })
	}
	if len(breakingOnly(lostRequests)) > 0 {
		return lostRequests, "Every setting that meets the other limits loses more requests than the manifest does now. `rollcast fix` mends that loss."
	}
	if near := breakingOnly(within); len(near) > 0 {
		return within, fmt.Sprintf("The fastest rollout under the other limits takes %s, not %s.",
			words.Seconds(slices.MinFunc(near, faster).seconds()), words.Seconds(l.seconds))
	}
	if near := breakingOnly(maxExtraPods); len(near) > 0 {
		return maxExtraPods, fmt.Sprintf("The other limits need %s, not %d.", words.Count(slices.MinFunc(near, cheaper).extra(), "extra pod"), l.extra)
	}
	finishing := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.rollout.Outcome != result.Complete })
	if len(finishing) == 0 {
		return completes, "No setting lets the rollout finish. " + *trials[0].rollout.Reason
	}
	best := slices.MaxFunc(finishing, func(a, b *trial) int { return a.least() - b.least() })
	if best.least() >= l.keep {
		return within, fmt.Sprintf("Even with any number of extra pods, a rollout takes %s, not %s.",
			words.Seconds(slices.MinFunc(finishing, faster).seconds()), words.Seconds(l.seconds))
	}
	return keepAvailable, fmt.Sprintf("At most %d of %d pods stay available and serving, not %d. %s", best.least(), w.Count.Value, l.keep, whyFewer(w, trials, best, l))
}

func whyFewer(w *cluster.Workload, trials []*trial, best *trial, l limits) string {
	stuck := slices.IndexFunc(trials, func(t *trial) bool { return t.rollout.Reason != nil })
	switch {
	case l.keep > w.Count.Value:
		return "It has no more than that."
	case best.rollout.MinServing < best.rollout.MinAvailable:
		return "With no readiness probe, new pods count as ready before they serve."
	case !w.Descriptor().Surges:
		return "A " + w.Kind + " has no surge."
	case w.Strategy.Value == manifest.Recreate:
		return "Recreate stops every pod first, and tune leaves that choice to you."
	case l.isAgent:
		return "A surge would run two copies of this agent on one node, so tune leaves that choice to you; lower --keep-available to go faster."
	case stuck >= 0:
		return "A surge does not help: " + *trials[stuck].rollout.Reason
	case l.mayNotSurge:
		return "Its volume, host port or anti-affinity may stop a surge; give the Nodes to have that tried."
	default:
		return "The strategy is left as it is."
	}
}
