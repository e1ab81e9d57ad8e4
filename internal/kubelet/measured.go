package kubelet

import (
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
)

// measuredAt widens the ends by what timestamps in whole seconds usually hide.
func measuredAt(s config.Spread, pace Pace) float64 {
	const rounding = 0.5
	return Paced{s.Median, max(s.Fastest-rounding, 0), s.Slowest + rounding}[pace]
}

// measuredReady is the age at which Pods turned ready. It already includes the probes' delays, so it
// replaces their model for as long as they are unchanged.
func (p Pod) measuredReady(c *manifest.Container, pace Pace) (age float64, holds bool) {
	bound := p.Times(c).Startup.Bound
	if !bound.Holds(c) {
		return 0, false
	}
	return measuredAt(bound.Ready, pace), true
}

// noSoonerThanMeasured: the measured lead includes the init containers, so it is not added to them.
func (p Pod) noSoonerThanMeasured(c *manifest.Container, begin float64, pace Pace) float64 {
	if p.Lead == nil || c.Role != manifest.Regular {
		return begin
	}
	return max(begin, measuredAt(*p.Lead, pace))
}
