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
	Nodes     []*Node
	Workloads []*Workload
	// Toggled logs the nodes that come, go, or are cordoned or uncordoned, and Freed those that may have gained room.
	// The scheduler keeps its indexes true from them.
	Toggled NodeLog
	Freed   NodeLog
	// LowestPriority is that of any pod so far. A pod that is no higher can preempt none.
	LowestPriority int
	// Stages, if set, says how far a Pod of the input that is not ready has come.
	Stages func(*cluster.Workload, *cluster.Pod) Moment

	// nodeByName is nil in a cluster that has room for every pod.
	nodeByName  map[string]*Node
	workloadOf  map[*cluster.Workload]*Workload
	budgets     cluster.Selectors[*Budget]
	gates       []*Gate
	topology    topology
	resources   []string
	podsCreated int
	nodesAdded  int

	undoLog []func()
	// epoch numbers the stretches between commits and rollbacks, in each of which a pod is saved once.
	epoch int
}

// NewState returns an empty cluster.
func NewState(c *cluster.Cluster) *State {
	return &State{Cluster: c, workloadOf: map[*cluster.Workload]*Workload{}, LowestPriority: math.MaxInt32, epoch: 1}
}

// Commit makes the present state the one at rest.
func (s *State) Commit() {
	for _, w := range s.Workloads {
		w.AtRest = Tally{}
		for _, pod := range w.Pods {
			w.AtRest.add(pod.PodState, +1)
		}
	}
	s.undoLog = nil
	s.epoch++
}

// Rollback undoes every change since the last commit.
func (s *State) Rollback() {
	for _, undo := range slices.Backward(s.undoLog) {
		undo()
	}
	s.undoLog = nil
	s.epoch++
}

func (s *State) onRollback(undo func()) { s.undoLog = append(s.undoLog, undo) }

// PodsCreated counts the pods that the cluster has had.
func (s *State) PodsCreated() int { return s.podsCreated }

// NewPod returns a pod that is not yet present. Ordinal is a StatefulSet pod's position.
func (s *State) NewPod(owner *Workload, template *PodTemplate, ordinal int) *Pod {
	s.podsCreated++
	pod := &Pod{ID: s.podsCreated, Workload: owner, Template: template, Ordinal: ordinal, savedIn: s.epoch}
	if s.HasNodes() {
		pod.Volumes = s.Cluster.BoundVolumes(owner.Declared, template.App.Template, ordinal)
	}
	s.onRollback(func() {
		s.movePod(pod, PodState{})
		s.podsCreated--
	})
	return pod
}

// SetPod gives a pod its next state.
func (s *State) SetPod(pod *Pod, next PodState) {
	s.save(pod)
	s.movePod(pod, next)
}

// save logs how to put a pod back, before its first change.
func (s *State) save(pod *Pod) {
	if pod.savedIn == s.epoch {
		return
	}
	pod.savedIn = s.epoch
	before := pod.PodState
	s.onRollback(func() {
		s.movePod(pod, before)
		pod.PodHistory = PodHistory{}
	})
}

func (s *State) movePod(pod *Pod, next PodState) {
	roomChanges := pod.Occupies() != next.Occupies() || pod.Active() != next.Active()
	s.count(pod, roomChanges, -1)
	pod.PodState = next
	s.count(pod, roomChanges, +1)
}

// count adds a pod to the running counts, or with a sign of -1 takes it out of them.
func (s *State) count(pod *Pod, roomChanges bool, sign int) {
	for _, budget := range pod.Template.Budgets {
		budget.count(pod, sign)
	}
	if pod.Healthy() {
		for _, gate := range pod.Template.serves {
			gate.ready += sign
		}
	}
	node := pod.Occupies()
	if node == nil || !roomChanges {
		return
	}
	node.count(pod, sign)
	pod.Template.countInTopology(node, pod.Active(), sign)
	if pod.Active() {
		pod.Workload.countOn(node, sign)
	}
	if sign < 0 && !node.Unschedulable {
		s.Freed.add(node)
	}
}

// addTo keeps only the keys whose count is not zero, so that len counts them.
func addTo[K comparable](counts map[K]int, key K, amount int) {
	counts[key] += amount
	if counts[key] == 0 {
		delete(counts, key)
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
