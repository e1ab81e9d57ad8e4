package engine

type queuedEvent struct {
	at    float64
	order int
	task  task
}

func (e *queuedEvent) before(other *queuedEvent) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// eventQueue is a heap. container/heap would allocate for every entry, which costs a fifth of a run's time.
type eventQueue []queuedEvent

// children is their number for each entry. Four keep a large heap shallow.
const children = 4

func (q *eventQueue) push(event queuedEvent) {
	*q = append(*q, event)
	heap := *q
	hole := len(heap) - 1
	for hole > 0 {
		parent := (hole - 1) / children
		if !event.before(&heap[parent]) {
			break
		}
		heap[hole] = heap[parent]
		hole = parent
	}
	heap[hole] = event
}

func (q *eventQueue) pop() queuedEvent {
	heap := *q
	first := heap[0]
	last := heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	if len(heap) == 0 {
		return first
	}
	hole := 0
	for eldest := 1; eldest < len(heap); eldest = children*hole + 1 {
		soonest := eldest
		for child := eldest + 1; child < min(eldest+children, len(heap)); child++ {
			if heap[child].before(&heap[soonest]) {
				soonest = child
			}
		}
		if !heap[soonest].before(&last) {
			break
		}
		heap[hole] = heap[soonest]
		hole = soonest
	}
	heap[hole] = last
	return first
}
