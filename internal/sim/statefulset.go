package sim

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
)

// statefulSet is the StatefulSet controller. An ordinal gets a new pod only when its last one is gone.
type statefulSet struct {
	f *fleet
	// current is the revision of the ordinals below the partition.
	current *revision
	// slots holds each ordinal's pod, or nil.
	slots []*pod
	// vacant lists the ordinals that may lack a pod, and outdated is at or above the highest that needs updating.
	vacant   []int
	outdated int
	// busy is set while a request is on its way: the controller works on one set at a time.
	busy    bool
	backOff backOff
	// pollsFrom anchors the checks for availability, which come every minReadySeconds.
	pollsFrom float64
}

func newStatefulSet(f *fleet) *statefulSet {
	s := &statefulSet{f: f, current: f.latest}
	s.backOff.retry = func() { f.syncAfter(0) }
	s.specChanged()
	return s
}

func (s *statefulSet) adopt(p *pod) {
	if p.ordinal >= 0 && p.ordinal < MaxPods && !p.finished {
		s.reach(p.ordinal + 1)
		s.slots[p.ordinal] = p
	}
}

func (s *statefulSet) reach(length int) {
	if length > len(s.slots) {
		s.slots = append(s.slots, make([]*pod, length-len(s.slots))...)
	}
}

func (s *statefulSet) specChanged() {
	replicas := s.f.spec.Replicas
	s.reach(replicas)
	s.vacant, s.outdated = s.vacant[:0], replicas-1
	for ordinal, p := range s.slots[:replicas] {
		if p == nil {
			s.vacant = append(s.vacant, ordinal)
		}
	}
	if s.f.available == s.f.count {
		s.pollsFrom = s.f.now
	}
}

func (s *statefulSet) podChanged(p *pod, _ state) {
	if !p.present && p.ordinal >= 0 && p.ordinal < len(s.slots) && s.slots[p.ordinal] == p {
		s.slots[p.ordinal] = nil
		at, _ := slices.BinarySearch(s.vacant, p.ordinal)
		s.vacant = slices.Insert(s.vacant, at, p.ordinal)
	}
}

// availableAfter: no event tells this controller that a pod has become available, so it finds out
// at its next poll, up to minReadySeconds late.
func (s *statefulSet) availableAfter() float64 {
	f := s.f
	wait, period := f.minReadyWait(), float64(f.spec.MinReady.Value)
	poll := s.pollsFrom + period*math.Ceil((f.now+wait-s.pollsFrom)/period)
	return kubelet.Paced{poll - f.now, wait, max(poll-f.now, wait+period/2)}[f.pace]
}

// limits: a percentage rounds down, to at least 1.
func (s *statefulSet) limits() (surge, unavailable int) {
	spec := s.f.spec
	if spec.Strategy.Value == manifest.OnDelete {
		return 0, 0
	}
	return 0, min(max(spec.MaxUnavailable.Value.Down(spec.Replicas), 1), spec.Replicas)
}

func (s *statefulSet) partition() int { return max(s.f.spec.Partition.Value, 0) }

// complete needs pods to be ready, and not available: kubectl skips the last minReadySeconds.
func (s *statefulSet) complete() bool {
	f := s.f
	return f.spec.Strategy.Value != manifest.OnDelete && f.count == f.spec.Replicas && f.ready == f.spec.Replicas &&
		f.latest.count >= f.spec.Replicas-s.partition()
}

// sync follows updateStatefulSet: missing pods first, then scaling down, then updates.
func (s *statefulSet) sync() {
	f := s.f
	if f.latest.ready == f.spec.Replicas && f.count == f.spec.Replicas && f.spec.Strategy.Value != manifest.OnDelete {
		s.current = f.latest
	}
	if s.busy || !s.fill() || !s.trim() || f.spec.Strategy.Value == manifest.OnDelete {
		return
	}
	for s.outdated >= s.partition() && !s.needsUpdate(s.outdated) {
		s.outdated--
	}
	switch {
	case s.outdated < s.partition():
	case f.spec.UnavailableGate:
		s.updateWithinLimit()
	default:
		s.updateOne()
	}
}

func (s *statefulSet) ordered() bool { return s.f.spec.PodManagement.Value != manifest.Parallel }

func (s *statefulSet) needsUpdate(ordinal int) bool {
	p := s.slots[ordinal]
	return p != nil && p.revision != s.f.latest && !p.terminating
}

func usable(p *pod) bool { return p != nil && p.active() && p.available }

// firstUnusable is the lowest ordinal from a start that lacks an available pod, or -1.
func (s *statefulSet) firstUnusable(from int) int {
	f := s.f
	if f.available == f.count && f.terminating == 0 && len(s.vacant) == 0 {
		return -1
	}
	if i := slices.IndexFunc(s.slots[from:f.spec.Replicas], func(p *pod) bool { return !usable(p) }); i >= 0 {
		return from + i
	}
	return -1
}

// fill creates missing pods, and reports whether the controller may go on to other work.
func (s *statefulSet) fill() bool {
	f := s.f
	s.vacant = slices.DeleteFunc(s.vacant, func(ordinal int) bool { return ordinal >= f.spec.Replicas || s.slots[ordinal] != nil })
	due := slices.Clone(s.vacant)
	if s.ordered() {
		first := s.firstUnusable(0)
		if first < 0 {
			return true
		}
		if p := s.slots[first]; p != nil {
			s.waitFor(p, "OrderedReady does nothing else until each lower ordinal is available")
			return false
		}
		due = []int{first}
	}
	s.send(len(due), func(i int) bool { return s.create(due[i]) })
	return len(due) == 0
}

func (s *statefulSet) create(ordinal int) bool {
	f := s.f
	if ordinal >= f.spec.Replicas {
		return true
	}
	rev, why := f.latest, "its ordinal is free"
	if ordinal < s.partition() && f.spec.Strategy.Value != manifest.OnDelete {
		rev, why = s.current, "its ordinal is free, and below the partition"
	}
	s.slots[ordinal] = f.create(rev, ordinal, nil, why)
	return s.slots[ordinal] != nil
}

// send makes some requests, and syncs again afterwards unless a quota refused one.
func (s *statefulSet) send(count int, request func(i int) bool) {
	f, refused := s.f, false
	for i := range count {
		s.busy = true
		f.at(f.request(statefulSetClient, f.now+requestDelay[f.pace]), func() {
			refused = refused || !request(i)
			if i < count-1 {
				return
			}
			if s.busy = false; refused {
				s.backOff.failed(f)
			} else {
				s.backOff.succeeded()
				f.syncAfter(noticeDelay[f.pace])
			}
		})
	}
}

func (s *statefulSet) remove(pods []*pod, why string) {
	s.send(len(pods), func(i int) bool {
		s.f.remove(pods[i], why)
		return true
	})
}

// trim deletes the pods beyond the replica count, from the top, and reports whether it may go on.
func (s *statefulSet) trim() bool {
	replicas := s.f.spec.Replicas
	for len(s.slots) > replicas && s.slots[len(s.slots)-1] == nil {
		s.slots = s.slots[:len(s.slots)-1]
	}
	extra := slices.DeleteFunc(slices.Clone(s.slots[replicas:]), func(p *pod) bool { return p == nil })
	if s.ordered() && len(extra) > 0 {
		top, firstUnhealthy := extra[len(extra)-1], slices.IndexFunc(extra, func(p *pod) bool { return !usable(p) })
		if top.terminating || !usable(top) && extra[firstUnhealthy] != top {
			s.waitFor(top, "OrderedReady scales down one pod at a time")
			return false
		}
		extra = []*pod{top}
	}
	extra = slices.DeleteFunc(extra, func(p *pod) bool { return p.terminating })
	slices.Reverse(extra)
	s.remove(extra, "its ordinal is beyond the replica count")
	return len(extra) == 0
}

// updateOne replaces the highest outdated pod once all above it are healthy. Lower ones are not looked at.
func (s *statefulSet) updateOne() {
	f := s.f
	for _, p := range s.slots[s.outdated+1 : f.spec.Replicas] {
		if f.available == f.count && f.terminating == 0 {
			break
		}
		// Before 1.34, a Parallel update did not wait for minReadySeconds.
		if !usable(p) && (!p.healthy() || f.cluster.Options.Version.Minor >= 34) {
			s.waitFor(p, "a StatefulSet updates one pod at a time, from the highest ordinal")
			return
		}
	}
	s.remove([]*pod{s.slots[s.outdated]}, "it is the highest ordinal on an old revision")
}

// updateWithinLimit replaces outdated pods while fewer than maxUnavailable are down, at any ordinal.
func (s *statefulSet) updateWithinLimit() {
	f := s.f
	_, limit := s.limits()
	down := 0
	for _, p := range s.slots[:f.spec.Replicas] {
		if !usable(p) {
			down++
		}
	}
	room := limit - down
	var victims []*pod
	for ordinal := s.outdated; ordinal >= s.partition() && (room > 0 || down > 0); ordinal-- {
		switch p := s.slots[ordinal]; {
		case !s.needsUpdate(ordinal):
		case !usable(p) && f.cluster.Options.Version.Minor >= 37: // from 1.37 these go outside the limit
			victims = append(victims, p)
		case room > 0:
			victims, room = append(victims, p), room-1
		}
	}
	if len(victims) == 0 {
		f.wait("Waiting for pods to be available", "maxUnavailable is used up: %d of %d", down, limit)
	}
	s.remove(victims, "it is on an old revision, and maxUnavailable has room")
}

func (s *statefulSet) waitFor(p *pod, why string) {
	if f := s.f; f.timeline != nil && !s.complete() {
		until := " to be available"
		if p.terminating {
			until = " to be gone"
		}
		f.wait("Waiting for "+p.name+until, "%s", why)
	}
}
