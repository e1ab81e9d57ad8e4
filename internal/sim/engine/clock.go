package engine

import "math"

// Never is the time of what does not happen.
var Never = math.Inf(1)

// Clock runs actions in order of time, and in the order they were asked for within one instant.
type Clock struct {
	// Now is in seconds from the start of the run.
	Now       float64
	queue     eventQueue
	scheduled int
}

// At runs an action at a time, or at once if that has passed.
func (c *Clock) At(time float64, action func()) { c.AtUnless(time, nil, action) }

// After runs an action after a delay.
func (c *Clock) After(delay float64, action func()) { c.At(c.Now+delay, action) }

// AtUnless is At for an action that can become needless. It then leaves no mark on the run's length.
func (c *Clock) AtUnless(time float64, cancelled func() bool, action func()) {
	if time == Never {
		return
	}
	c.scheduled++
	c.queue.push(queuedEvent{at: max(time, c.Now), order: c.scheduled, action: action, cancelled: cancelled})
}

// tick runs the next action, and reports whether there was one.
func (c *Clock) tick() bool {
	if len(c.queue) == 0 {
		return false
	}
	next := c.queue.pop()
	if next.cancelled == nil || !next.cancelled() {
		c.Now = next.at
		next.action()
	}
	return true
}

type queuedEvent struct {
	at        float64
	order     int
	action    func()
	cancelled func() bool
}

func (e *queuedEvent) before(other *queuedEvent) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// eventQueue is a binary heap. container/heap would allocate for every entry, which costs a fifth of a run's time.
type eventQueue []queuedEvent

func (q *eventQueue) push(event queuedEvent) {
	*q = append(*q, event)
	heap := *q
	hole := len(heap) - 1
	for hole > 0 {
		parent := (hole - 1) / 2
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
	for child := 1; child < len(heap); child = 2*hole + 1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&last) {
			break
		}
		heap[hole] = heap[child]
		hole = child
	}
	heap[hole] = last
	return first
}

// Timer runs its action once however often it is started in the meantime, as a work queue does.
type Timer struct {
	clock   *Clock
	running bool
	fire    func()
}

// NewTimer returns a timer that is not running.
func (c *Clock) NewTimer(action func()) *Timer {
	t := &Timer{clock: c}
	t.fire = func() {
		t.running = false
		action()
	}
	return t
}

// Start does nothing if the timer is running.
func (t *Timer) Start(delay float64) {
	if !t.running {
		t.running = true
		t.clock.After(delay, t.fire)
	}
}
