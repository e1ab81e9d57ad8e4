package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// Scenario is a workload, fully available, and the things done to it.
type Scenario struct {
	Workload *cluster.Workload
	Spec     Spec
	// Running is the application that runs at the start, if it differs from the one that is released.
	Running *cluster.App
	// Events default to one template change.
	Events []Event
	// Timeline asks for the steps and the pods' phases.
	Timeline bool
	// Terse leaves out the reason for the outcome.
	Terse bool
}

// RestartOf is the plain restart of a workload.
func RestartOf(w *cluster.Workload) Scenario {
	return Scenario{Workload: w, Spec: SpecOf(w), Running: w.Before}
}

// Last is the spec that is applied last.
func (s Scenario) Last() Spec {
	last := Event{Spec: s.Spec}
	for _, event := range s.Events {
		if event.Verb == Apply && event.At >= last.At {
			last = event
		}
	}
	return last.Spec
}

func (s Scenario) orderedEvents() ([]Event, error) {
	events := slices.Clone(s.Events)
	if len(events) == 0 {
		events = []Event{{Verb: Restart}}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	most := s.Spec.Replicas
	for i, event := range events {
		if event.Verb == Create && i > 0 {
			return nil, errors.New("create is a first install, so it must be the first event")
		}
		most = max(most, event.Replicas, event.Spec.Replicas)
	}
	return events, checkSize(most, 0)
}
