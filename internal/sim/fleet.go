package sim

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

// controller is one kind's reconciliation loop for one workload.
type controller interface {
	// adopt takes over a pod that exists when the run begins.
	adopt(p *pod)
	// specChanged and podChanged only note what happened; sync acts on it.
	specChanged()
	podChanged(p *pod, before state)
	sync()
	// limits resolves maxSurge and maxUnavailable to counts.
	limits() (surge, unavailable int)
	// complete is the test of `kubectl rollout status`.
	complete() bool
	// availableAfter is how long a pod must be ready before the controller counts it.
	availableAfter() float64
}

// fleet is one workload's pods during a run.
type fleet struct {
	*run
	*group
	controller
	spec   whatif.Spec
	paused bool
	// latest is the template applied last; revisions are in the order they first appeared.
	latest    *revision
	revisions []*revision
	// outgoing is the first revision until the template changes, so that a timeline calls its pods old from the start.
	outgoing *revision
	// members are all the pods that the fleet has had.
	members []*pod
	tally
	extremes
	waves oldWaves

	// draft is the state that is being edited, which would else be allocated each time.
	draft state
	wake  *wakeup
	// afterSync lets a scenario judge the fleet whenever its controller has acted.
	afterSync func()
	// watch, if set, is told of every change to a member.
	watch func(p *pod, before state)
	// refusal is the quota that last refused a pod, until one is admitted.
	refusal *cluster.Quota
	// scaledWhilePaused counts the pods of an old template that were created during a pause.
	scaledWhilePaused int
}

// revision is one pod template.
type revision struct {
	number int
	shape  *shape
	// fingerprint and restarts identify it: `kubectl rollout restart` stamps the template.
	fingerprint uint64
	restarts    int
	created     int
	tally
}

// tally counts pods. All but terminating count the active ones only.
type tally struct{ count, ready, available, serving, terminating int }

func (t *tally) add(s state, sign int) {
	t.terminating += sign * oneIf(s.present && s.terminating)
	if s.active() {
		t.count, t.ready = t.count+sign, t.ready+sign*oneIf(s.ready)
		t.available, t.serving = t.available+sign*oneIf(s.available), t.serving+sign*oneIf(s.serving)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (r *run) newFleet(g *group, spec whatif.Spec) *fleet {
	f := &fleet{run: r, group: g, spec: spec, paused: spec.Paused.Value}
	f.latest, f.wake = f.revision(spec, 0), newWakeup(f.reconcile)
	switch spec.Kind {
	case manifest.StatefulSet:
		f.controller = newStatefulSet(f)
	case manifest.PodKind:
		f.controller = noController{}
	case manifest.DaemonSet:
		f.controller = newDaemonSet(f)
	default:
		f.controller = newDeployment(f)
	}
	return f
}

// revision finds the revision of a template, or makes it.
func (f *fleet) revision(spec whatif.Spec, restarts int) *revision {
	for _, known := range f.revisions {
		if known.fingerprint == spec.Template.Fingerprint && known.restarts == restarts {
			return known
		}
	}
	number := len(f.revisions) + 1
	made := &revision{number: number, fingerprint: spec.Template.Fingerprint, restarts: restarts}
	var labels map[string]string
	if f.placing() { // only budgets and other pods look at them
		labels = f.revisionLabels(spec.Workload, number)
	}
	made.shape = f.newShape(spec.Namespace, spec.App, labels)
	f.revisions = append(f.revisions, made)
	return made
}

// enlist makes an existing pod a member.
func (f *fleet) enlist(p *pod, rev *revision) {
	f.remember(p)
	p.fleet, p.revision, p.started = f, rev, p.node != nil || p.ready
	f.members = append(f.members, p)
	f.add(p.state, +1)
	rev.add(p.state, +1)
	f.timeline.phase(p, f.now)
}

// change edits a member's state, and tells everything that watches it.
func (f *fleet) change(p *pod, edit func(*state)) {
	before := p.state
	f.draft = before
	edit(&f.draft)
	f.set(p, f.draft)
	for _, t := range [...]*tally{&f.tally, &p.revision.tally} {
		t.add(before, -1)
		t.add(p.state, +1)
	}
	f.observe(f.tally, f.now)
	f.timeline.phase(p, f.now)
	f.podChanged(p, before)
	f.syncAfter(noticeDelay[f.pace])
	if f.watch != nil {
		f.watch(p, before)
	}
}

func (f *fleet) syncAfter(delay float64) { f.wake.ask(&f.clock, delay) }

func (f *fleet) reconcile() {
	if f.sync(); f.afterSync != nil {
		f.afterSync()
	}
}

// extremes are the worst counts seen.
type extremes struct {
	leastReady, leastAvailable, leastServing low
	peak, peakHeld                           int
	frozen                                   bool
}

// low is the least value of a count, and the time spent at it.
type low struct {
	value   int
	seconds float64
	// since is when the count came to the value, or negative while it is above it.
	since float64
}

func (e *extremes) begin(t tally, now float64) {
	*e = extremes{
		leastReady: low{t.ready, 0, now}, leastAvailable: low{t.available, 0, now}, leastServing: low{t.serving, 0, now},
		peak: t.count, peakHeld: t.count + t.terminating,
	}
}

func (e *extremes) observe(t tally, now float64) {
	if e.frozen {
		return
	}
	e.leastReady.observe(t.ready, now)
	e.leastAvailable.observe(t.available, now)
	e.leastServing.observe(t.serving, now)
	e.peak, e.peakHeld = max(e.peak, t.count), max(e.peakHeld, t.count+t.terminating)
}

func (l *low) observe(count int, now float64) {
	if l.since >= 0 {
		l.seconds += now - l.since
	}
	switch {
	case count < l.value:
		*l = low{count, 0, now}
	case count == l.value:
		l.since = now
	default:
		l.since = -1
	}
}

// oldWaves finds the longest chain of pod starts in which each had to wait for the one before.
type oldWaves struct {
	// freed holds the waves of the pods that turned available and have yet to let another start.
	freed         []int
	current, most int
}

func (w *oldWaves) start() int {
	w.current = max(w.current, 1)
	if len(w.freed) > 0 {
		w.current, w.freed = w.freed[0]+1, w.freed[1:]
	}
	w.most = max(w.most, w.current)
	return w.current
}

// restart begins a new chain, after the last wave that finished.
func (w *oldWaves) restart() {
	if len(w.freed) > 1 {
		w.freed = w.freed[len(w.freed)-1:]
	}
}
