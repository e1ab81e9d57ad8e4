package memory

import (
	"math"
	"syscall"
)

// processLimit is that of `ulimit -d`, which counts Go's heap.
func processLimit() uint64 {
	var data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil {
		return math.MaxUint64
	}
	return data.Cur
}
