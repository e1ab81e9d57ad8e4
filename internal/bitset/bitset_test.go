package bitset

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTheNearestAbsentNumberIsThatOfAPlainSearch(t *testing.T) {
	const most = 9000 // enough for three levels
	rapid.Check(t, func(t *rapid.T) {
		var set Set
		has := make([]bool, most+1)
		for range rapid.IntRange(1, 8).Draw(t, "runs") {
			from := rapid.IntRange(0, most).Draw(t, "from")
			to := min(from+rapid.SampledFrom([]int{1, 70, 5000}).Draw(t, "length"), most)
			adds := rapid.IntRange(0, 3).Draw(t, "adds") > 0
			for n := from; n < to; n++ {
				has[n] = adds
				if adds {
					set.Add(n)
				} else {
					set.Remove(n)
				}
			}
		}
		below := -1
		above := most
		for n := range has {
			if !has[n] {
				below = n
			}
			if !has[most-n] {
				above = most - n
			}
			if set.AbsentAtOrBelow(n) != below || set.AbsentAtOrAbove(most-n) != above {
				t.Fatalf("want %d at or below %d, and %d at or above %d", below, n, above, most-n)
			}
		}
	})
}
