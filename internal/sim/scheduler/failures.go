package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// failures remembers the pods for which no node was found. A Pending pod is tried again after every change in the cluster,
// and most of those free one node that is of no use to it.
type failures map[fitKey]*failure

// fitKey is the same for pods that fit on the same nodes.
type fitKey struct {
	template *engine.PodTemplate
	volumes  *cluster.BoundVolume
	// nominated is the pod itself if room is kept for it.
	nominated *engine.Pod
}

func fitKeyOf(pod *engine.Pod) fitKey {
	key := fitKey{template: pod.Template}
	if volumes := pod.Volumes(); len(volumes) > 0 {
		key.volumes = &volumes[0]
	}
	if pod.NominatedNode != nil {
		key.nominated = pod
	}
	return key
}

// failure is how the cluster stood at the last search.
type failure struct {
	freedEnd         int
	freedCordonedEnd int
	topologyChanges  int
}

func failureNow(state *engine.State, pod *engine.Pod) failure {
	return failure{freedEnd: state.Freed.End(), freedCordonedEnd: state.FreedCordoned.End(), topologyChanges: pod.Template.TopologyChanges()}
}

func (f *failures) note(state *engine.State, pod *engine.Pod) {
	if *f == nil {
		*f = failures{}
	}
	(*f)[fitKeyOf(pod)] = new(failureNow(state, pod))
}

// stillHolds reports whether a search is sure to fail again. It asks only about the nodes that were freed since.
func (f failures) stillHolds(state *engine.State, pod *engine.Pod, willDo func(*engine.Pod, *engine.Node) bool) bool {
	if len(f) == 0 {
		return false
	}
	last := f[fitKeyOf(pod)]
	if last == nil {
		return false
	}
	anyWillDo := func(log *engine.NodeLog, position int) bool {
		freed, isWhole := log.Since(position)
		return !isWhole || len(freed) > state.Nodes.Len() || slices.ContainsFunc(freed, func(slot engine.Slot) bool {
			node := state.Nodes.At(slot)
			return node != nil && willDo(pod, node)
		})
	}
	if pod.Template.TopologyChanges() != last.topologyChanges || anyWillDo(&state.Freed, last.freedEnd) ||
		pod.Template.ToleratesCordon && anyWillDo(&state.FreedCordoned, last.freedCordonedEnd) {
		delete(f, fitKeyOf(pod))
		return false
	}
	*last = failureNow(state, pod)
	return true
}
