package drain

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// Impacts gathers what one or several runs did to each workload, keeping the worst.
type Impacts map[*engine.Workload]*Impact

// Impact is the worst that happened to one workload.
type Impact struct {
	Figures   result.Disruption
	ForcedOut bool
	Preempted bool
}

// Add takes in a run that has been played.
func (all Impacts) Add(d *Drainer) {
	for _, x := range d.Disruptions {
		impact := all.Of(x.Workload.Pods.Workload)
		impact.ForcedOut = impact.ForcedOut || x.ForcedOut > 0
		impact.Preempted = impact.Preempted || x.Preempted > 0
		figures := &impact.Figures
		figures.Evictions += x.Evictions
		figures.HoldsFor += x.HoldsFor
		figures.Down = figures.Down || x.WentDown()
		if x.Requests != nil && x.Evictions+x.Preempted > 0 {
			figures.Traffic = worseTraffic(figures.Traffic, x.Requests.Traffic(false))
		}
		keepWorse(&figures.MinReady, &figures.MinReadyFor, x.Extremes.LeastReady, x.AtStart.Ready)
		keepWorse(&figures.MinAvailable, &figures.MinAvailableFor, x.Extremes.LeastAvailable, x.AtStart.Available)
		keepWorse(&figures.MinServing, &figures.MinServingFor, x.Extremes.LeastServing, x.AtStart.Serving)
	}
}

// Of starts a workload's impact from its pods at rest.
func (all Impacts) Of(owner *engine.Workload) *Impact {
	if all[owner] == nil {
		all[owner] = &Impact{Figures: result.Disruption{
			Object:          owner.Declared.Ref(),
			Replicas:        owner.AtRest.Active,
			Causes:          []result.Cause{},
			MinReady:        owner.AtRest.Ready,
			MinAvailable:    owner.AtRest.Available,
			MinServing:      owner.AtRest.Serving,
			MinReadyFor:     new(0.0),
			MinAvailableFor: new(0.0),
			MinServingFor:   new(0.0),
		}}
	}
	return all[owner]
}

func worseTraffic(known, other *result.Traffic) *result.Traffic {
	if known == nil || !known.Lasts && (other.Lasts || other.LostSeconds.Typical > known.LostSeconds.Typical) {
		return other
	}
	return known
}

// keepWorse records a low if it is lower than the one known, or as low for longer. Nil seconds are for ever.
func keepWorse(value *int, seconds **float64, low engine.Low, atStart int) {
	var lasts *float64
	if !low.Lasts() {
		lasts = new(kubelet.Round(low.Seconds))
	}
	longer := *seconds != nil && (lasts == nil || *lasts > **seconds)
	if low.Value < *value || low.Value == *value && low.Value < atStart && longer {
		*value = low.Value
		*seconds = lasts
	}
}
