package sim

import (
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/words"
)

// statusDelay is the least time from a pod's placement to the report that it runs, even on an ideal node.
const statusDelay = 0.05

// create makes a pod, unless a quota refuses it. Index and home are as podName takes them.
func (f *fleet) create(rev *revision, index int, home *node, why string) *pod {
	if !f.admit(rev) {
		return nil
	}
	p := f.newPod(f.group, rev.shape)
	p.ordinal, p.home = index, home
	p.name = podName(f.spec.Workload, rev.number, index, home)
	rev.created++
	if f.paused && rev != f.latest {
		f.scaledWhilePaused++
	}
	f.enlist(p, rev)
	f.change(p, func(s *state) { s.present = true })
	if step := f.log("create", p); step != nil {
		step.say("Created pod: %s", p.name).because("%s", why)
	}
	if !f.tryPlace(p) {
		f.pending = append(f.pending, p)
		if step := f.log("pending", p); step != nil {
			verdict, _ := f.whyUnplaced(p)
			step.say("Pod %s is Pending", p.name).because("%s", verdict)
		}
	}
	return p
}

func (f *fleet) tryPlace(p *pod) bool {
	if f.placing() {
		n := f.choose(p, f.unlucky)
		if n == nil {
			return false
		}
		f.change(p, func(s *state) { s.node = n })
		f.roomChanged() // affinity and spread can open a node by a pod arriving
	}
	p.started = true
	f.timeline.phase(p, f.now)
	if p.revision == f.latest {
		p.wave = f.waves.start()
	}
	// Pods are bound one after another, so those of one burst get ready a little apart.
	boundAt := max(f.now, f.schedulerFree)
	f.schedulerFree = boundAt + stepDelay[f.pace]
	p.runsAt = boundAt + f.life(p.shape, f.pace).Runs
	f.follow(p, boundAt, f.life(p.shape, f.pace).Changes)
	return true
}

// roomChanged has the scheduler try the Pending pods again.
func (r *run) roomChanged() {
	if len(r.pending) > 0 {
		r.retryPlacement.ask(&r.clock, noticeDelay[r.pace])
	}
}

// placePending takes the oldest first.
func (r *run) placePending() {
	waiting, hopeless := r.pending, map[*shape]bool{}
	r.pending = nil
	placedAny := false
	for _, p := range waiting {
		switch {
		case !p.active():
		case (p.home != nil || !hopeless[p.shape]) && p.fleet.tryPlace(p):
			placedAny = true
			if step := p.fleet.log("place", p); step != nil {
				step.say("Assigned %s to %s", p.name, p.node.Name).because("there is room for it now")
			}
		default:
			r.pending, hopeless[p.shape] = append(r.pending, p), true
		}
	}
	if placedAny {
		r.roomChanged()
	}
}

// follow plays a pod's life one change at a time, so that a deleted pod leaves nothing on the agenda.
func (f *fleet) follow(p *pod, placedAt float64, changes []kubelet.Change) {
	if len(changes) == 0 {
		return
	}
	next := changes[0]
	f.at(placedAt+max(next.At, statusDelay), func() {
		if !p.active() || next.Kill != nil && f.frozen {
			return
		}
		f.live(p, next, f.now-placedAt)
		f.follow(p, placedAt, changes[1:])
	})
}

func (f *fleet) live(p *pod, next kubelet.Change, age float64) {
	turnsReady := next.Ready && !p.ready
	waits := f.spec.MinReady.Value > 0
	f.change(p, func(s *state) {
		s.ready, s.serving, s.available = next.Ready, next.Serving, next.Ready && (s.available || !waits)
	})
	switch kill := next.Kill; {
	case f.timeline == nil:
	case kill != nil:
		f.log("kill", p).say("Container %s of %s failed its %s probe, will be restarted", kill.Container, p.name, kill.Probe).
			because("not healthy after %s on attempt %d; the next starts in %s", words.Seconds(kill.Age), kill.Attempt, words.Seconds(kill.Wait))
	case !turnsReady:
		f.log("serving", p).say("Pod %s is serving", p.name).because("the application is up, %s after placement", words.Seconds(age))
	case next.Serving:
		f.log("ready", p).say("Pod %s is Ready", p.name).because("%s after placement", words.Seconds(age))
	default:
		f.log("ready", p).say("Pod %s is Ready but cannot serve", p.name).because("no probe waits for the application")
	}
	if !turnsReady {
		return
	}
	p.readyAt = f.now
	if !waits {
		f.turnedAvailable(p)
		return
	}
	f.awaitAvailable(p, f.availableAfter())
}

func (f *fleet) awaitAvailable(p *pod, wait float64) {
	readyAt := p.readyAt
	f.after(wait, func() {
		if p.healthy() && p.readyAt == readyAt {
			f.change(p, func(s *state) { s.available = true })
			f.log("available", p).say("Pod %s is available", p.name).because("ready for minReadySeconds, %ds", f.spec.MinReady.Value)
			f.turnedAvailable(p)
		}
	})
}

// minReadyWait counts from a Ready time that is rounded down to a second, so it ends up to a second early.
func (f *fleet) minReadyWait() float64 {
	return max(float64(f.spec.MinReady.Value)-kubelet.Paced{0.5, 1, 0}[f.pace], 0)
}

func (f *fleet) turnedAvailable(p *pod) {
	if p.wave > 0 && p.revision == f.latest {
		f.waves.freed, p.wave = append(f.waves.freed, p.wave), 0
	}
}

// remove deletes a pod. It keeps its node and its quota until it is gone.
func (f *fleet) remove(p *pod, why string) {
	if f.terminate(p) && f.timeline != nil {
		f.log("delete", p).say("Deleted pod: %s", p.name).because("%s", why)
	}
}

// terminate reports whether the pod was there to delete.
func (f *fleet) terminate(p *pod) bool {
	if !p.present || p.terminating {
		return false
	}
	f.change(p, func(s *state) { s.terminating = true })
	f.roomChanged()
	f.awaitExit(p)
	return true
}

func (f *fleet) awaitExit(p *pod) {
	took := requestDelay[f.pace] / 2
	if p.started && !p.finished {
		took = max(took, f.gone(p.shape, f.pace))
	}
	f.goneAfter(p, took)
}

func (f *fleet) goneAfter(p *pod, took float64) {
	p.goneAt = f.now + took
	f.atUnless(p.goneAt, func() bool { return !p.present }, func() {
		if f.vanish(p) && f.timeline != nil {
			f.log("gone", p).say("Pod %s is gone", p.name).because("%s after its deletion", words.Seconds(took))
		}
	})
}

// vanish removes a pod's object at once, and reports whether it was there.
func (f *fleet) vanish(p *pod) bool {
	if !p.present {
		return false
	}
	if !p.finished {
		f.release(p)
	}
	f.change(p, func(s *state) { s.present = false })
	f.roomChanged()
	return true
}
