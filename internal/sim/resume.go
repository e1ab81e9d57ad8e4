package sim

import (
	"context"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// Stage is how far a pod has come.
type Stage int

// A Stalled pod will not get ready. One that is Preparing has no main process yet.
const (
	Unplaced Stage = iota
	Stalled
	Preparing
	Starting
	Ready
	Terminating
)

// Moment is a pod's stage, and the seconds that it has spent in it.
type Moment struct {
	Stage Stage
	For   float64
}

// Available reports whether the pod has been ready for minReadySeconds.
func (m Moment) Available(minReady int) bool { return m.Stage == Ready && m.For >= float64(minReady) }

// PodNow is one pod of a rollout that is under way.
type PodNow struct {
	Moment
	// Node is where it runs, or where a DaemonSet wants it.
	Name, Node string
	// Revision is empty for the latest template. For any other, App is what the pod runs.
	Revision string
	App      cluster.App
}

// Present is a rollout that is under way.
type Present struct {
	Workload *cluster.Workload
	Spec     whatif.Spec
	// Pods are oldest first.
	Pods []PodNow
	// SinceProgress is what a Deployment's deadline has counted so far, unless that is Settled and so off.
	SinceProgress float64
	Settled       bool
	// Roomy sets the nodes and quotas aside.
	Roomy bool
}

// Outlook is how a rollout goes on.
type Outlook struct {
	// Left is nil if it does not finish, and Obstacle then says why.
	Left     *result.Window
	Obstacle string
	// MissesDeadline is set when it is reported as failed on the way.
	MissesDeadline bool
}

// Resume plays a rollout from its present state.
func (s *Simulator) Resume(ctx context.Context, present Present) (Outlook, error) {
	if err := checkSize(max(present.Spec.Replicas, len(present.Pods)), 0); err != nil {
		return Outlook{}, err
	}
	var outlook Outlook
	took := kubelet.Paced{never, never, never}
	for _, pace := range []kubelet.Pace{kubelet.Typical, kubelet.Fast, kubelet.Slow} {
		out, err := s.resumeAt(ctx, present, pace)
		switch {
		case err != nil:
			return outlook, err
		case out.Outcome == result.Complete:
			took[pace] = out.Seconds.Typical
		case out.FinishesAfter != nil:
			took[pace] = *out.FinishesAfter
		case pace == kubelet.Typical:
			return Outlook{Obstacle: *out.Reason}, nil
		}
		outlook.MissesDeadline = outlook.MissesDeadline || pace == kubelet.Typical && out.Outcome == result.DeadlineExceeded
	}
	outlook.Left = spanning(took)
	return outlook, nil
}

func (s *Simulator) resumeAt(ctx context.Context, present Present, pace kubelet.Pace) (result.Rollout, error) {
	w, workload, err := s.worldOf(present)
	if err != nil {
		return result.Rollout{}, err
	}
	r := newRun(w, pace)
	defer r.restore()
	g := r.group(workload)
	r.takeOut(g)
	f := r.newFleet(g, present.Spec)
	p := &play{fleet: f, out: result.Rollout{Helm: &result.HelmWait{}}}
	f.afterSync = p.judge
	f.adoptAll(present.Pods)
	if d, ok := f.controller.(*deployment); ok {
		d.settled, d.movedAt = present.Settled, -present.SinceProgress
	}
	f.specChanged()
	f.syncAfter(0)
	r.roomChanged()
	if err := r.play(ctx); err != nil {
		return result.Rollout{}, err
	}
	return p.finish(), nil
}

// worldOf gives a DaemonSet assumed nodes, as its own status says best how many want a pod.
func (s *Simulator) worldOf(present Present) (*world, *cluster.Workload, error) {
	workload := present.Workload
	if present.Roomy {
		workload = new(*workload)
		workload.Quotas = nil
	}
	if s.HasNodes() && !present.Roomy && workload.Kind != manifest.DaemonSet {
		w, err := s.placedWorld(&workload.Object)
		return w, workload, err
	}
	w := newWorld(s.cluster)
	if workload.Kind == manifest.DaemonSet {
		if err := checkSize(0, present.Spec.Replicas); err != nil {
			return nil, nil, err
		}
		w.assumeNodes(present.Spec.Replicas, 0)
	}
	return w, workload, nil
}

func (f *fleet) adoptAll(pods []PodNow) {
	revisions, homes := map[string]*revision{"": f.latest}, map[string]*node{}
	for _, now := range pods {
		if revisions[now.Revision] == nil {
			revisions[now.Revision] = f.revision(whatif.Spec{Workload: f.spec.Workload, App: now.App}, len(revisions))
		}
		rev := revisions[now.Revision]
		p, at := f.newPod(f.group, rev.shape), f.byName[now.Node]
		p.name, p.ordinal = now.Name, f.workload.OrdinalOf(now.Name)
		if f.spec.Kind == manifest.DaemonSet {
			if homes[now.Node] == nil && len(homes) < len(f.nodes) {
				homes[now.Node] = f.nodes[len(homes)]
			}
			if p.home, at = homes[now.Node], homes[now.Node]; at == nil {
				continue // its node no longer wants one
			}
		}
		if now.Stage == Unplaced {
			at, f.pending = nil, append(f.pending, p)
		}
		ready := now.Stage == Ready
		f.remember(p)
		f.set(p, state{
			present: true, node: at, terminating: now.Stage == Terminating,
			ready: ready, serving: ready, available: now.Available(f.spec.MinReady.Value),
		})
		f.enlist(p, rev)
		f.adopt(p)
		p.started = now.Stage != Unplaced
		f.carryOn(p, now.Moment)
	}
	if s, ok := f.controller.(*statefulSet); ok && len(pods) > 0 {
		s.current = revisions[pods[0].Revision]
	}
	f.begin(f.tally, 0)
}

// overdue is what a stage that has passed its expected end is given, as a share of its length so far.
var overdue = kubelet.Paced{0.25, 0, 1}

// carryOn plays the rest of a stage that began before the run did.
func (f *fleet) carryOn(p *pod, m Moment) {
	left := func(expected float64) float64 {
		if expected > m.For {
			return expected - m.For
		}
		return m.For * overdue[f.pace]
	}
	switch life := f.life(p.shape, f.pace); m.Stage {
	case Terminating:
		f.goneAfter(p, min(left(f.gone(p.shape, f.pace)), max(f.kubelet(p.shape).Grace()+kubelet.LeastTimeToExit-m.For, 1)))
	case Ready:
		if p.readyAt = f.now - m.For; !p.available {
			f.awaitAvailable(p, max(f.minReadyWait()-m.For, 0))
		}
	case Preparing:
		if life.Runs < never {
			p.runsAt = f.now + left(life.Runs)
			f.follow(p, p.runsAt-life.Runs, life.Changes)
		}
	case Starting:
		if ready := life.FirstReady(); ready < never {
			f.follow(p, f.now+left(ready-life.Runs)-ready, life.Changes)
		}
	}
}
