package engine

// Extremes observes the worst counts of a workload's pods.
type Extremes struct {
	pods    *Replicas
	stopped bool

	// PeakActive leaves out terminating pods, and PeakPresent counts them.
	PeakActive     int
	PeakPresent    int
	LeastReady     Low
	LeastAvailable Low
	LeastServing   Low
}

// Low is the least value of a count, and the time spent at it.
type Low struct {
	Value   int
	Seconds float64
	// since is when the count was last seen at the value, or negative while it is above it.
	since float64
}

// ObserveExtremes starts from the present counts.
func ObserveExtremes(pods *Replicas) *Extremes {
	e := new(ExtremesOf(pods))
	pods.Observe(e)
	return e
}

// ExtremesOf is for an observer that passes each change on to them.
func ExtremesOf(pods *Replicas) Extremes {
	now := pods.run.Clock.Now
	return Extremes{
		LeastReady:     Low{Value: pods.Tally.Ready, since: now},
		LeastAvailable: Low{Value: pods.Tally.Available, since: now},
		LeastServing:   Low{Value: pods.Tally.Serving, since: now},
		PeakActive:     pods.Tally.Active,
		PeakPresent:    pods.Tally.Present(),
		pods:           pods,
	}
}

// PodChanged implements Observer.
func (e *Extremes) PodChanged(*Pod, PodState) {
	if e.stopped {
		return
	}
	tally := &e.pods.Tally
	now := e.pods.run.Clock.Now
	e.LeastReady.Observe(tally.Ready, now)
	e.LeastAvailable.Observe(tally.Available, now)
	e.LeastServing.Observe(tally.Serving, now)
	e.PeakActive = max(e.PeakActive, tally.Active)
	e.PeakPresent = max(e.PeakPresent, tally.Present())
}

// Stop counts the time up to now, and ignores what follows.
func (e *Extremes) Stop() {
	e.PodChanged(nil, PodState{})
	e.stopped = true
}

// Lasts reports whether the count is still at its least.
func (l Low) Lasts() bool { return l.since >= 0 }

// Observe takes the count after each change.
func (l *Low) Observe(count int, now float64) {
	if l.Lasts() {
		l.Seconds += now - l.since
	}
	switch {
	case count < l.Value:
		*l = Low{Value: count, since: now}
	case count == l.Value:
		l.since = now
	default:
		l.since = -1
	}
}
