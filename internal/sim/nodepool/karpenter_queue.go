package nodepool

import (
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// driftQueue holds the nodes that are still to be replaced, in the order that they are looked at.
type driftQueue struct {
	candidates []*candidate
	// notReady names those that use the budget up beside the nodes under way.
	notReady []string
	parkedOn map[*engine.Budget][]*candidate
}

type candidate struct {
	node *engine.Node
	// isParked spares each look a node that a budget holds, until that budget changes.
	isParked bool
}

// newDriftQueue puts empty nodes first. It keeps the name order otherwise, as nodes that drifted together go in no fixed order.
func newDriftQueue(nodes []*engine.Node) *driftQueue {
	q := &driftQueue{parkedOn: map[*engine.Budget][]*candidate{}}
	var empty, occupied []*engine.Node
	for _, node := range nodes {
		if len(movable(node)) == 0 {
			empty = append(empty, node)
		} else {
			occupied = append(occupied, node)
		}
	}
	for _, node := range slices.Concat(empty, occupied) {
		q.candidates = append(q.candidates, &candidate{node: node})
		if node.NotReady {
			q.notReady = append(q.notReady, node.Name)
		}
	}
	return q
}

func (q *driftQueue) isEmpty() bool { return len(q.candidates) == 0 }

func (q *driftQueue) remove(i int) {
	q.notReady = engine.Without(q.notReady, q.candidates[i].node.Name)
	q.candidates = slices.Delete(q.candidates, i, i+1)
}

func (q *driftQueue) park(c *candidate, budget *engine.Budget) {
	c.isParked = true
	q.parkedOn[budget] = append(q.parkedOn[budget], c)
}

func (q *driftQueue) release(budget *engine.Budget) {
	for _, c := range q.parkedOn[budget] {
		c.isParked = false
	}
	delete(q.parkedOn, budget)
}
