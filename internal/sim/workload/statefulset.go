package workload

import (
	"iter"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/bitset"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// statefulSet models updateStatefulSet. An ordinal gets a new pod only when its last one is gone.
type statefulSet struct {
	workload *Managed
	client   *engine.Client
	backoff  *engine.Backoff

	// current is the revision of the ordinals below the partition.
	current *engine.Revision
	// pods holds each ordinal's pod, or nil.
	pods []*engine.Pod
	// available holds the ordinals that have an available pod.
	available bitset.Set
	// vacant lists the ordinals that may lack a pod.
	vacant []int
	// nextToUpdate is at or above the highest ordinal that needs updating.
	nextToUpdate int
	// busy is set while a request is on its way: the controller works on one set at a time.
	busy bool
	// pollsFrom anchors the checks for availability, which come every minReadySeconds.
	pollsFrom float64
}

func newStatefulSet(workload *Managed) Controller {
	s := &statefulSet{
		workload: workload,
		client:   workload.run.Client(manifest.StatefulSetController),
		backoff:  workload.Pods.NewBackoff(workload.syncNow),
		current:  workload.Latest,
	}
	s.SpecChanged()
	return s
}

func (s *statefulSet) Adopt(pod *engine.Pod) {
	if pod.Ordinal >= 0 && pod.Ordinal < engine.MaxPods && !pod.Finished {
		s.extendTo(pod.Ordinal + 1)
		s.pods[pod.Ordinal] = pod
		s.noteAvailability(pod)
	}
}

func (s *statefulSet) noteAvailability(pod *engine.Pod) {
	if isAvailable(pod) {
		s.available.Add(pod.Ordinal)
	} else {
		s.available.Remove(pod.Ordinal)
	}
}

// unavailableFrom yields the ordinals below the replica count that lack an available pod, lowest first.
func (s *statefulSet) unavailableFrom(lowest int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ordinal := s.available.AbsentAtOrAbove(lowest); ordinal < s.replicas(); ordinal = s.available.AbsentAtOrAbove(ordinal + 1) {
			if !yield(ordinal) {
				return
			}
		}
	}
}

func (s *statefulSet) restore(progress Progress) {
	if progress.Oldest != nil {
		s.current = progress.Oldest
	}
}

func (s *statefulSet) SpecChanged() {
	replicas := s.replicas()
	s.extendTo(replicas)
	s.nextToUpdate = replicas - 1
	s.vacant = s.vacant[:0]
	for ordinal, pod := range s.pods[:replicas] {
		if pod == nil {
			s.vacant = append(s.vacant, ordinal)
		}
	}
	if tally := s.workload.Pods.Tally; tally.Available == tally.Active {
		s.pollsFrom = s.workload.run.Clock.Now
	}
}

func (s *statefulSet) PodChanged(pod *engine.Pod, _ engine.PodState) {
	if pod.Ordinal < 0 || pod.Ordinal >= len(s.pods) || s.pods[pod.Ordinal] != pod {
		return
	}
	s.noteAvailability(pod)
	if pod.Present {
		return
	}
	s.pods[pod.Ordinal] = nil
	// The polls start when the status first lacks a pod. A terminating one counts until its containers are reported as ended.
	if s.ordered() && s.allAvailable() {
		const reportedBeforeGone = 0.6
		s.pollsFrom = s.workload.run.Clock.Now - min(reportedBeforeGone, pod.Template.Shutdown(s.workload.run.Pace))
	}
	if position, listed := slices.BinarySearch(s.vacant, pod.Ordinal); !listed {
		s.vacant = slices.Insert(s.vacant, position, pod.Ordinal)
	}
}

// AvailableAfter is up to minReadySeconds late: no event tells this controller that a pod has become
// available, so it finds out at its next poll.
func (s *statefulSet) AvailableAfter() float64 {
	w := s.workload
	now := w.run.Clock.Now
	wait := w.Pods.MinReadyWait()
	period := float64(w.Settings.MinReadySeconds)
	poll := s.pollsFrom + period*math.Ceil((now+wait-s.pollsFrom)/period)
	return kubelet.Paced{poll - now, wait, max(poll-now, wait+period/2)}[w.run.Pace]
}

func (s *statefulSet) Status() Status {
	return Status{MaxUnavailable: s.maxUnavailable(), Complete: s.complete()}
}

// Sync creates missing pods first, then scales down, then updates.
func (s *statefulSet) Sync() {
	w := s.workload
	if w.Latest.Tally.Ready == s.replicas() && w.Pods.Tally.Active == s.replicas() && s.rolls() {
		s.current = w.Latest
	}
	if s.busy {
		return
	}
	if mayGoOn := s.createMissing(); !mayGoOn {
		return
	}
	if mayGoOn := s.deleteCondemned(); mayGoOn && s.rolls() {
		s.update()
	}
}

func (s *statefulSet) replicas() int  { return s.workload.Settings.Replicas }
func (s *statefulSet) partition() int { return max(s.workload.Settings.Partition, 0) }
func (s *statefulSet) rolls() bool    { return s.workload.Settings.Strategy != manifest.OnDelete }
func (s *statefulSet) ordered() bool  { return s.workload.Settings.PodManagement != manifest.Parallel }

// maxUnavailable rounds a percentage down, to at least 1.
func (s *statefulSet) maxUnavailable() int {
	if !s.rolls() {
		return 0
	}
	return min(max(s.workload.Settings.MaxUnavailable.Down(s.replicas()), 1), s.replicas())
}

// complete needs pods to be ready, and not available: kubectl skips the last minReadySeconds.
func (s *statefulSet) complete() bool {
	w := s.workload
	replicas := s.replicas()
	return s.rolls() && w.Pods.Tally.Active == replicas && w.Pods.Tally.Ready == replicas && w.Latest.Tally.Active >= replicas-s.partition()
}

func (s *statefulSet) allAvailable() bool {
	tally := &s.workload.Pods.Tally
	return tally.Available == tally.Active && tally.Terminating == 0
}

func (s *statefulSet) extendTo(length int) {
	if length > len(s.pods) {
		s.pods = append(s.pods, make([]*engine.Pod, length-len(s.pods))...)
	}
}

// createMissing models processReplica, and reports whether the controller may go on to other work.
func (s *statefulSet) createMissing() bool {
	s.vacant = slices.DeleteFunc(s.vacant, func(ordinal int) bool { return ordinal >= s.replicas() || s.pods[ordinal] != nil })
	due := slices.Clone(s.vacant)
	if s.ordered() {
		first := s.available.AbsentAtOrAbove(0)
		if first >= s.replicas() {
			return true
		}
		if pod := s.pods[first]; pod != nil {
			s.narrateWait(pod, "OrderedReady does nothing else until each lower ordinal is available")
			return false
		}
		due = []int{first}
	}
	s.send(len(due), func(i int) bool { return s.create(due[i]) })
	return len(due) == 0
}

// create reports false if a quota refuses the pod.
func (s *statefulSet) create(ordinal int) bool {
	if ordinal >= s.replicas() {
		return true
	}
	why := "its ordinal is free"
	if s.belowPartition(ordinal) {
		why = "its ordinal is free, and below the partition"
	}
	s.pods[ordinal] = s.workload.create(s.revisionAt(ordinal), ordinal, nil, why)
	return s.pods[ordinal] != nil
}

func (s *statefulSet) belowPartition(ordinal int) bool { return ordinal < s.partition() && s.rolls() }

// revisionAt models newVersionedStatefulSetPod.
func (s *statefulSet) revisionAt(ordinal int) *engine.Revision {
	if s.belowPartition(ordinal) {
		return s.current
	}
	return s.workload.Latest
}

func (s *statefulSet) successorOf(pod *engine.Pod) *engine.Revision { return s.revisionAt(pod.Ordinal) }

// deleteCondemned models processCondemned: pods beyond the replica count go, from the top.
// It reports whether the controller may go on.
func (s *statefulSet) deleteCondemned() bool {
	for len(s.pods) > s.replicas() && s.pods[len(s.pods)-1] == nil {
		s.pods = s.pods[:len(s.pods)-1]
	}
	condemned := slices.DeleteFunc(slices.Clone(s.pods[s.replicas():]), func(pod *engine.Pod) bool { return pod == nil })
	if s.ordered() && len(condemned) > 0 {
		top := condemned[len(condemned)-1]
		lowerUnavailable := slices.ContainsFunc(condemned[:len(condemned)-1], isUnavailable)
		if top.Terminating || isUnavailable(top) && lowerUnavailable {
			s.narrateWait(top, "OrderedReady scales down one pod at a time")
			return false
		}
		condemned = []*engine.Pod{top}
	}
	condemned = slices.DeleteFunc(condemned, func(pod *engine.Pod) bool { return pod.Terminating })
	slices.Reverse(condemned)
	s.delete(condemned, "its ordinal is beyond the replica count")
	return len(condemned) == 0
}

func (s *statefulSet) delete(pods []*engine.Pod, why string) {
	s.send(len(pods), func(i int) bool {
		s.workload.Pods.Delete(pods[i], why)
		return true
	})
}

// send makes some requests, and syncs again afterwards unless a quota refused one.
func (s *statefulSet) send(count int, request func(i int) (admitted bool)) {
	refused := false
	for i := range count {
		s.busy = true
		s.client.Send(func() {
			refused = refused || !request(i)
			if i < count-1 {
				return
			}
			s.busy = false
			if refused {
				s.backoff.Failed()
				return
			}
			s.backoff.Succeeded()
			s.workload.syncAfter(s.workload.run.Delays.Notice)
		})
	}
}

func (s *statefulSet) narrateWait(pod *engine.Pod, why string) {
	if s.workload.Narrator == nil || s.complete() {
		return
	}
	until := " to be available"
	if pod.Terminating {
		until = " to be gone"
	}
	s.workload.Narrator.Wait("Waiting for "+pod.Name()+until, why)
}

func isUnavailable(pod *engine.Pod) bool { return !isAvailable(pod) }
