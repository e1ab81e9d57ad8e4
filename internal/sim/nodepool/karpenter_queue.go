package nodepool

import (
	"iter"
	"slices"

	"github.com/rollcast/rollcast/internal/bitset"
	"github.com/rollcast/rollcast/internal/numbered"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// driftQueue holds the nodes that are still to be replaced, in the order that they are looked at.
// It counts the pods by which spent budgets hold each, so that a look need not ask those nodes.
type driftQueue struct {
	// nodes has nil in place of each that is taken, and left counts the others.
	nodes []*engine.Node
	left  int
	// heldBy is that count for each node, and passed holds the indexes of those that are held or taken.
	heldBy []int32
	passed bitset.Set
	// watches are by a budget's number, and watched by a pod's ID. Every change to a pod looks at both.
	watches []budgetWatch
	watched []bool
	// notReady names those that use the budget up beside the nodes under way.
	notReady []string
}

// budgetWatch has the pods that hold their nodes while one budget is spent.
type budgetWatch struct {
	isSpent bool
	pods    []watchedPod
}

type watchedPod struct {
	pod *engine.Pod
	// node is an index of the queue's.
	node int
}

// newDriftQueue puts empty nodes first. It keeps the name order otherwise, as nodes that drifted together go in no fixed order.
func newDriftQueue(nodes []*engine.Node, budgets int) *driftQueue {
	var empty, occupied []*engine.Node
	for _, node := range nodes {
		if len(movable(node)) == 0 {
			empty = append(empty, node)
		} else {
			occupied = append(occupied, node)
		}
	}
	q := &driftQueue{
		nodes:   slices.Concat(empty, occupied),
		left:    len(nodes),
		heldBy:  make([]int32, len(nodes)),
		watches: make([]budgetWatch, budgets),
	}
	for _, node := range q.nodes {
		if node.NotReady {
			q.notReady = append(q.notReady, node.Name)
		}
	}
	return q
}

func (q *driftQueue) isEmpty() bool { return q.left == 0 }

// all lists the nodes that are left.
func (q *driftQueue) all() []*engine.Node {
	return slices.DeleteFunc(slices.Clone(q.nodes), func(node *engine.Node) bool { return node == nil })
}

// worthAsking yields those that no watched pod holds, each with its index.
func (q *driftQueue) worthAsking() iter.Seq2[int, *engine.Node] {
	return func(yield func(int, *engine.Node) bool) {
		for i := q.passed.AbsentAtOrAbove(0); i < len(q.nodes); i = q.passed.AbsentAtOrAbove(i + 1) {
			if !yield(i, q.nodes[i]) {
				return
			}
		}
	}
}

func (q *driftQueue) take(i int) {
	q.notReady = engine.Without(q.notReady, q.nodes[i].Name)
	q.nodes[i] = nil
	q.passed.Add(i)
	q.left--
}

func (q *driftQueue) countHolders(i int, change int32) {
	q.heldBy[i] += change
	switch {
	case q.heldBy[i] == change:
		q.passed.Add(i)
	case q.heldBy[i] == 0 && q.nodes[i] != nil:
		q.passed.Remove(i)
	}
}

// watch takes a healthy pod of the node at an index, and follows it for as long as it stays so.
func (q *driftQueue) watch(i int, pod *engine.Pod) {
	if q.isWatched(pod) {
		return
	}
	*numbered.At(&q.watched, int(pod.ID)) = true
	budget := pod.Template.Budgets[0]
	w := &q.watches[budget.Number]
	if len(w.pods) == 0 {
		w.isSpent = budget.IsSpent()
	}
	w.pods = append(w.pods, watchedPod{pod: pod, node: i})
	if w.isSpent {
		q.countHolders(i, +1)
	}
}

func (q *driftQueue) isWatched(pod *engine.Pod) bool {
	return int(pod.ID) < len(q.watched) && q.watched[pod.ID]
}

func (q *driftQueue) budgetChanged(budget *engine.Budget, by *engine.Pod) {
	w := &q.watches[budget.Number]
	if len(w.pods) == 0 {
		return
	}
	if !by.Healthy() && q.isWatched(by) {
		q.forget(w, by)
	}
	if w.isSpent == budget.IsSpent() {
		return
	}
	w.isSpent = !w.isSpent
	for _, watched := range w.pods {
		if w.isSpent {
			q.countHolders(watched.node, +1)
		} else {
			q.countHolders(watched.node, -1)
		}
	}
}

func (q *driftQueue) forget(w *budgetWatch, pod *engine.Pod) {
	i := slices.IndexFunc(w.pods, func(watched watchedPod) bool { return watched.pod == pod })
	if w.isSpent {
		q.countHolders(w.pods[i].node, -1)
	}
	w.pods = slices.Delete(w.pods, i, i+1)
	q.watched[pod.ID] = false
}
