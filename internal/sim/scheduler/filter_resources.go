package scheduler

import "github.com/rollcast/rollcast/internal/sim/engine"

var (
	tooManyPods  = &Cause{Phrase: "with no room for more pods"}
	insufficient = &Cause{Phrase: "with insufficient %s", Below: "containers[].resources.requests.%s"}
)

// nodeResources models the NodeResourcesFit plugin.
func nodeResources(pod *engine.Pod, node *engine.Node) Refusal {
	if len(node.Pods) >= node.MaxPods {
		return Refusal{Cause: tooManyPods}
	}
	for _, request := range pod.Template.Requests {
		if !node.HasRoomFor(request) {
			return Refusal{Cause: insufficient, Detail: request.Resource, Field: &pod.Template.App.At}
		}
	}
	return fits
}
