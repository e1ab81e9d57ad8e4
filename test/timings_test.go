package test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/rollcast/rollcast/result"
)

// The model must not be changed to suit the blind cases. Once one has led to a change, it belongs with the fitted.
func TestRolloutTimesOnARealKubelet(t *testing.T) {
	for _, set := range []string{"fitted", "blind"} {
		cases, _ := filepath.Glob("testdata/timings/" + set + "/*/case.json")
		var misses []float64
		runs := 0
		inside := 0
		for _, path := range cases {
			_, played := runJSON[result.Rollouts](t, "", "rollout", filepath.Join(filepath.Dir(path), "manifest.yaml"))
			window := played.Rollouts[0].Seconds
			times := seen(readJSON[recording](t, path).Runs, func(m measured) *float64 { return m.Seconds })
			misses = append(misses, math.Abs(window.Typical/median(times)-1))
			for _, seconds := range times {
				runs++
				if window.Min <= seconds && seconds <= window.Max {
					inside++
				}
			}
		}
		t.Logf("%s: median error %.1f%% over %d rollouts; %d of %d runs are inside the window", set, 100*median(misses), len(cases), inside, runs)
		if median(misses) > 0.03 || 10*inside < 9*runs {
			t.Errorf("%s: the median error is over 3%%, or over a tenth of the runs are outside", set)
		}
	}
}
