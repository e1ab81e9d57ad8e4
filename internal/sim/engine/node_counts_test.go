package engine

import (
	"math/rand/v2"
	"testing"
)

func TestPodsAreCountedByNodeHoweverManyThereAre(t *testing.T) {
	const nodes = 7
	random := rand.New(rand.NewPCG(1, 2))
	var counts nodeCounts
	var want [nodes]int
	for step := range 2000 {
		slot := random.IntN(nodes)
		sign := +1
		if want[slot] > 0 && random.IntN(5) < 2 {
			sign = -1
		}
		counts.add(Slot(slot), sign)
		want[slot] += sign
		for slot, count := range want {
			if got := counts.of(Slot(slot)); got != count {
				t.Fatalf("after step %d node %d has %d pods, want %d", step, slot, got, count)
			}
		}
	}
	if counts.many == nil {
		t.Error("the pods never outgrew the list")
	}
}
