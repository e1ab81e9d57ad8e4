package engine

import (
	"context"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
)

// Delays are the control plane's own, which together add 0.1 to 0.3 s to a wave.
type Delays struct {
	// Notice runs from a pod's change to its controller acting on it.
	Notice float64
	// Step separates two steps of the Deployment controller, or of the scheduler.
	Step float64
	// Request is one round trip to the API server.
	Request float64
}

var delays = [...]Delays{
	kubelet.Typical: {Notice: 0.05, Step: 0.04, Request: 0.02},
	kubelet.Fast:    {Notice: 0.03, Step: 0.024, Request: 0.012},
	kubelet.Slow:    {Notice: 0.125, Step: 0.1, Request: 0.05},
}

// Run is one play of a scenario on a State. Whoever starts it rolls the State back afterwards.
type Run struct {
	State     *State
	Clock     *Clock
	Scheduler Scheduler
	Queue     *SchedulingQueue
	Pace      kubelet.Pace
	Delays    Delays

	clients []*Client
	// quotaChange is how far each quota's use has moved from the input's.
	quotaChange map[*cluster.Quota]int64
	// refused holds, for each quota and gate, the controllers whose last request it turned down.
	refused map[any][]*Backoff
	paused  bool
	err     error
}

// NewRun starts the clock at 0. A State without nodes needs no scheduler.
func NewRun(state *State, scheduler Scheduler, pace kubelet.Pace) *Run {
	r := &Run{
		State:     state,
		Scheduler: scheduler,
		Clock:     &Clock{soon: make(eventQueue, 0, 8), later: make(eventQueue, 0, 8)},
		Pace:      pace,
		Delays:    delays[pace],
	}
	r.Queue = newSchedulingQueue(r)
	return r
}

// Beside returns a run on another State that shares this one's clock and quotas.
func (r *Run) Beside(state *State, scheduler Scheduler) *Run {
	if r.quotaChange == nil {
		r.quotaChange = map[*cluster.Quota]int64{}
	}
	if r.refused == nil {
		r.refused = map[any][]*Backoff{}
	}
	other := NewRun(state, scheduler, r.Pace)
	other.Clock = r.Clock
	other.Queue = newSchedulingQueue(other)
	other.quotaChange = r.quotaChange
	other.refused = r.refused
	return other
}

// Play runs the clock until nothing is left to happen, or Pause is called.
func (r *Run) Play(ctx context.Context) error {
	const ticksPerCheck = 4096
	r.paused = false
	for ticks := 1; r.err == nil && !r.paused && r.Clock.tick(); ticks++ {
		if ticks%ticksPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return r.err
}

// Pause makes Play return. The next Play goes on from there.
func (r *Run) Pause() { r.paused = true }

// Fail ends the run, for a fault of the scenario.
func (r *Run) Fail(err error) { r.err = err }
