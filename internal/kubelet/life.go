package kubelet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// maxAttempts is how many starts are played before a container is taken to loop for ever.
// By then the back-off has been at its cap for half an hour.
const maxAttempts = 14

var backOffSteps = []float64{0, 0, 10, 20, 40, 80, 160, 300}

// Life is what a pod does after it is placed, if nothing deletes it.
type Life struct {
	// Runs is when its regular containers start, which ends phase Pending.
	Runs    float64
	Changes []Change
	// Trouble says why the pod never gets and stays ready. It is empty if it does.
	Trouble string
	// FlapsEvery is the longest time between two spells of readiness of a pod that flaps for ever, or 0.
	FlapsEvery float64
}

// Change is the pod's state from a time after its placement.
type Change struct {
	At             float64
	Ready, Serving bool
	// Kill is set when the change is a probe ending a container.
	Kill *Kill
}

// Kill is a probe ending one attempt to start.
type Kill struct {
	Container, Probe string
	Attempt          int
	// Age is the process's age at the verdict, and Wait the time from its exit to the next attempt.
	Age, Wait float64
	exit      float64
}

// span is a time during which a container is ready.
type span struct{ from, healthy, to float64 }

// history is one container's part of a Life.
type history struct {
	// begin is when its first process starts, and started when the next container may.
	begin, started float64
	ready          []span
	kills          []Kill
	trouble        string
}

// attempts starts a container until it survives. With forgiving set, no probe kills or errors.
func (p Pod) attempts(c *manifest.Container, begin float64, pace Pace, forgiving bool) history {
	h := history{begin: begin, started: never}
	guard := Guard(c)
	declaredPace := pace
	if forgiving {
		declaredPace = Slow
		guard = nil
	}
	healthy := at(p.Times(c).Startup, declaredPace)
	alive := at(p.PassesAfter(c, cmp.Or(c.Startup, c.Liveness)), declaredPace)
	passes := at(p.PassesAfter(c, c.Readiness), declaredPace)
	if p.Times(c).Startup.Bound != nil {
		guard = nil // the probe may well pass long before the pod is ready
	}
	if c.Startup == nil {
		h.started = begin
	}
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		verdict := never
		if guard != nil {
			verdict = p.verdict(guard, begin)
		}
		survives := begin+alive <= verdict
		var started, ready float64
		if survives || !c.ProbedForReady() {
			started = p.startedAge(c, begin, alive)
			ready = begin + p.readyAge(c, started, passes, pace)
		}
		if measured, holds := p.measuredReady(c, pace); holds {
			ready = begin + measured
			healthy = min(healthy, measured)
		}
		if survives {
			h.trouble = p.neverReady(c, ready, forgiving)
			if h.trouble == "" {
				h.ready = append(h.ready, span{from: ready, healthy: begin + healthy, to: never})
			}
			if c.Startup != nil && (forgiving || !Errors(c, c.Startup)) {
				h.started = begin + started + p.overhead(restart, pace)
			}
			return h
		}
		kill := p.kill(c, guard, attempt, begin, verdict, pace)
		if !c.ProbedForReady() && ready < kill.exit {
			h.ready = append(h.ready, span{from: ready, healthy: never, to: kill.exit})
		}
		h.kills = append(slices.Grow(h.kills, maxAttempts-len(h.kills)), kill)
		begin = kill.exit + kill.Wait
	}
	h.trouble = p.killedEveryTime(c, guard)
	return h
}

// kill ends an attempt that began at one time, and has its verdict at another.
func (p Pod) kill(c *manifest.Container, guard *manifest.Probe, attempt int, begin, verdict float64, pace Pace) Kill {
	kill := Kill{Container: c.Name, Probe: guard.Name, Attempt: attempt, Age: verdict - begin, Wait: max(p.overhead(restart, pace), restart[Fast])}
	kill.exit = verdict + p.ProbeStop(c, guard, pace).Exit
	// The kubelet skips a back-off step that is shorter than the container's life.
	if step := backOffSteps[min(attempt, len(backOffSteps))-1]; step > kill.exit-begin {
		kill.Wait = step + p.overhead(backOffLate, pace)
	}
	return kill
}

func (p Pod) killedEveryTime(c *manifest.Container, guard *manifest.Probe) string {
	trouble := fmt.Sprintf("the %s probe kills container %q after %s, every time", guard.Name, c.Name, words.Between(KillWindow(guard)))
	if startup := p.PassesAfter(c, guard); !startup.IsNever() {
		trouble += ", and it needs " + startup.String()
	}
	return trouble
}

func (p Pod) neverReady(c *manifest.Container, ready float64, forgiving bool) string {
	for _, probe := range []*manifest.Probe{c.Startup, c.Readiness} {
		if !forgiving && Errors(c, probe) {
			return fmt.Sprintf("the %s probe of container %q names port %q, which it does not declare", probe.Name, c.Name, probe.Port.Value.StrVal)
		}
	}
	if ready == never {
		return fmt.Sprintf("container %q never gets healthy", c.Name)
	}
	return ""
}

// histories starts the containers in order, and stops at one that holds up the rest for ever.
func (p Pod) histories(pace Pace, forgiving bool) []history {
	const usualContainers = 2 // so many need no allocation, as this is inlined
	return p.appendHistories(make([]history, 0, usualContainers), pace, forgiving)
}

func (p Pod) appendHistories(all []history, pace Pace, forgiving bool) []history {
	next := p.firstProcess(pace)
	for _, c := range p.Containers {
		var h history
		if c.Role == manifest.Init {
			runs := at(p.Times(c).Startup, pace)
			h = history{begin: next, started: next + runs + p.overhead(nextProcess, pace), ready: []span{{to: never}}}
			if runs == never {
				h.ready = nil
				h.trouble = fmt.Sprintf("init container %q never finishes", c.Name)
			}
		} else {
			h = p.attempts(c, p.noSoonerThanMeasured(c, next, pace), pace, forgiving)
		}
		all = append(all, h)
		if c.Role != manifest.Regular {
			next = h.started
			if next == never {
				break
			}
		}
	}
	return all
}

// begin is when a container's first process typically starts.
func (p Pod) begin(c *manifest.Container) float64 {
	if p.Containers[0].Role == manifest.Regular {
		return p.noSoonerThanMeasured(c, p.firstProcess(Typical), Typical)
	}
	all := p.histories(Typical, false)
	if i := slices.Index(p.Containers, c); i < len(all) {
		return all[i].begin
	}
	return p.firstProcess(Typical)
}

// Life plays the pod from its placement.
func (p Pod) Life(pace Pace) Life {
	all := p.histories(pace, false)
	life := combine(all)
	life.Runs = never
	if len(p.Containers) == 0 {
		life.Trouble = "the pod has no container"
	}
	if len(all) > 0 && len(all) == len(p.Containers) {
		life.Runs = all[len(all)-1].begin
	}
	return life
}

// ReadyTime runs from placement to ready for the slowest declared start, as if no probe killed or errored.
func (p Pod) ReadyTime() float64 { return combine(p.histories(Typical, true)).FirstReady() }

// PodReadyAfter runs from placement to the pod's being ready. It is nil if it never is.
func (p Pod) PodReadyAfter() *result.Window {
	return Window(p.Life(Fast).FirstReady(), p.Life(Typical).FirstReady(), p.Life(Slow).FirstReady())
}

// FirstReady is when the pod first turns ready.
func (l Life) FirstReady() float64 {
	if i := slices.IndexFunc(l.Changes, func(c Change) bool { return c.Ready }); i >= 0 {
		return l.Changes[i].At
	}
	return never
}

// combine merges the containers: the pod is ready while all of them are, and serves once all are healthy.
func combine(all []history) Life {
	var life Life
	count := 0
	for _, h := range all {
		count += 2*len(h.ready) + len(h.kills)
	}
	moments := make([]Change, 0, count)
	life.Changes = moments // it never overtakes them
	for _, h := range all {
		life.Trouble = cmp.Or(life.Trouble, h.trouble)
		for _, s := range h.ready {
			moments = append(moments, Change{At: s.from}, Change{At: s.healthy})
		}
		for i, kill := range h.kills {
			moments = append(moments, Change{At: kill.exit, Kill: &h.kills[i]})
		}
	}
	slices.SortStableFunc(moments, func(a, b Change) int { return cmp.Compare(a.At, b.At) })
	var last Change
	lastReadyAt := 0.0
	gap := 0.0
	for _, moment := range moments {
		if moment.At == never {
			break
		}
		moment.Ready, moment.Serving = stateAt(all, moment.At)
		if moment.Ready && !last.Ready {
			gap = moment.At - lastReadyAt
			lastReadyAt = moment.At
		}
		if moment.Kill != nil || moment.Ready != last.Ready || moment.Serving != last.Serving {
			life.Changes = append(life.Changes, moment)
			last = moment
		}
	}
	if life.Trouble != "" {
		life.FlapsEvery = gap
	}
	return life
}

func stateAt(all []history, t float64) (ready, serving bool) {
	serving = true
	for _, h := range all {
		i := slices.IndexFunc(h.ready, func(s span) bool { return s.from <= t && t < s.to })
		if i < 0 {
			return false, false
		}
		serving = serving && h.ready[i].healthy <= t
	}
	return true, serving
}
