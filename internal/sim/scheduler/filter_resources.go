package scheduler

import "github.com/rollcast/rollcast/internal/sim/engine"

var (
	tooManyPods  = &Cause{Phrase: "with no room for more pods"}
	insufficient = &Cause{Phrase: "with insufficient %s", Below: "containers[].resources.requests.%s"}
)

// nodeResources models the NodeResourcesFit plugin. Pods that have preempted others there count as placed.
func nodeResources(pod *engine.Pod, node *engine.Node) Refusal {
	return roomBeside(pod, node, node.NominatedAhead(pod))
}

func roomBeside(pod *engine.Pod, node *engine.Node, ahead []*engine.Pod) Refusal {
	if len(node.Pods)+len(ahead) >= int(node.MaxPods) {
		return Refusal{Cause: tooManyPods}
	}
	for _, request := range pod.Template.Requests {
		for _, other := range ahead {
			request.Amount += other.Template.Admission.Requests[request.Resource]
		}
		if !node.HasRoomFor(request) {
			return Refusal{Cause: insufficient, Detail: request.Resource, Field: &pod.Template.App.At}
		}
	}
	return fits
}
