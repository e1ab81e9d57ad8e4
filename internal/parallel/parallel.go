// Package parallel spreads independent work over the cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls work for each index below count. A panic in another goroutine is raised again in the caller.
func For(count int, work func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var others sync.WaitGroup
	worker := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(func() {
			if caught := Catch(worker); caught != nil {
				failure.Store(&caught)
			}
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

// Catch returns the panic of some work, or nil. It adds the stack, which raising it again in another goroutine would lose.
func Catch(work func()) (caught error) {
	defer func() {
		if cause := recover(); cause != nil {
			caught = fmt.Errorf("%v\n\n%s", cause, debug.Stack())
		}
	}()
	work()
	return nil
}
