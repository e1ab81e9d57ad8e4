package sim

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

const (
	mostBreakEvens = 3
	// longestSupposed is the longest start or run that is tried, in seconds.
	longestSupposed = 4096
	// mostPlayedTogether is the number of active objects above which each is tried without the others.
	mostPlayedTogether = 16
)

// breakEvens finds the tightest limits on the times that nobody has given, one time at a time.
func (st *releaseStage) breakEvens(ctx context.Context) ([]result.BreakEven, error) {
	found := []result.BreakEven{}
	active := slices.DeleteFunc(slices.Clone(st.plan.Changes), func(c *whatif.Change) bool { return !c.IsActive() })
	alone := len(active) > mostPlayedTogether
	for _, c := range active {
		isListed := slices.ContainsFunc(found, func(b result.BreakEven) bool { return b.Object == c.Object.Ref() })
		if !c.HasUnknownTime() || isListed {
			continue
		}
		// It is only of interest if it fails sooner than those found so far.
		limit := longestSupposed
		if len(found) == mostBreakEvens {
			limit = int(found[mostBreakEvens-1].Seconds)
		}
		breakEven, err := st.breakEven(ctx, c, limit, alone)
		if err != nil {
			return nil, err
		}
		if breakEven != nil {
			found = append(found, *breakEven)
			slices.SortStableFunc(found, func(a, b result.BreakEven) int { return cmp.Compare(a.Seconds, b.Seconds) })
			found = found[:min(len(found), mostBreakEvens)]
		}
	}
	return found, nil
}

// breakEven bisects whole seconds. It returns nil if the release still completes at the limit.
func (st *releaseStage) breakEven(ctx context.Context, c *whatif.Change, limit int, alone bool) (*result.BreakEven, error) {
	var found *result.BreakEven
	passes := 0
	fails := limit
	for try := limit; try > passes; try = (passes + fails) / 2 {
		end, err := st.endingOf(ctx, st.plan.Supposing(c, supposed(try), alone), st.plan.Settings, kubelet.Typical)
		switch {
		case err != nil || end.outcome == result.Complete && found == nil:
			return nil, err
		case end.outcome == result.Complete:
			passes = try
		default:
			fails = try
			found = &result.BreakEven{Object: c.Object.Ref(), Outcome: end.outcome}
		}
	}
	if found != nil {
		found.Seconds = float64(passes)
		tooSlow := kubelet.PodOn(st.state.Cluster, c.Spec.App.WithStartup(supposed(fails)))
		found.Killed = !c.Runs && tooSlow.Life(kubelet.Typical).Trouble != ""
	}
	return found, nil
}

func supposed(seconds int) config.Time {
	return config.Time{Min: float64(seconds), Max: float64(seconds), Place: document.Flag("--startup")}
}
