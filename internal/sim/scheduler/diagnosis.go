package scheduler

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// Diagnosis is why a pod is Pending, as a FailedScheduling event sums it up.
type Diagnosis struct {
	// Nodes counts those that were considered.
	Nodes    int
	Refusals []Counted
}

// Counted is a refusal that several nodes share.
type Counted struct {
	Refusal Refusal
	Nodes   int
}

// Diagnose asks every node.
func Diagnose(state *engine.State, pod *engine.Pod) Diagnosis {
	if node, _ := namedNode(state, pod); node != nil && kubeletRefusal(pod, node) != fits {
		return Diagnosis{Nodes: 1, Refusals: []Counted{{Refusal: kubeletRefusal(pod, node), Nodes: 1}}}
	}
	var diagnosis Diagnosis
	for node := range nodesFor(state, pod) {
		diagnosis.Nodes++
		if found := refusal(pod, node); found.Cause != nil {
			diagnosis.add(found)
		}
	}
	return diagnosis
}

func (d *Diagnosis) add(found Refusal) {
	i := slices.IndexFunc(d.Refusals, func(known Counted) bool {
		return known.Refusal.Cause == found.Cause && known.Refusal.Detail == found.Detail
	})
	if i < 0 {
		i = len(d.Refusals)
		d.Refusals = append(d.Refusals, Counted{})
	}
	d.Refusals[i].Refusal = found
	d.Refusals[i].Nodes++
}
