package engine

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func TestCountsAgreeWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var counts Counts[int]
		want := map[int]int{}
		for _, key := range rapid.SliceOfN(rapid.IntRange(0, 6), 1, 80).Draw(t, "keys") {
			amount := +1
			if want[key] > 0 && rapid.Bool().Draw(t, "leaves") {
				amount = -1
			}
			want[key] += amount
			if got := counts.add(key, amount); got != want[key] || counts.Of(key) != got {
				t.Fatalf("key %d counts %d, want %d", key, got, want[key])
			}
			maps.DeleteFunc(want, func(_, count int) bool { return count == 0 })
			if got := maps.Collect(counts.all()); !maps.Equal(got, want) || counts.Len() != len(want) {
				t.Fatalf("got %v of length %d, want %v", got, counts.Len(), want)
			}
		}
	})
}
