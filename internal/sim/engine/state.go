// Package engine holds the simulated cluster and its clock: nodes, pods, budgets and quotas, and what the
// API server and the kubelets do to them. It decides nothing that a controller or the scheduler would.
//
// What must stay true:
//   - A pod's state changes only through SetPod, which keeps every count that depends on it true.
//   - Every change to a State is in its one undo log, so that many runs on a large cluster cost only what each touches.
//   - Nothing depends on map order or the time of day.
//   - It imports none of its siblings, and has no words for users.
package engine

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// MaxPods is the most that a simulation is attempted with.
const MaxPods = 1_000_000

// State is a cluster. It is at rest when built and committed; a Run changes it, and Rollback puts it back.
type State struct {
	Cluster *cluster.Cluster
	// Nodes and Workloads are in the order they were added.
	Nodes     NodeList
	Workloads []*Workload
	// Toggled logs the nodes that come, go, or are cordoned or uncordoned, and Freed those that may have gained room.
	// The scheduler keeps its indexes true from them.
	Toggled NodeLog
	Freed   NodeLog
	// FreedCordoned logs those that gain room while they are cordoned, which is of use to few pods.
	FreedCordoned NodeLog
	// LowestPriority is that of any pod so far. A pod that is no higher can preempt none.
	LowestPriority int
	// Stages, if set, says how far a Pod of the input that is not ready has come.
	Stages func(*cluster.Workload, *cluster.Pod) Moment

	// nodeByName is nil in a cluster that has room for every pod.
	nodeByName  map[string]*Node
	workloadOf  map[*cluster.Workload]*Workload
	budgets     cluster.Selectors[*Budget]
	budgetCount int
	gates       []*Gate
	topology    topology
	sizes       sizes
	nodeRules   map[string]int32
	// retryRound numbers the tries of all the Pending pods, through all runs.
	retryRound  int32
	podsCreated int
	// podsAtRest is podsCreated as of the last commit.
	podsAtRest int

	// isSupposing is set while a pod is taken off its node for a trial, or put back. That is logged nowhere.
	isSupposing bool

	undoLog []undo
	// epoch numbers the stretches between commits and rollbacks, in each of which a pod is saved once.
	epoch int32
}

// NewState returns an empty cluster.
func NewState(c *cluster.Cluster) *State {
	return &State{Cluster: c, workloadOf: map[*cluster.Workload]*Workload{}, LowestPriority: math.MaxInt32, epoch: 1}
}

// PodsCreated counts the pods that the cluster has had.
func (s *State) PodsCreated() int { return s.podsCreated }

// NewPod returns a pod that is not yet present. Ordinal is a StatefulSet pod's position.
func (s *State) NewPod(owner *Workload, template *PodTemplate, ordinal int) *Pod {
	pod := new(s.SupposePod(owner, template, ordinal))
	s.podsCreated++
	s.undoLog = append(s.undoLog, undo{pod: pod})
	return pod
}

// SupposePod is NewPod for a trial. The undo log does not hold the pod, so whoever places it takes it away again.
func (s *State) SupposePod(owner *Workload, template *PodTemplate, ordinal int) Pod {
	pod := Pod{ID: int32(s.podsCreated + 1), Workload: owner, Template: template, Ordinal: ordinal, savedIn: s.epoch}
	if s.HasNodes() && len(s.Cluster.Set.Volumes) > 0 {
		pod.particulars = &particulars{volumes: s.Cluster.BoundVolumes(owner.Declared, template.App.Template, ordinal)}
	}
	return pod
}

// SetPod gives a pod its next state.
func (s *State) SetPod(pod *Pod, next PodState) {
	s.save(pod)
	s.movePod(pod, next)
}

// movePod keeps the running counts true.
func (s *State) movePod(pod *Pod, next PodState) {
	before := pod.PodState
	pod.PodState = next
	present := change(before.Present, next.Present)
	healthy := change(before.Healthy(), next.Healthy())
	if present != 0 || healthy != 0 {
		for _, budget := range pod.Template.Budgets {
			budget.count(pod.Workload, present, healthy)
		}
	}
	if pod.Template.meetsGates {
		for _, gate := range pod.Template.serves {
			gate.ready += healthy
		}
	}
	if before.Present && before.Node == nil {
		s.logNominatedNode(pod)
	}
	if before.Occupies() != next.Occupies() || before.Active() != next.Active() {
		s.countOnNode(pod, before, -1)
		s.countOnNode(pod, next, +1)
	}
}

// change is +1 for what has come to hold, and -1 for what has ceased to.
func change(before, after bool) int {
	switch {
	case before == after:
		return 0
	case after:
		return +1
	default:
		return -1
	}
}

// countOnNode adds a pod in some state to its node's counts, or with a sign of -1 takes it out of them.
func (s *State) countOnNode(pod *Pod, state PodState, sign int) {
	node := state.Occupies()
	if node == nil {
		return
	}
	node.count(pod, sign)
	if state.Active() {
		pod.Workload.onNodes.add(node.Slot, sign)
	}
	pod.Template.countInTopology(node, state.Active(), sign)
	if s.isSupposing {
		return
	}
	pod.Template.noteTopologyChange()
	switch {
	case sign > 0:
	case node.Unschedulable:
		s.FreedCordoned.add(node.Slot)
	default:
		s.Freed.add(node.Slot)
	}
}

// Without removes the last occurrence of an item in place, and keeps the order.
func Without[T comparable](items []T, item T) []T {
	for i, candidate := range slices.Backward(items) {
		if candidate == item {
			return slices.Delete(items, i, i+1)
		}
	}
	return items
}
