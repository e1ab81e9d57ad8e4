package sim

import (
	"context"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

type (
	// Stage is how far a pod has come.
	Stage = engine.Stage
	// Moment is a pod's stage, and the seconds that it has spent in it.
	Moment = engine.Moment
)

// The stages.
const (
	Unplaced    = engine.Unplaced
	Stalled     = engine.Stalled
	Preparing   = engine.Preparing
	Starting    = engine.Starting
	Ready       = engine.Ready
	Terminating = engine.Terminating
)

// PodNow is one pod of a rollout that is under way.
type PodNow struct {
	Moment
	Name string
	// Node is where it runs, or where a DaemonSet wants it.
	Node string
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
	// Stable is the Revision of an Argo Rollout's stable pods, or nil. It has waited at its Step for StepFor seconds.
	Stable  *string
	Step    int
	StepFor float64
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
	// Pauses is set if Left is only the time until it waits to be promoted.
	Pauses bool
}

// Resume plays a rollout from its present state.
func (s *Simulator) Resume(ctx context.Context, present Present) (Outlook, error) {
	if err := checkSize(max(present.Spec.Replicas, len(present.Pods)), 0); err != nil {
		return Outlook{}, err
	}
	var outlook Outlook
	took := kubelet.Paced{engine.Never, engine.Never, engine.Never}
	for _, pace := range paces {
		out, heldAt, err := s.resumeAt(ctx, present, pace)
		switch {
		case err != nil:
			return outlook, err
		case out.Outcome == result.Complete:
			took[pace] = out.Seconds.Typical
		case out.Outcome == result.Paused && heldAt != nil:
			took[pace] = *heldAt
			outlook.Pauses = true
		case out.FinishesAfter != nil:
			took[pace] = *out.FinishesAfter
		case pace == kubelet.Typical:
			return Outlook{Obstacle: *out.Reason}, nil
		}
		if pace == kubelet.Typical {
			outlook.MissesDeadline = out.Outcome == result.DeadlineExceeded
		}
	}
	outlook.Left = spanning(took)
	return outlook, nil
}

func (s *Simulator) resumeAt(ctx context.Context, present Present, pace kubelet.Pace) (out result.Rollout, heldAt *float64, err error) {
	c, err := s.clusterOf(present)
	if err != nil {
		return out, nil, err
	}
	defer c.state.Rollback()
	declared := present.Workload
	if present.Roomy {
		declared = new(*declared)
		declared.Quotas = nil
	}
	run := c.newRun(pace, scheduler.ToNewest)
	owner := c.state.Workload(declared)
	takeOut(c.state, owner)
	spec := present.Spec
	settings := workload.SettingsOf(spec.Workload, spec.Replicas, s.cluster.Options.Version)
	w := workload.Manage(run, owner, settings, workload.NewTemplate(c.state, owner, spec.Workload, spec.App, 1))
	adoptPresent(run, w, present)

	watch := watchRollout(run, w)
	watch.startedAt = 0
	w.SpecChanged(0)
	run.Queue.Wake()
	if err := run.Play(ctx); err != nil {
		return out, nil, err
	}
	return watch.finish(), watch.heldAt, nil
}

// clusterOf gives a DaemonSet assumed nodes, as its own status says best how many want a pod.
func (s *Simulator) clusterOf(present Present) (simulated, error) {
	kind := present.Workload.Descriptor()
	if s.HasNodes() && !present.Roomy && !kind.OnEachNode {
		return s.placedCluster(&present.Workload.Object)
	}
	return s.emptyCluster(present.Workload, present.Spec.Replicas)
}

// adoptPresent hands the controller the pods as they are now.
func adoptPresent(run *engine.Run, w *workload.Managed, present Present) {
	state := run.State
	owner := w.Pods.Workload
	revisions := map[string]*engine.Revision{"": w.Latest}
	assumedNodes := map[string]*engine.Node{}
	for _, now := range present.Pods {
		if revisions[now.Revision] == nil {
			revisions[now.Revision] = w.NewRevision(workload.NewTemplate(state, owner, present.Spec.Workload, now.App, w.NextRevision()))
		}
		revision := revisions[now.Revision]
		pod := state.NewPod(owner, revision.Template, owner.Declared.OrdinalOf(now.Name))
		pod.Identify(now.Name, nil)
		node := state.NodeNamed(now.Node)
		if w.Settings.Kind.OnEachNode {
			if assumedNodes[now.Node] == nil && len(assumedNodes) < state.Nodes.Len() {
				assumedNodes[now.Node] = state.Nodes.At(engine.Slot(len(assumedNodes)))
			}
			node = assumedNodes[now.Node]
			if node == nil {
				continue // its node no longer wants one
			}
			pod.Identify(now.Name, node)
		}
		if now.Stage == Unplaced {
			node = nil
			run.Queue.Add(pod)
		}
		state.SetPod(pod, stateAt(now.Moment, node, w.Settings.MinReadySeconds))
		w.Adopt(pod, revision)
		w.Pods.Continue(pod, now.Moment)
	}
	progress := workload.Progress{Since: present.SinceProgress, Settled: present.Settled, Step: present.Step, StepFor: present.StepFor}
	if present.Stable != nil {
		progress.Stable = revisions[*present.Stable]
	}
	if len(present.Pods) > 0 {
		progress.Oldest = revisions[present.Pods[0].Revision]
	}
	w.Restore(progress)
}

func stateAt(moment Moment, node *engine.Node, minReadySeconds int) engine.PodState {
	return engine.PodState{
		Node:        node,
		Present:     true,
		Terminating: moment.Stage == Terminating,
		Started:     moment.Stage != Unplaced,
		Ready:       moment.Stage == Ready,
		Serving:     moment.Stage == Ready,
		Available:   moment.Available(minReadySeconds),
	}
}
