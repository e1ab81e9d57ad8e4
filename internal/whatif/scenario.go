// Package whatif holds what a user asks to be played: a workload, events done to it, and settings to try.
// It never changes the objects of the input: what is tried is tried on a copy.
package whatif

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Spec is a workload as it is applied at some moment.
type Spec struct {
	*manifest.Workload
	App      cluster.App
	Replicas int
}

// SpecOf is a workload as the input has it.
func SpecOf(w *cluster.Workload) Spec {
	return Spec{Workload: w.Workload, App: w.App, Replicas: w.Count.Value}
}

// Scenario is a workload, fully available, and the things done to it.
type Scenario struct {
	Workload *cluster.Workload
	Spec     Spec
	// Running is the application that runs at the start, if it differs from the one that is released.
	Running *cluster.App
	// Events default to one template change.
	Events []Event
	// Roomy sets the nodes aside, as if there were room for every pod.
	Roomy bool
	// Timeline asks for the steps and the pods' phases.
	Timeline bool
	// Terse leaves out the reason for the outcome, and the traffic.
	Terse bool
}

// RestartOf is the plain restart of a workload.
func RestartOf(w *cluster.Workload) Scenario {
	return Scenario{Workload: w, Spec: SpecOf(w), Running: w.Before}
}

// Promoted is the scenario in which someone promotes an Argo Rollout as soon as it waits for that.
func (s Scenario) Promoted() Scenario {
	if s.Spec.Argo == nil {
		return s
	}
	argo := *s.Spec.Argo
	argo.Steps = slices.Clone(argo.Steps)
	for i, step := range argo.Steps {
		if step.NeverEnds() {
			argo.Steps[i].Seconds = 0
		}
	}
	s.Spec.Workload = s.Spec.Clone()
	s.Spec.Argo = &argo
	return s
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

// OrderedEvents returns the events in order of time.
func (s Scenario) OrderedEvents() ([]Event, error) {
	if len(s.Events) == 0 {
		return []Event{{Verb: Restart}}, nil
	}
	events := slices.Clone(s.Events)
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
	for _, event := range events[1:] {
		if event.Verb == Create {
			return nil, errors.New("create is a first install, so it must be the first event")
		}
	}
	return events, nil
}

// MostReplicas is the highest replica count that the scenario asks for.
func (s Scenario) MostReplicas() int {
	most := s.Spec.Replicas
	for _, event := range s.Events {
		most = max(most, event.Replicas, event.Spec.Replicas)
	}
	return most
}
