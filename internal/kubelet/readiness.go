package kubelet

import (
	"cmp"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// While a container is not ready, each pod sync runs an extra readiness probe and restarts its ticker.
// Two come soon after the process starts, so the schedule is: first, last, last+period, ...
type extraProbes struct{ firstLow, firstHigh, lastLow, lastHigh float64 }

var (
	typicalExtraProbes = extraProbes{firstLow: 0.5, firstHigh: 0.5, lastLow: 1.6, lastHigh: 1.6}
	usualExtraProbes   = extraProbes{firstLow: 0.25, firstHigh: 0.95, lastLow: 1.1, lastHigh: 1.95}
	everyExtraProbes   = extraProbes{firstLow: 0.25, firstHigh: 1, lastLow: 1, lastHigh: 3.2}
)

// later is the schedule when the last of the two comes at another age.
func (e extraProbes) later(lastAt float64) extraProbes {
	e.lastLow += lastAt - typicalExtraProbes.lastLow
	e.lastHigh += lastAt - typicalExtraProbes.lastHigh
	return e
}

// lastSync is the age at which a readiness ticker is last restarted, if the probe would pass at some age.
// Another container that turns ready before then brings one more sync, and no sooner than a second after the last.
func (p Pod) lastSync(c *manifest.Container, passes float64) float64 {
	const betweenSyncs = 1
	last := typicalExtraProbes.lastLow
	ready, _ := typicalExtraProbes.passRange(p.whileUnready(c, Typical), passes, passes)
	for _, other := range p.Containers {
		if other == c || c.Role != manifest.Regular || other.Role != manifest.Regular || other.Readiness == nil || other.Startup != nil {
			continue
		}
		t := p.whileUnready(other, Typical)
		healthy := max(p.PassesAfter(other, other.Readiness).Middle(), p.usualDelay(t))
		if turns, _ := typicalExtraProbes.passRange(t, healthy, healthy); turns >= typicalExtraProbes.lastLow && turns < min(ready, passes) {
			last = max(last, turns, typicalExtraProbes.lastLow+betweenSyncs)
		}
	}
	return last
}

// resync is the time between the syncs of a pod that nothing happens to: the kubelet's minute, and up to half more at random.
var resync = [...]float64{Fast: SoonestResync, Typical: 75, Slow: 90}

// SoonestResync is the longest readiness period that always runs out first.
const SoonestResync = 60

// whileUnready is a readiness probe's timing until it passes. A period longer than the resync never runs out.
func (p Pod) whileUnready(c *manifest.Container, pace Pace) timing {
	t := timingOf(c.Readiness)
	if !p.ideal() {
		t.period = min(t.period, resync[pace])
	}
	return t
}

// overResyncs widens a range of ages for a probe that syncs drive, as after the first they fall anywhere.
func (p Pod) overResyncs(c *manifest.Container, healthyEarly, healthyLate, early, late float64) (_, _ float64) {
	fast := p.whileUnready(c, Fast)
	slow := p.whileUnready(c, Slow)
	if fast.period == timingOf(c.Readiness).period {
		return early, late
	}
	early = min(early, max(healthyEarly, fast.delay-1, fast.period)+(fast.successes-1)*fast.period)
	healthyLate = max(healthyLate, slow.delay)
	if healthyLate > fast.period {
		late = max(late, healthyLate+slow.successes*slow.period)
	}
	return early, late
}

// passRange bounds the age at which a readiness probe has passed often enough, given a schedule.
func (e extraProbes) passRange(t timing, healthyEarly, healthyLate float64) (early, late float64) {
	more := (t.successes - 1) * t.period
	early, _ = tickRange(e.lastLow, e.lastHigh, t.period, healthyEarly)
	_, late = tickRange(e.lastLow, e.lastHigh, t.period, healthyLate)
	early += more
	late += more
	// If the first extra passes too, one tick fewer is needed.
	if healthyEarly <= e.firstHigh {
		early = max(e.firstLow, healthyEarly)
		if t.successes > 1 {
			early = e.lastLow + more - t.period
		}
	}
	if healthyLate <= e.firstLow {
		late = e.firstHigh
		if t.successes > 1 {
			late = e.lastHigh + more - t.period
		}
	}
	return early, late
}

// readyAge is a process's age when its container turns ready. Started is its age when the startup
// probe passes, if it has one, and healthy its age when it can serve.
func (p Pod) readyAge(c *manifest.Container, started, healthy float64, pace Pace) float64 {
	if c.Startup != nil {
		started += p.overhead(afterStartup, pace)
	}
	switch {
	case c.Readiness == nil && c.Startup != nil:
		return started
	case c.Readiness == nil:
		return p.overhead(readyUnprobed, pace)
	case healthy == never:
		return never
	}
	t := p.whileUnready(c, Typical)
	passes := max(healthy, p.usualDelay(t))
	if c.Startup != nil || p.ideal() {
		return nextTick(started, t.period, passes) + (t.successes-1)*t.period
	}
	lastSync := p.lastSync(c, passes)
	typical, _ := typicalExtraProbes.later(lastSync).passRange(t, passes, passes)
	if pace == Typical {
		return typical
	}
	usual := usualExtraProbes.later(lastSync)
	// The delay counts from a start time rounded down to a second.
	early, _ := usual.passRange(t, max(healthy, t.delay-1), max(healthy, t.delay))
	_, late := usual.passRange(p.whileUnready(c, Slow), max(healthy, t.delay-1), max(healthy, t.delay))
	late = max(late, typical)
	early, late = p.overResyncs(c, healthy, healthy, early, late)
	if pace == Fast {
		return early
	}
	return late
}

// ReadyAfter runs from process start to ready, over every phase of the probe ticks. It is nil if
// the container never gets ready.
func (p Pod) ReadyAfter(c *manifest.Container) *result.Window {
	startup := p.PassesAfter(c, cmp.Or(c.Readiness, c.Startup))
	alive := p.PassesAfter(c, c.Startup)
	probed := c.ProbedForReady()
	if Errors(c, c.Startup) || Errors(c, c.Readiness) || probed && (startup.IsNever() || p.Survives(c) == result.SurvivesNever) {
		return nil
	}
	if typical, holds := p.measuredReady(c, Typical); holds {
		fast, _ := p.measuredReady(c, Fast)
		slow, _ := p.measuredReady(c, Slow)
		return Window(fast, typical, slow)
	}
	begin := p.begin(c)
	typical := p.readyAge(c, p.startedAge(c, begin, alive.Middle()), startup.Middle(), Typical)
	var early, late float64
	switch {
	case p.ideal():
		early = p.readyAge(c, p.startedAge(c, begin, alive.Min), startup.Min, Fast)
		late = p.readyAge(c, p.startedAge(c, begin, alive.Max), startup.Max, Slow)
	case c.Startup != nil:
		early, late = p.readyRangeAfterStartup(c, alive.Min, alive.Max)
		if startup.Max > alive.Max { // readiness goes on failing after the startup probe has passed
			t := p.whileUnready(c, Slow)
			early = max(early, startup.Min)
			late = max(late, startup.Max+t.successes*t.period)
		}
	case c.Readiness != nil:
		t := p.whileUnready(c, Slow)
		healthyEarly := max(startup.Min, t.delay-1)
		healthyLate := max(startup.Max, t.delay)
		early, late = everyExtraProbes.passRange(t, healthyEarly, healthyLate)
		// In about 1 start in 18 the extra probes are missed, and the first probe comes a period in.
		_, missed := tickRange(t.period+everyExtraProbes.firstLow, t.period+everyExtraProbes.firstHigh, t.period, healthyLate)
		early, late = p.overResyncs(c, startup.Min, startup.Max, early, max(late, missed+(t.successes-1)*t.period))
	default:
		const slowestSeen = 1.5
		early = readyUnprobed[Fast]
		late = slowestSeen
	}
	return Window(early, typical, late)
}

// startedAge is a process's age when its startup probe passes, or 0 without one.
func (p Pod) startedAge(c *manifest.Container, begin, healthy float64) float64 {
	if c.Startup == nil {
		return 0
	}
	return p.probeTick(c.Startup, begin, healthy) - begin
}

// readyRangeAfterStartup: a startup pass triggers a readiness probe, and restarts its ticker there.
func (p Pod) readyRangeAfterStartup(c *manifest.Container, healthyEarly, healthyLate float64) (early, late float64) {
	s := timingOf(c.Startup)
	early = max(healthyEarly, s.delay-1)
	late = max(healthyLate, s.delay, 1) + s.period + afterStartup[Slow]
	if c.Readiness == nil {
		return early, late
	}
	t := p.whileUnready(c, Slow)
	more := (t.successes - 1) * t.period
	if t.delay <= early && t.successes == 1 {
		return early, late
	}
	const laterSync = 1 // a following sync can restart the ticker once more
	first, _ := tickRange(early, late+laterSync, t.period, t.delay-1)
	_, last := tickRange(early, late+laterSync, t.period, t.delay)
	return p.overResyncs(c, early, late, first+more, last+more)
}
