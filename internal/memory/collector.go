package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector spares a short run the collections that a small heap sets off, and keeps a large heap from doubling.
// It does nothing if GOGC is set.
func PaceCollector() {
	if os.Getenv("GOGC") == "" {
		const firstAt96MiB = 2400 // the first goal is 4 MiB for each 100
		setPace(firstAt96MiB)
	}
}

// setPace holds until the next collection, which finds the object unused.
func setPace(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		setPace(paceFor(live[0].Value.Uint64()))
	}, struct{}{})
}

// paceFor is the percentage by which a heap may grow. It doubles, as is usual, up to about a gibibyte, and grows slowly from there.
func paceFor(live uint64) int {
	const usual, least, roomy = 100, 15, 1060 << 20
	room := roomy - min(live, roomy)
	return int(min(max(100*room/max(live, 1), least), usual))
}
