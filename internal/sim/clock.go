package sim

import (
	"container/heap"
	"math"
)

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
		heap.Push(&c.agenda, appointment{max(time, c.now), c.planned, action, moot})
	}
}

func (c *clock) after(delay float64, action func()) { c.at(c.now+delay, action) }

// tick runs the next action, and reports whether there was one.
func (c *clock) tick() bool {
	if len(c.agenda) == 0 {
		return false
	}
	next := heap.Pop(&c.agenda).(appointment)
	if next.moot == nil || !next.moot() {
		c.now = next.at
		next.action()
	}
	return true
}

type agenda []appointment

func (a agenda) Len() int { return len(a) }
func (a agenda) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].order < a[j].order
}
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(x any)   { *a = append(*a, x.(appointment)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

// wakeup runs an action once however often it is asked for in the meantime, as a work queue does.
type wakeup struct {
	waiting bool
}

func (w *wakeup) ask(c *clock, delay float64, action func()) {
	if w.waiting {
		return
	}
	w.waiting = true
	c.after(delay, func() {
		w.waiting = false
		action()
	})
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
