package rollcast

import "github.com/rollcast/rollcast/internal/parallel"

// withProgress does some work under the lock, and tells progress of it on the caller's goroutine. The work never
// waits for that, so a callback may use the same Manifests. One that is slow only misses some reports.
func (m *Manifests) withProgress(progress func(done float64), work func(progress func(done float64))) {
	locked := func(progress func(done float64)) {
		m.mu.Lock()
		defer m.mu.Unlock()
		work(progress)
	}
	if progress == nil {
		locked(nil)
		return
	}
	latest := make(chan float64, 1)
	var caught error
	go func() {
		defer close(latest)
		caught = parallel.Catch(func() { locked(sendLatest(latest)) })
	}()
	for done := range latest {
		progress(done)
	}
	if caught != nil {
		panic(caught)
	}
}

// sendLatest never waits. It leaves out the smallest steps, as each report wakes another thread.
func sendLatest(latest chan float64) func(done float64) {
	const leastStep = 0.001
	next := 0.0
	return func(done float64) {
		if done < next {
			return
		}
		next = min(done+leastStep, 1)
		select {
		case <-latest: // the last has not been taken yet, and is now out of date
		default:
		}
		latest <- done
	}
}
