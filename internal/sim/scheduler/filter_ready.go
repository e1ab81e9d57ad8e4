package scheduler

import "github.com/rollcast/rollcast/internal/sim/engine"

var notReady = &Cause{Phrase: "not ready"}

// nodeReady stands in for the taint that the node lifecycle controller adds, which a dump may not show yet.
func nodeReady(_ *engine.Pod, node *engine.Node) Refusal {
	if !node.IsPlain && node.NotReady {
		return Refusal{Cause: notReady}
	}
	return fits
}
