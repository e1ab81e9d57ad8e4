package parallel

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestAPanicInAnotherGoroutineReachesTheCallerWithItsStack(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, "out of luck") || !strings.Contains(said, "parallel.runOutOfLuck") {
			t.Errorf("got %s", said)
		}
	}()
	var both sync.WaitGroup
	both.Add(2)
	For(2, func(int) {
		both.Done()
		both.Wait() // so that each goroutine takes one
		stack := make([]byte, 4096)
		if isCaller := strings.Contains(string(stack[:runtime.Stack(stack, false)]), "testing.tRunner"); !isCaller {
			runOutOfLuck()
		}
	})
}

func runOutOfLuck() { panic("out of luck") }
