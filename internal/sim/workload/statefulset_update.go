package workload

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

const (
	// Before this minor release, a Parallel update did not wait for minReadySeconds.
	parallelAwaitsAvailableFrom = 34
	// From this one, an outdated pod that is not available is replaced outside maxUnavailable.
	unavailableGoFirstFrom = 37
)

// update replaces outdated pods, from the highest ordinal down to the partition.
func (s *statefulSet) update() {
	for s.nextToUpdate >= s.partition() && !s.isOutdated(s.nextToUpdate) {
		s.nextToUpdate--
	}
	switch {
	case s.nextToUpdate < s.partition():
	case s.workload.Settings.UnavailableGate:
		s.updateWithinLimit()
	default:
		s.updateOne()
	}
}

func (s *statefulSet) isOutdated(ordinal int) bool {
	pod := s.pods[ordinal]
	return pod != nil && pod.Revision != s.workload.Latest && !pod.Terminating
}

// updateOne replaces the highest outdated pod once all above it are healthy, as the last loop of
// updateStatefulSet does. Lower ones are not looked at.
func (s *statefulSet) updateOne() {
	readyWillDo := s.workload.Settings.KubeMinor < parallelAwaitsAvailableFrom
	for ordinal := range s.unavailableFrom(s.nextToUpdate + 1) {
		if pod := s.pods[ordinal]; !readyWillDo || !pod.Healthy() {
			s.narrateWait(pod, "a StatefulSet updates one pod at a time, from the highest ordinal")
			return
		}
	}
	s.delete([]*engine.Pod{s.pods[s.nextToUpdate]}, "it is the highest ordinal on an old revision")
}

// updateWithinLimit replaces outdated pods while fewer than maxUnavailable are down, at any ordinal,
// as updateStatefulSetAfterInvariantEstablished does.
func (s *statefulSet) updateWithinLimit() {
	w := s.workload
	unavailable := 0
	for range s.unavailableFrom(0) {
		unavailable++
	}
	lowestUnavailable := s.available.AbsentAtOrAbove(0)
	room := s.maxUnavailable() - unavailable
	var outdated []*engine.Pod
	for ordinal := s.nextToUpdate; ordinal >= s.partition() && (room > 0 || ordinal >= lowestUnavailable); ordinal-- {
		pod := s.pods[ordinal]
		switch {
		case !s.isOutdated(ordinal):
		case isUnavailable(pod) && w.Settings.KubeMinor >= unavailableGoFirstFrom:
			outdated = append(outdated, pod)
		case room > 0:
			outdated = append(outdated, pod)
			room--
		}
	}
	if len(outdated) == 0 && w.Narrator != nil {
		w.Narrator.Wait("Waiting for pods to be available", fmt.Sprintf("maxUnavailable is used up: %d of %d", unavailable, s.maxUnavailable()))
	}
	s.delete(outdated, "it is on an old revision, and maxUnavailable has room")
}
