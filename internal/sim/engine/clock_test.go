package engine

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheClockKeepsTheOrderOfTimeAndThenOfAsking(t *testing.T) {
	type event struct {
		at    float64
		asked int
	}
	// Equal times come about through both queues.
	delays := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.125, shortDelay, 0.5, 1, 8}), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		var clock Clock
		var asked, played []event
		var askSome func()
		askSome = func() {
			for _, delay := range delays.Draw(t, "delays") {
				e := event{at: clock.Now + delay, asked: len(asked)}
				asked = append(asked, e)
				clock.After(delay, func() {
					played = append(played, event{at: clock.Now, asked: e.asked})
					if len(asked) < 200 {
						askSome()
					}
				})
			}
		}
		askSome()
		for more := true; more; {
			more = clock.tick()
		}
		slices.SortStableFunc(asked, func(a, b event) int { return cmp.Compare(a.at, b.at) })
		if !slices.Equal(played, asked) {
			t.Fatalf("got %v, want %v", played, asked)
		}
	})
}
