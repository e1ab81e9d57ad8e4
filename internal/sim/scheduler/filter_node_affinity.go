package scheduler

import "github.com/rollcast/rollcast/internal/sim/engine"

var notSelected = &Cause{Phrase: "not matching its %s"}

// nodeAffinity models the NodeName and NodeAffinity plugins.
func nodeAffinity(pod *engine.Pod, node *engine.Node) Refusal {
	spec := pod.Template.App.Template
	switch {
	case !pod.Template.PicksNodes || node.Assumed || spec.Selects(node.Name, node.Labels):
		return fits
	case !spec.NodeSelector.SelectsNone() && !spec.NodeSelector.Matches(node.Labels):
		return Refusal{Cause: notSelected, Detail: "nodeSelector", Field: &spec.NodeSelector.Place}
	case spec.NodeName.Written:
		return Refusal{Cause: notSelected, Detail: "nodeName", Field: &spec.NodeName.Place}
	default:
		return Refusal{Cause: notSelected, Detail: "node affinity", Field: &spec.NodeAffinity.Place}
	}
}
