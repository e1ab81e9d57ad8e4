package engine

import "slices"

// undo is an entry of the undo log: a pod and the state to put it back in, or else an action.
type undo struct {
	pod    *Pod
	before PodState
	action func()
}

// Commit makes the present state the one at rest. It ends the building of a State, and is not repeated once there are pods.
func (s *State) Commit() {
	for _, w := range s.Workloads {
		w.AtRest = Tally{}
		for _, pod := range w.Pods {
			w.AtRest.add(pod.PodState, +1)
		}
	}
	s.listUnsettled()
	s.podsAtRest = s.podsCreated
	s.topology.lasting = len(s.topology.traits)
	s.startEpoch()
}

// Rollback undoes every change since the last commit.
func (s *State) Rollback() {
	for _, entry := range slices.Backward(s.undoLog) {
		if entry.action != nil {
			entry.action()
			continue
		}
		s.movePod(entry.pod, entry.before)
		if int(entry.pod.ID) <= s.podsAtRest {
			entry.pod.PodHistory = PodHistory{}
		}
	}
	s.podsCreated = s.podsAtRest
	s.topology.dropTraitsOfRun()
	s.startEpoch()
}

func (s *State) startEpoch() {
	clear(s.undoLog)
	s.undoLog = s.undoLog[:0]
	s.epoch++
}

func (s *State) onRollback(action func()) { s.undoLog = append(s.undoLog, undo{action: action}) }

// save logs how to put a pod back, before its first change.
func (s *State) save(pod *Pod) {
	if pod.savedIn != s.epoch {
		pod.savedIn = s.epoch
		s.undoLog = append(s.undoLog, undo{pod: pod, before: pod.PodState})
	}
}
