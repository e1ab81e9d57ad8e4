package kubelet

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Closing is how a deleted pod stops answering, in seconds from its deletion.
type Closing struct {
	// Closes is when it takes no new request, and CutsOff when one that it takes can no longer be finished.
	Closes, CutsOff float64
}

// Closing is that of the first of the chain's containers to stop.
func (p Pod) Closing(traffic *cluster.Traffic, pace Pace) Closing {
	closes := never
	ends := never
	longest := 0.0
	p.stops(pace, func(c *manifest.Container, stop Stop) {
		if !slices.Contains(traffic.Chain, c.Name) {
			return
		}
		longest = max(longest, at(p.Times(c).LongestRequest, pace))
		if p.DelaysItself(c) {
			stop.Exit = stop.Sigkill
			stop.Sigterm = stop.Sigkill
		}
		closes = min(closes, stop.Sigterm+at(p.Times(c).Accepting, pace), stop.Exit)
		ends = min(ends, stop.Exit)
	})
	if mesh := traffic.Mesh; mesh.IsPlain {
		closes = min(closes, mesh.ClosesAfter)
	}
	if longest == never {
		return Closing{Closes: closes}
	}
	return Closing{Closes: closes, CutsOff: ends - longest}
}

// DelaysItself reports whether a container has a flag by which it serves on after SIGTERM, for a time that nobody has given.
func (p Pod) DelaysItself(c *manifest.Container) bool {
	return !p.Times(c).Accepting.Written && (c.Shows(manifest.DelaysShutdown) != nil || c.Shows(manifest.DelaysSigterm) != nil)
}

// SleepNeeded is the least preStop sleep with which a container answers every request that it is still sent.
func (p Pod) SleepNeeded(traffic *cluster.Traffic, c *manifest.Container) float64 {
	times := p.Times(c)
	accepting := times.Accepting.Min
	if times.Shutdown.Written {
		accepting = min(accepting, times.Shutdown.Min)
		if longest := times.LongestRequest; !longest.IsNever() {
			accepting = min(accepting, times.Shutdown.Min-longest.Max)
		}
	}
	return max(traffic.Lags().Leave.Max-accepting, 0)
}

// SleepAdvised is that with a margin, as a busy cluster is slower than any that was measured.
func (p Pod) SleepAdvised(traffic *cluster.Traffic, c *manifest.Container) int {
	const margin, least, step = 5, 10, 5
	needed := min(p.SleepNeeded(traffic, c), math.MaxInt32/2)
	if !traffic.ThroughNEG() { // Google's own figure has one
		needed += margin
	}
	return max(int(math.Ceil(needed/step))*step, least)
}
