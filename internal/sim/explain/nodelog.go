package explain

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostPodsLogged is the size of cluster up to which a timeline has a step for each pod.
const mostPodsLogged = 5000

// NodeLog records maintenance: the phases of each node and, if asked, the steps.
type NodeLog struct {
	Steps []result.NodeStep

	run       *engine.Run
	nodeSteps bool
	podSteps  bool
	laneOf    map[*engine.Node]*result.Node
	lanes     []*result.Node
}

// NewNodeLog is for a run that has not begun.
func NewNodeLog(run *engine.Run, withSteps bool) *NodeLog {
	return &NodeLog{
		run:       run,
		nodeSteps: withSteps,
		podSteps:  withSteps && run.State.PodsCreated() <= mostPodsLogged,
		laneOf:    map[*engine.Node]*result.Node{},
	}
}

// Nodes lists the nodes in the order they first took part, with the outcome of each one's drain.
func (l *NodeLog) Nodes(drains []*drain.NodeDrain) []result.Node {
	for _, n := range drains {
		lane := l.laneOf[n.Node]
		lane.Evictions += n.Evicted
		lane.Outcome = result.Blocked
		if n.Done {
			lane.Outcome = result.Complete
			lane.Seconds = new(kubelet.Round(n.EndedAt - n.BeganAt))
		}
	}
	nodes := make([]result.Node, len(l.lanes))
	for i, lane := range l.lanes {
		nodes[i] = *lane
	}
	return nodes
}

// NodePhase implements drain.Recorder. Of several phases in one instant, the last stands.
func (l *NodeLog) NodePhase(node *engine.Node, phase drain.Phase) {
	lane := l.laneOf[node]
	if lane == nil {
		lane = &result.Node{Name: node.Name}
		l.laneOf[node] = lane
		l.lanes = append(l.lanes, lane)
	}
	next := result.NodePhase{At: kubelet.Round(l.run.Clock.Now), Name: string(phase)}
	if last := len(lane.Phases) - 1; last >= 0 && lane.Phases[last].At == next.At {
		lane.Phases = lane.Phases[:last]
	}
	if last := len(lane.Phases) - 1; last < 0 || lane.Phases[last].Name != next.Name {
		lane.Phases = append(lane.Phases, next)
	}
}

// Record implements drain.Recorder.
func (l *NodeLog) Record(event drain.Event) {
	step := result.NodeStep{At: kubelet.Round(l.run.Clock.Now)}
	node := event.Node
	switch {
	case event.Pod == nil && l.nodeSteps:
		step.Action, step.Message, step.Reason = l.aboutNode(event)
	case event.Pod != nil && l.podSteps:
		step.Action, step.Message, step.Reason = l.aboutPod(event)
		step.Namespace = event.Pod.Template.Namespace
		step.Pod = event.Pod.Name()
		node = event.Pod.Node
	default:
		return
	}
	if node != nil {
		step.Node = node.Name
	}
	l.Steps = append(l.Steps, step)
}

func (l *NodeLog) aboutNode(event drain.Event) (action, message, why string) {
	seconds := words.Seconds(event.Seconds)
	switch event.Reason {
	case drain.DrainBegan:
		return "cordon", "Draining node " + event.Node.Name, words.Count(event.Pods, "pod") + " to evict"
	case drain.DrainEnded:
		return "drained", "Node " + event.Node.Name + " is drained", "after " + seconds
	case drain.NodesLaunched:
		return "launch", "Starting " + nameOrCount(event), "a node takes " + seconds
	case drain.NodesJoined:
		return "join", "Added " + nameOrCount(event), words.Count(l.run.State.Nodes.Len(), "node") + " now"
	case drain.NodeRemoved:
		return "remove", "Removed node " + event.Node.Name, fmt.Sprintf("%d of %d replaced", event.Nodes, event.Pool)
	default:
		return "blocked", "The upgrade fails", "a drain has reached its timeout of " + seconds
	}
}

func nameOrCount(event drain.Event) string {
	if event.Nodes == 1 {
		return "node " + event.Node.Name
	}
	return words.Count(event.Nodes, "node")
}

func (l *NodeLog) aboutPod(event drain.Event) (action, message, why string) {
	pod := event.Pod
	budgets := pod.Template.Budgets
	switch event.Reason {
	case drain.PodEvicted:
		return "evict", "Evicting pod " + pod.Name(), whyEvictable(pod)
	case drain.PodForcedOut:
		return "force", "Deleting pod " + pod.Name(), "the drain has reached its timeout"
	case drain.PodPreempted:
		return "preempt", "Preempting pod " + pod.Name(), "pod " + event.Other.Name() + " has a higher priority, and fits nowhere else"
	case drain.EvictionRefused:
		if len(budgets) > 1 {
			return "refuse", "Cannot evict pod " + pod.Name(), "it has more than one PodDisruptionBudget"
		}
		return "refuse", fmt.Sprintf("Cannot evict pod %s as it would violate budget %q", pod.Name(), budgets[0].Declared.Name), sumNow(budgets[0])
	case drain.ReplacementPending:
		why, _ = unschedulable(scheduler.Diagnose(l.run.State, pod))
		return "pending", "Pod " + pod.Name() + " is Pending", why
	default:
		return "ready", "Pod " + pod.Name() + " is Ready on " + pod.Node.Name, "it replaces " + pod.Replaces.Name()
	}
}

func whyEvictable(pod *engine.Pod) string {
	budgets := pod.Template.Budgets
	switch {
	case len(budgets) == 0:
		return "no budget selects it"
	case !pod.Ready:
		return "it is not ready, so it spends no budget"
	default:
		return fmt.Sprintf("budget %q: %s", budgets[0].Declared.Name, sumNow(budgets[0]))
	}
}

func sumNow(budget *engine.Budget) string { return budget.Status().Sum(budget.Declared.Budget) }
