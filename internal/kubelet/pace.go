// Package kubelet models one pod's life on its node: init containers, sidecars, probes, restarts and
// shutdown. Its constants are measurements of a real kubelet, listed in docs/timing.md.
package kubelet

import (
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/result"
)

// DefaultPodStart is the median time from a pod's creation to its first process, with the image on the node.
const DefaultPodStart = 0.75

// Pace picks one end of everything that varies from run to run.
type Pace int

// Fast and Slow are the 10th and the 90th percentile of each overhead, and the ends of a declared range.
const (
	Typical Pace = iota
	Fast
	Slow
)

// Paced is a time at each pace: typical, fast, slow.
type Paced [3]float64

var (
	podStartShift = Paced{0, -0.25, 0.75}
	// From an init container's exit to the next process.
	nextProcess = Paced{0.9, 0.4, 1.6}
	// From a sidecar's startup probe passing, or a killed process exiting, to the next process.
	restart = Paced{0.4, 0.2, 1.1}
	// From process start to Ready, without probes.
	readyUnprobed = Paced{0.8, 0.25, 0.95}
	// From a startup probe passing to the readiness probe that it triggers.
	afterStartup = Paced{0.25, 0, 0.5}
	// How much later than its back-off step a restart comes.
	backOffLate = Paced{7, 1, 17}
	// From the last process's exit to the pod object being gone.
	removal = Paced{0.8, 0.3, 1.3}
)

// takeLag is the part of the pod start that passes before the kubelet starts the probe tickers.
const takeLag = 0.25

var never = math.Inf(1)

// Pod is an application on a node.
type Pod struct {
	cluster.App
	// PodStart runs from placement to the first process. Zero means an ideal node, with no overheads at all.
	PodStart float64
}

// PodOn is an app's pod on a node of the cluster.
func PodOn(c *cluster.Cluster, app cluster.App) Pod {
	return Pod{App: app, PodStart: c.Options.PodStart.Value}
}

func (p Pod) ideal() bool { return p.PodStart == 0 }

func (p Pod) overhead(o Paced, pace Pace) float64 {
	if p.ideal() {
		return 0
	}
	return o[pace]
}

func (p Pod) firstProcess(pace Pace) float64 {
	return max(p.PodStart+p.overhead(podStartShift, pace), p.PodStart/2)
}

// FirstReport runs from placement to the status that shows the pod running.
func (p Pod) FirstReport(pace Pace) float64 {
	return p.firstProcess(pace) + p.overhead(readyUnprobed, pace)
}

func at(t config.Time, pace Pace) float64 { return Paced{t.Middle(), t.Min, t.Max}[pace] }

// Window orders and rounds three times. It is nil if the typical one never comes.
func Window(low, typical, high float64) *result.Window {
	if math.IsInf(typical, 1) {
		return nil
	}
	if math.IsInf(high, 1) {
		high = typical
	}
	return &result.Window{Min: Round(min(low, typical)), Typical: Round(typical), Max: Round(max(high, typical))}
}

// Round keeps hundredths of a second, which is finer than any forecast is true to.
func Round(seconds float64) float64 { return math.Round(seconds*100) / 100 }

// nextTick is the first of anchor, anchor+period, ... that is not before a time.
func nextTick(anchor, period, notBefore float64) float64 {
	const slack = 1e-9 // sums of decimal fractions must not miss an exact tick
	return anchor + period*max(0, math.Ceil((notBefore-anchor)/period-slack))
}

// tickRange bounds nextTick over every anchor from low to high.
func tickRange(low, high, period, notBefore float64) (earliest, latest float64) {
	top := nextTick(high, period, notBefore)
	bottom := top - (high - low)
	if bottom >= notBefore {
		return bottom, top
	}
	return notBefore, max(top, notBefore+period) // some anchor just misses
}
