// Package memory keeps a run within the memory that the process may have. Go cannot recover from passing that,
// so a run that comes near it is ended first, with a message.
package memory

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Exceeded says that the input needs more memory than there is.
type Exceeded struct{ limit uint64 }

func (e Exceeded) Error() string {
	return fmt.Sprintf("the input needs more memory than the limit of %d MiB; raise that, or give fewer objects or replicas at a time", e.limit>>20)
}

// limit is the least of the container's and the process's own.
var limit = sync.OnceValue(func() uint64 {
	if ofContainer, err := memlimit.FromCgroup(); err == nil {
		return min(ofContainer, processLimit())
	}
	return processLimit()
})

// Check refuses a file that could not be held along with what is read from it.
func Check(fileSize int64) error {
	const alwaysFits = 8 << 20
	if fileSize > alwaysFits && uint64(fileSize) > limit()/3 {
		return Exceeded{limit: limit()}
	}
	return nil
}

// Guard returns a context that ends, with the cause Exceeded, when the process nears its limit.
func Guard(parent context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	const interval = 5 * time.Millisecond
	// A short run ends before this has cost it anything.
	time.AfterFunc(4*interval, func() {
		if limit() >= math.MaxInt64 {
			return
		}
		most := usable()
		if os.Getenv("GOMEMLIMIT") == "" { // near a soft limit the collector works harder
			debug.SetMemoryLimit(int64(most / 10 * 8))
		}
		for inUse() < most && ctx.Err() == nil {
			time.Sleep(interval)
		}
		cancel(Exceeded{limit: limit()})
	})
	return ctx
}

// usable leaves a margin for what may be allocated between two looks. A process's own limit needs a wider one,
// as it counts memory that is only reserved, threads' stacks among it.
func usable() uint64 {
	if processLimit() != limit() {
		return limit() / 10 * 9
	}
	const reserved = 128 << 20
	return (limit() - min(reserved, limit()/2)) / 10 * 7
}

// samples is made once, as an allocation can be made to wait for the collector.
var samples = []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}

func inUse() uint64 {
	metrics.Read(samples)
	mapped := samples[0].Value.Uint64()
	if processLimit() == limit() { // that counts what is mapped, even after it has been given back
		return mapped
	}
	return mapped - samples[1].Value.Uint64()
}
