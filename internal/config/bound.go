package config

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Spread sums up some measured times.
type Spread struct{ Fastest, Median, Slowest float64 }

// SpreadOf needs at least one time.
func SpreadOf(times []float64) Spread {
	sorted := slices.Sorted(slices.Values(times))
	n := len(sorted)
	return Spread{Fastest: sorted[0], Median: (sorted[(n-1)/2] + sorted[n/2]) / 2, Slowest: sorted[n-1]}
}

// Bound is the measurement behind a start time that nobody declared.
type Bound struct {
	// Ready runs from process start to ready, under the probes of Container.
	Ready     Spread
	Container *manifest.Container
	// AtLeast is how long the slowest start is known to have taken.
	AtLeast float64
	middle  float64
}

// Bounded is what turning ready says about an application's own start: it was up by the first check
// that passed, and not by the one before, unless a delay kept that from running.
func Bounded(ready Spread, c *manifest.Container, at document.Place) Time {
	const rounding = 1
	soak := 0.0
	period := 0.0
	delay := 0.0
	if c.Readiness != nil {
		soak = float64(c.Readiness.Successes.Value-1) * float64(c.Readiness.Period.Value)
	}
	for _, probe := range []*manifest.Probe{c.Startup, c.Readiness} {
		if probe != nil {
			period = max(period, float64(probe.Period.Value))
			delay = max(delay, float64(probe.Delay.Value))
		}
	}
	upper := func(seconds float64) float64 { return max(seconds-soak, 0) }
	lower := func(seconds float64) float64 {
		if failed := upper(seconds) - period - rounding; failed >= delay {
			return failed
		}
		return 0
	}
	return Time{Min: lower(ready.Fastest), Max: upper(ready.Slowest), Place: at, Bound: &Bound{Ready: ready, Container: c, AtLeast: lower(ready.Slowest), middle: (lower(ready.Median) + upper(ready.Median)) / 2}}
}

// Holds reports whether a container turns ready by the same schedule as the measured one, so that the measurement needs no model.
func (b *Bound) Holds(c *manifest.Container) bool {
	schedule := func(p *manifest.Probe) [3]int {
		p = cmp.Or(p, &manifest.Probe{})
		return [3]int{p.Delay.Value, p.Period.Value, p.Successes.Value}
	}
	return b != nil && schedule(c.Startup) == schedule(b.Container.Startup) && schedule(c.Readiness) == schedule(b.Container.Readiness)
}
