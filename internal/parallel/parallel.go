// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for each index below count. A panic in another goroutine is raised again in the caller.
func For(count int, work func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[any]
	var others sync.WaitGroup
	worker := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			worker()
		})
	}
	worker()
	others.Wait()
	if failure.Load() != nil {
		panic(*failure.Load())
	}
}

// Both is for two steps of which neither reads what the other writes.
func Both(first, second func()) {
	steps := [...]func(){first, second}
	For(len(steps), func(i int) { steps[i]() })
}
