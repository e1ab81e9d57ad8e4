package drain

import (
	"math"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// evictNextTier starts on the lowest tier that still has a pod, unless it has done so already.
func (d *Drainer) evictNextTier(n *NodeDrain) {
	lowest := math.MaxInt
	for _, e := range n.evictions {
		if !e.seenGone {
			lowest = min(lowest, e.tier)
		}
	}
	for _, e := range n.evictions {
		if e.tier == lowest && !e.tried {
			e.tried = true
			d.evict(e)
		}
	}
}

func (d *Drainer) tierOf(pod *engine.Pod) int {
	switch {
	case d.Rules.Tier != nil:
		return d.Rules.Tier(pod)
	case Stays(pod):
		return NotEvicted
	default:
		return 0
	}
}

func (d *Drainer) spares(pod *engine.Pod) bool {
	return d.Rules.SparedUntil != nil && d.Rules.SparedUntil(pod) > d.run.Clock.Now
}

// Stays reports whether a drain passes a pod over, as daemonSetFilter and mirrorPodFilter do.
func Stays(pod *engine.Pod) bool {
	kind := pod.Workload.Kind
	finishedDaemon := kind.OnEachNode && pod.Finished
	return kind.StaysOnDrain && !finishedDaemon
}

// IsBare reports whether nothing recreates a pod that still runs.
func IsBare(pod *engine.Pod) bool { return pod.Workload.Kind.Bare && !pod.Finished }

func hasLocalData(pod *engine.Pod) bool { return pod.Template.HasEmptyDir && !pod.Finished }

// needsFlag models unreplicatedFilter and localStorageFilter.
func (d *Drainer) needsFlag(pod *engine.Pod) bool {
	return IsBare(pod) && !d.Rules.Force || hasLocalData(pod) && !d.Rules.DeleteEmptyDir
}
