package scheduler

import (
	"github.com/rollcast/rollcast/internal/sim/engine"
)

var cordoned = &Cause{Phrase: "cordoned"}

// nodeUnschedulable models the NodeUnschedulable plugin.
func nodeUnschedulable(pod *engine.Pod, node *engine.Node) Refusal {
	if node.Unschedulable && !pod.Template.ToleratesCordon {
		return Refusal{Cause: cordoned}
	}
	return fits
}
