package engine

import "math"

// Never is the time of what does not happen.
var Never = math.Inf(1)

// shortDelay is above any of the control plane's own.
const shortDelay = 0.25

// Clock runs actions in order of time, and in the order they were asked for within one instant.
type Clock struct {
	// Now is in seconds from the start of the run.
	Now float64
	// soon and later share the events. Most are due at once, and need not pass all those that are not.
	soon, later eventQueue
	scheduled   int
}

// A task is what happens at an event.
type task interface {
	isNeedless() bool
	run()
}

type plainTask func()

func (plainTask) isNeedless() bool { return false }
func (t plainTask) run()           { t() }

type cancellableTask struct {
	cancelled func() bool
	action    func()
}

func (t *cancellableTask) isNeedless() bool { return t.cancelled() }
func (t *cancellableTask) run()             { t.action() }

// At runs an action at a time, or at once if that has passed.
func (c *Clock) At(time float64, action func()) { c.schedule(time, plainTask(action)) }

// After runs an action after a delay.
func (c *Clock) After(delay float64, action func()) { c.At(c.Now+delay, action) }

// AtUnless is At for an action that can become needless. It then leaves no mark on the run's length.
func (c *Clock) AtUnless(time float64, cancelled func() bool, action func()) {
	c.schedule(time, &cancellableTask{cancelled: cancelled, action: action})
}

func (c *Clock) schedule(time float64, task task) {
	if time == Never {
		return
	}
	c.scheduled++
	queue := &c.later
	if time < c.Now+shortDelay {
		queue = &c.soon
	}
	queue.push(queuedEvent{at: max(time, c.Now), order: c.scheduled, task: task})
}

// tick runs the next action, and reports whether there was one.
func (c *Clock) tick() bool {
	queue := &c.later
	if len(c.soon) > 0 && (len(c.later) == 0 || c.soon[0].before(&c.later[0])) {
		queue = &c.soon
	}
	if len(*queue) == 0 {
		return false
	}
	next := queue.pop()
	if !next.task.isNeedless() {
		c.Now = next.at
		next.task.run()
	}
	return true
}

// Timer runs its action once however often it is started in the meantime, as a work queue does.
type Timer struct {
	clock   *Clock
	running bool
	action  func()
}

// NewTimer returns a timer that is not running. It is not to be copied once it has been started.
func (c *Clock) NewTimer(action func()) Timer { return Timer{clock: c, action: action} }

// Start does nothing if the timer is running.
func (t *Timer) Start(delay float64) {
	if !t.running {
		t.running = true
		t.clock.schedule(t.clock.Now+delay, t)
	}
}

func (t *Timer) isNeedless() bool { return false }

func (t *Timer) run() {
	t.running = false
	t.action()
}
