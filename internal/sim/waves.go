package sim

import (
	"github.com/rollcast/rollcast/internal/numbered"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/workload"
)

// waveCounter finds the longest chain of pod starts in which each had to wait for the one before.
type waveCounter struct {
	workload *workload.Managed
	// waveOf is by the index of a pod, and 0 unless it is of the latest template and has yet to turn available.
	waveOf []int
	// freed holds the waves of the pods that turned available and have yet to let another start.
	freed   []int
	current int
	most    int
}

func observeWaves(w *workload.Managed) *waveCounter {
	counter := &waveCounter{workload: w, current: 1}
	w.Pods.Observe(counter)
	return counter
}

// PodChanged implements engine.Observer.
func (c *waveCounter) PodChanged(pod *engine.Pod, before engine.PodState) {
	if pod.Revision != c.workload.Latest {
		return
	}
	wave := numbered.At(&c.waveOf, int(pod.Index))
	switch {
	case pod.Started && !before.Started:
		*wave = c.next()
	case pod.Available && !before.Available && *wave > 0:
		c.freed = append(c.freed, *wave)
		*wave = 0
	}
}

func (c *waveCounter) next() int {
	if len(c.freed) > 0 {
		c.current = c.freed[0] + 1
		c.freed = c.freed[1:]
	}
	c.most = max(c.most, c.current)
	return c.current
}

// startOver begins a new chain for a new template, after the last wave that finished.
func (c *waveCounter) startOver() {
	if len(c.freed) > 1 {
		c.freed = c.freed[len(c.freed)-1:]
	}
}
