package memory

import (
	"os"
	"runtime"
	"runtime/debug"
)

// DelayCollection spares a short run the collections that a small heap sets off. After the first, the pace is Go's own.
func DelayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstAt96MiB = 2400 // the first goal is 4 MiB for each 100
	usual := debug.SetGCPercent(firstAt96MiB)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
