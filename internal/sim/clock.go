package sim

import "math"

var never = math.Inf(1)

// clock runs actions in order of time, and in the order they were asked for within one instant.
type clock struct {
	now     float64
	agenda  agenda
	planned int
}

type appointment struct {
	at     float64
	order  int
	action func()
	// moot, if set, can cancel it, and the clock then does not move to its time.
	moot func() bool
}

func (c *clock) at(time float64, action func()) { c.atUnless(time, nil, action) }

func (c *clock) atUnless(time float64, moot func() bool, action func()) {
	if time < never {
		c.planned++
		c.agenda.push(appointment{max(time, c.now), c.planned, action, moot})
	}
}

func (c *clock) after(delay float64, action func()) { c.at(c.now+delay, action) }

// tick runs the next action, and reports whether there was one.
func (c *clock) tick() bool {
	if len(c.agenda) == 0 {
		return false
	}
	next := c.agenda.pop()
	if next.moot == nil || !next.moot() {
		c.now = next.at
		next.action()
	}
	return true
}

func (a *appointment) before(b *appointment) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

// agenda is a binary heap. container/heap would allocate for every entry, which was a fifth of a run's time.
type agenda []appointment

func (a *agenda) push(entry appointment) {
	heap := append(*a, entry)
	i := len(heap) - 1
	for ; i > 0 && entry.before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *a = entry, heap
}

func (a *agenda) pop() appointment {
	heap := *a
	first, last := heap[0], heap[len(heap)-1]
	heap, i := heap[:len(heap)-1], 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&last) {
			break
		}
		heap[i], i = heap[child], child
	}
	if *a = heap; len(heap) > 0 {
		heap[i] = last
	}
	return first
}

// wakeup runs an action once however often it is asked for in the meantime, as a work queue does.
type wakeup struct {
	waiting bool
	fire    func()
}

func newWakeup(action func()) *wakeup {
	w := &wakeup{}
	w.fire = func() {
		w.waiting = false
		action()
	}
	return w
}

func (w *wakeup) ask(c *clock, delay float64) {
	if !w.waiting {
		w.waiting = true
		c.after(delay, w.fire)
	}
}

// The controller manager gives each controller's client 20 requests a second after a burst of 30.
const (
	requestsPerSecond = 20
	requestBurst      = 30
)

// throttle is one controller's token bucket.
type throttle struct {
	// full is when the bucket will be full again.
	full float64
}

// reserve returns when a request made at a time is let through.
func (t *throttle) reserve(asked float64) float64 {
	t.full = max(t.full, asked) + 1.0/requestsPerSecond
	return max(asked, t.full-float64(requestBurst)/requestsPerSecond)
}
