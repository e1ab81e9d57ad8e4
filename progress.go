package rollcast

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
	var cause any
	go func() {
		defer close(latest)
		defer func() { cause = recover() }()
		locked(func(done float64) {
			select {
			case <-latest: // the last has not been taken yet, and is now out of date
			default:
			}
			latest <- done
		})
	}()
	for done := range latest {
		progress(done)
	}
	if cause != nil {
		panic(cause)
	}
}
