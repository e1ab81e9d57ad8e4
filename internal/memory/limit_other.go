//go:build !linux

package memory

import "math"

// processLimit is none, as only Linux counts mapped memory against `ulimit -d`.
func processLimit() uint64 { return math.MaxUint64 }
