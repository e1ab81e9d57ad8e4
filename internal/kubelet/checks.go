package kubelet

import (
	"math"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// mostChecks is how many of a probe's checks are listed.
const mostChecks = 40

// StartChecks lists what the guard probe and the readiness probe find during a typical first start.
// With no start time known, the guard's checks are those of a process that never answers.
func (p Pod) StartChecks(c *manifest.Container) []result.Probe {
	var probes []result.Probe
	startup := p.PassesAfter(c, Guard(c))
	begin := p.begin(c)
	killed := never
	if guard := Guard(c); guard != nil {
		healthy := startup.Middle()
		if !startup.Written {
			healthy = never
		}
		last := p.verdict(guard, begin) - begin
		if startup.Bound != nil {
			healthy = min(healthy, last)
		}
		if passes := p.probeTick(guard, begin, healthy) - begin; passes <= last {
			last = passes
		} else if startup.Declared() {
			killed = last
		}
		probes = append(probes, result.Probe{Name: guard.Name, Checks: checks(p.probeTick(guard, begin, 0)-begin, last, timingOf(guard).period, healthy)})
	}
	if c.Readiness != nil && !Errors(c, c.Readiness) {
		probes = append(probes, result.Probe{Name: c.Readiness.Name, Checks: p.readinessChecks(c, begin, killed)})
	}
	return probes
}

func (p Pod) readinessChecks(c *manifest.Container, begin, killed float64) []result.ProbeCheck {
	healthy := p.PassesAfter(c, c.Readiness).Middle()
	t := p.whileUnready(c, Typical)
	started := p.startedAge(c, begin, p.PassesAfter(c, c.Startup).Middle())
	last := min(p.readyAge(c, started, healthy, Typical), killed)
	if last == never {
		last = t.delay + 3*t.period
	}
	list := []result.ProbeCheck{}
	anchor := started + p.overhead(afterStartup, Typical)
	if c.Startup == nil && !p.ideal() {
		anchor = p.lastSync(c, max(healthy, p.usualDelay(t)))
		if typicalExtraProbes.firstLow >= p.usualDelay(t) {
			list = append(list, result.ProbeCheck{At: typicalExtraProbes.firstLow, Passes: typicalExtraProbes.firstLow >= healthy})
		}
	}
	if anchor == never {
		return list
	}
	return append(list, checks(nextTick(anchor, t.period, p.usualDelay(t)), last, t.period, healthy)...)
}

// checks lists a probe's ticks from the first to the last. Of too many it keeps the first ones and the last.
func checks(first, last, period, healthy float64) []result.ProbeCheck {
	count := math.Floor((last-first)/period+1e-6) + 1
	list := []result.ProbeCheck{}
	for i := 0.0; i < min(count, mostChecks); i++ {
		at := first + i*period
		if i == mostChecks-1 {
			at = first + (count-1)*period
		}
		list = append(list, result.ProbeCheck{At: Round(at), Passes: at >= healthy})
	}
	return list
}
