package memory

import "testing"

func TestTheHeapDoublesUpToAboutAGibibyteAndThenGrowsSlowly(t *testing.T) {
	for mebibytes, want := range map[uint64]int{0: 100, 100: 100, 512: 100, 800: 32, 1000: 15, 8000: 15} {
		if got := paceFor(mebibytes << 20); got != want {
			t.Errorf("%d MiB may grow by %d%%, want %d%%", mebibytes, got, want)
		}
	}
}
