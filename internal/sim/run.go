package sim

import (
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
)

// The control plane's own delays, which together add 0.1 to 0.3 s to a wave.
var (
	// noticeDelay runs from a pod's change to its controller acting on it.
	noticeDelay = kubelet.Paced{0.05, 0.03, 0.125}
	// stepDelay separates two steps of the Deployment controller, or of the scheduler.
	stepDelay = kubelet.Paced{0.04, 0.024, 0.1}
	// requestDelay is one round trip to the API server.
	requestDelay = kubelet.Paced{0.02, 0.012, 0.05}
)

// run is one play of a scenario in a world.
type run struct {
	*world
	clock
	pace kubelet.Pace
	// unlucky turns the scheduler's ties against the workload.
	unlucky bool
	// timeline is nil unless one was asked for.
	timeline *timeline
	// stopped ends the run, and err says why if the scenario was at fault.
	stopped bool
	err     error

	journal []journalEntry
	// undo puts the nodes back.
	undo      []func()
	throttles [clients]throttle
	quotas    map[*cluster.Quota]*quotaUse

	pending        []*pod
	retryPlacement *wakeup
	schedulerFree  float64

	// What the world held before the run.
	bornBefore, shapesBefore, cursorBefore int
}

type journalEntry struct {
	pod    *pod
	before state
}

func newRun(w *world, pace kubelet.Pace) *run {
	r := &run{world: w, pace: pace, bornBefore: w.born, shapesBefore: len(w.shapes), cursorBefore: w.cursor}
	r.retryPlacement, r.agenda = newWakeup(r.placePending), make(agenda, 0, 16)
	return r
}

// play runs the clock until nothing is left to happen.
func (r *run) play(ctx context.Context) error {
	const ticksPerCheck = 4096
	for ticks := 1; !r.stopped && r.tick(); ticks++ {
		if ticks%ticksPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return r.err
}

func (r *run) fail(err error) { r.stopped, r.err = true, err }

// remember saves a pod's state, before the run first touches it.
func (r *run) remember(p *pod) {
	if !p.journaled && !r.scratch {
		p.journaled = true
		r.journal = append(r.journal, journalEntry{p, p.state})
	}
}

// takeOut removes a workload's pods for the length of the run, and returns the nodes of the active ones.
func (r *run) takeOut(g *group) (nodes []*node) {
	for _, p := range g.pods {
		if p.active() && p.node != nil {
			nodes = append(nodes, p.node)
		}
		r.remember(p)
		r.set(p, state{})
	}
	return nodes
}

// restore puts the world back as the run found it.
func (r *run) restore() {
	for _, entry := range slices.Backward(r.journal) {
		r.set(entry.pod, entry.before)
		entry.pod.membership = membership{}
	}
	for _, undo := range slices.Backward(r.undo) {
		undo()
	}
	r.born, r.shapes, r.cursor = r.bornBefore, r.shapes[:r.shapesBefore], r.cursorBefore
}

// client is a controller with a request rate of its own.
type client int

const (
	replicaSetClient client = iota
	statefulSetClient
	daemonSetClient
	clients
)

// request books an API call by a kind's controller, and returns when it goes through.
func (r *run) request(kind client, notBefore float64) float64 {
	return max(r.throttles[kind].reserve(r.now), notBefore)
}
