package engine

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Workload is the owner of some pods.
type Workload struct {
	Kind *manifest.WorkloadKind
	// onNodes counts its active pods.
	onNodes  nodeCounts
	Declared *cluster.Workload
	// Pods are those of the cluster at rest, and AtRest counts them.
	Pods   []*Pod
	AtRest Tally
	// RollingOut is set when those pods are of more than the latest template.
	RollingOut bool
	// template is the one that it has at rest, once it has been asked for.
	template *PodTemplate
}

// Workload finds a workload of the input, or adds it with no pods.
func (s *State) Workload(declared *cluster.Workload) *Workload {
	if known := s.workloadOf[declared]; known != nil {
		return known
	}
	w := &Workload{Declared: declared, Kind: declared.Descriptor()}
	s.workloadOf[declared] = w
	s.Workloads = append(s.Workloads, w)
	return w
}

// IsUnsettled reports whether its pods may change though nothing is done to them.
func (w *Workload) IsUnsettled() bool {
	return w.RollingOut || w.AtRest.Ready < w.AtRest.Active || w.AtRest.Terminating > 0
}

// Unsettled lists the workloads that are unsettled.
func (s *State) Unsettled() []*Workload {
	return slices.DeleteFunc(slices.Clone(s.Workloads), func(w *Workload) bool { return !w.IsUnsettled() })
}

// TemplateAtRest calls build once. The template outlives the run, as its terms do.
func (w *Workload) TemplateAtRest(build func() *PodTemplate) *PodTemplate {
	if w.template == nil {
		w.template = build()
		w.template.isAtRest = true
	}
	return w.template
}

// PodsOn counts the workload's active pods on a node, which may be nil.
func (w *Workload) PodsOn(node *Node) int {
	if node == nil {
		return 0
	}
	return w.onNodes.of(node.Slot)
}

// Tally counts pods. Ready, Available and Serving count among the active ones.
type Tally struct {
	Active      int
	Ready       int
	Available   int
	Serving     int
	Terminating int
}

// Present counts the pods that take up room.
func (t Tally) Present() int { return t.Active + t.Terminating }

func (t *Tally) add(state PodState, sign int) {
	if state.Present && state.Terminating {
		t.Terminating += sign
	}
	if !state.Active() {
		return
	}
	t.Active += sign
	if state.Ready {
		t.Ready += sign
	}
	if state.Available {
		t.Available += sign
	}
	if state.Serving {
		t.Serving += sign
	}
}

func (t *Tally) move(from, to PodState) {
	t.add(from, -1)
	t.add(to, +1)
}
