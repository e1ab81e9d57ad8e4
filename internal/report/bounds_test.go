package report

import "testing"

func TestEveryLowerBoundGetsAPlus(t *testing.T) {
	for seconds, want := range map[float64]string{5: "5s+", 120: "2m+", 7200: "2h+", 2 * 86400: "2d+"} {
		if got := BoundCell(Plain, seconds, true); got != Plain.Is(want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
