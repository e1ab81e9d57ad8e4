package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
)

// Pod is one pod, of the input or made by a controller.
type Pod struct {
	// A large upgrade makes a million, so it is kept small. What every change looks at comes first.
	PodState
	Workload *Workload
	Template *PodTemplate
	// savedIn is the epoch whose undo log holds the pod.
	savedIn int32
	// ID grows with each pod that is made.
	ID int32
	PodHistory

	// Source is the Pod in the input, if it is one.
	Source *cluster.Pod
	// particulars is nil for most.
	particulars *particulars
	// Ordinal is a StatefulSet pod's position, from 0.
	Ordinal int
}

type particulars struct {
	name    string
	target  *Node
	volumes []cluster.BoundVolume
}

// Identify gives a pod its name, and its TargetNode, which may be nil.
func (p *Pod) Identify(name string, target *Node) {
	p.particulars = &particulars{name: name, target: target, volumes: p.Volumes()}
}

// TargetNode is the one node that a DaemonSet's pod is made for, or nil.
func (p *Pod) TargetNode() *Node {
	if p.particulars == nil {
		return nil
	}
	return p.particulars.target
}

// Volumes are those that only some nodes can mount.
func (p *Pod) Volumes() []cluster.BoundVolume {
	if p.particulars == nil {
		return nil
	}
	return p.particulars.volumes
}

// Name is the one that it was given, or else that of the input's Pod, or else its controller's for its ordinal.
func (p *Pod) Name() string {
	switch {
	case p.particulars != nil && p.particulars.name != "":
		return p.particulars.name
	case p.Source != nil:
		return p.Source.Name
	case p.replicas != nil:
		return p.replicas.owner.NameOf(p)
	default:
		return ""
	}
}

// PodState is what the cluster sees of a pod.
type PodState struct {
	Node *Node
	// Present is set while its object exists.
	Present     bool
	Terminating bool
	// Finished is phase Succeeded or Failed.
	Finished bool
	// Started is set once a kubelet has it. In a cluster without nodes, that needs no Node.
	Started   bool
	Ready     bool
	Available bool
	// Serving is set while the application can answer, which readiness does not always tell.
	Serving bool
}

// Running is the state of a pod that has long been up on a node.
func Running(node *Node) PodState {
	return PodState{Node: node, Present: true, Started: true, Ready: true, Available: true, Serving: true}
}

// Active is IsPodActive of the controllers.
func (s PodState) Active() bool { return s.Present && !s.Terminating && !s.Finished }

// Healthy is what a budget counts.
func (s PodState) Healthy() bool { return s.Active() && s.Ready }

// Occupies is the node whose room the pod takes up, as it does until it is gone.
func (s PodState) Occupies() *Node {
	if !s.Present || s.Finished {
		return nil
	}
	return s.Node
}

// PodHistory is what one run knows about a pod. A rollback clears it.
type PodHistory struct {
	replicas *Replicas
	Revision *Revision
	// RunsAt is when it leaves phase Pending, and GoneAt when its object goes once it is deleted.
	RunsAt  float64
	ReadyAt float64
	GoneAt  float64
	// NominatedNode is where it has preempted other pods.
	NominatedNode *Node
	// Replaces is the pod of the input that it stands for, after so many Moves.
	Replaces *Pod
	// Index is its position in its Replicas' pods, by which an observer can keep notes on it.
	Index int32
	Moves int16
	// DeleteRequested is set from a controller's decision to delete it until the request goes through.
	DeleteRequested bool
}

// Original is the pod of the input that this one stands for.
func (p *Pod) Original() *Pod { return cmp.Or(p.Replaces, p) }

// ByAge orders pods oldest first.
func ByAge(a, b *Pod) int { return cmp.Compare(a.ID, b.ID) }

// Succession is what a pod that has left hands on to the one that stands for it.
type Succession struct {
	Original *Pod
	moves    int16
}

// Succession counts one more move, as far as that goes.
func (p *Pod) Succession() Succession {
	return Succession{Original: p.Original(), moves: min(p.Moves, math.MaxInt16-1) + 1}
}

// Succeed makes the pod stand for one that has left.
func (p *Pod) Succeed(s Succession) {
	p.Replaces = s.Original
	p.Moves = s.moves
}

// jobTrackingFinalizer keeps a Job's pod until the Job has counted it.
const jobTrackingFinalizer = "batch.kubernetes.io/job-tracking"

// ownFinalizers are those that Kubernetes itself removes.
var ownFinalizers = []string{jobTrackingFinalizer, "foregroundDeletion", "orphan"}

// Finalizer is one that keeps the pod's object until some other controller removes it, or empty.
func (p *Pod) Finalizer() string {
	for _, finalizer := range p.Template.finalizers() {
		if !slices.Contains(ownFinalizers, finalizer) {
			return finalizer
		}
	}
	return ""
}

// OnSilentNode reports whether no kubelet is left to confirm that the pod has stopped.
func (p *Pod) OnSilentNode() bool { return p.Node != nil && p.Node.KubeletGone && !p.Finished }
