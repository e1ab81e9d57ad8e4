// Package drain empties nodes as `kubectl drain` does, and says why an eviction is blocked.
//
// What must stay true:
//   - No healthy pod is evicted from a budget that has none to spare, unless a timeout forces it.
//   - A refused eviction is played again only once its budget has changed, so a drain that is blocked for ever ends.
//   - A workload's controller is started when the drain first touches it, so a run costs only what it touches.
package drain

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// What happens when a drain reaches its timeout.
const (
	Fail  = "fail"
	Force = "force"
	Wait  = "wait"
)

// KubectlRetrySeconds is how long kubectl waits after a refused eviction.
const KubectlRetrySeconds = 5

// KubectlRetry is the Retry of kubectl.
func KubectlRetry(int) float64 { return KubectlRetrySeconds }

// listDelay is the time that a drain takes to begin and list its node's pods.
var listDelay = kubelet.Paced{0.15, 0.05, 0.8}

// Rules are how pods are evicted.
type Rules struct {
	// Force and DeleteEmptyDir are kubectl's flags for bare pods and for pods with local data.
	Force          bool
	DeleteEmptyDir bool
	// Timeout is 0 for none.
	Timeout   float64
	AtTimeout string
	// GraceBeforeTimeout forces each pod out its grace period before the timeout.
	GraceBeforeTimeout bool
	// TimeoutOf, if set, gives each node a Timeout of its own.
	TimeoutOf func(*engine.Node) float64
	// Tier, if set, orders a node's pods: each tier waits until the lower ones are gone. Without it, pods go as kubectl takes them.
	Tier func(*engine.Pod) int
	// SparedUntil, if set, is the time before which a pod is not evicted, though the drain waits for it.
	SparedUntil func(*engine.Pod) float64
	// Retry is how long after a number of refusals an eviction is tried again.
	Retry func(refusals int) float64
	// PastBlockers goes on past whatever holds a node, to find what else would.
	PastBlockers bool
	// UnderWay, if set, says how far each Pod of the input has come.
	UnderWay func(*cluster.Pod) engine.Moment
}

// NotEvicted is the Tier of a pod that is left on its node.
const NotEvicted = -1

// Drainer drains nodes during one run.
type Drainer struct {
	Rules    Rules
	Recorder Recorder
	// Drains and Disruptions are in the order they began.
	Drains      []*NodeDrain
	Disruptions []*Disruption
	// Passed are the blockers that a run with PastBlockers has gone past.
	Passed []Blocker
	// FailedAt is when a timeout ended it all, or 0.
	FailedAt float64
	// MostAtOnce is the peak of the nodes being drained.
	MostAtOnce int
	// OnBudgetChange and OnPending let a provider react. Either may be nil.
	OnBudgetChange func(budget *engine.Budget, by *engine.Pod)
	OnPending      func()

	run          *engine.Run
	disruptionOf map[*engine.Workload]*Disruption
	waitlists    map[*engine.Budget]*waitlist
	draining     int
	orphans      map[*engine.Pod]bool
	lost         []Blocker
	// earlierDrains counts those from before the last Reset.
	earlierDrains int
	// failedOn is what held the drains at FailedAt.
	failedOn []Blocker
}

// New returns a drainer that has drained nothing.
func New(run *engine.Run, rules Rules, recorder Recorder) *Drainer {
	d := &Drainer{
		Rules:        rules,
		run:          run,
		Recorder:     recorder,
		disruptionOf: map[*engine.Workload]*Disruption{},
		waitlists:    map[*engine.Budget]*waitlist{},
		orphans:      map[*engine.Pod]bool{},
	}
	run.Queue.OnPreempt = d.preempt
	return d
}

// NodeDrain is one node being emptied.
type NodeDrain struct {
	Node    *engine.Node
	BeganAt float64
	EndedAt float64
	Done    bool
	// Evicted counts the evictions that went through.
	Evicted int

	timeout   float64
	evictions []*eviction
	// left counts the pods still there, and waiting those of them that a budget refuses.
	left    int
	waiting int
	// refusedOutright is set when a check before the first eviction failed, so that none is tried.
	refusedOutright bool
	lastToLeave     *engine.Pod
	then            func(*NodeDrain)
	// onRefusal, if set, is called in place of then when it is refused outright.
	onRefusal func()
}

// Failed reports whether a timeout has ended it all. What is under way still plays out.
func (d *Drainer) Failed() bool { return d.FailedAt > 0 }

// Cordon marks a node unschedulable.
func (d *Drainer) Cordon(node *engine.Node) {
	d.Recorder.NodePhase(node, Cordoned)
	d.run.State.Cordon(node)
}

// Drain cordons some nodes and empties them together. It calls back when the last is done, and
// puts the wait down to the workload whose pod left that one last.
func (d *Drainer) Drain(nodes []*engine.Node, then func()) {
	left := len(nodes)
	for _, node := range nodes {
		d.drainNode(node, func(n *NodeDrain) {
			left--
			if left == 0 {
				d.chargeWait(n)
				then()
			}
		})
	}
}

// DrainInTurn is one kubectl command for several nodes: it cordons them all, and then empties one at a time.
// A node that needs a flag is passed over, and it never calls back then.
func (d *Drainer) DrainInTurn(nodes []*engine.Node, then func()) {
	for _, node := range nodes {
		d.Cordon(node)
	}
	d.drainFirst(nodes, then)
}

func (d *Drainer) drainFirst(nodes []*engine.Node, then func()) {
	if len(nodes) == 0 {
		then()
		return
	}
	n := d.drainNode(nodes[0], func(n *NodeDrain) {
		d.chargeWait(n)
		d.drainFirst(nodes[1:], then)
	})
	n.onRefusal = func() { d.drainFirst(nodes[1:], func() {}) }
}

func (d *Drainer) chargeWait(n *NodeDrain) {
	if n.lastToLeave != nil {
		d.Disrupt(n.lastToLeave.Workload).HoldsFor += n.EndedAt - n.BeganAt
	}
}

// drainNode models RunNodeDrain.
func (d *Drainer) drainNode(node *engine.Node, then func(*NodeDrain)) *NodeDrain {
	n := &NodeDrain{Node: node, BeganAt: d.run.Clock.Now, timeout: d.timeoutOf(node), then: then}
	d.Drains = append(d.Drains, n)
	d.draining++
	d.MostAtOnce = max(d.MostAtOnce, d.draining)
	d.Cordon(node)
	d.Recorder.NodePhase(node, Draining)
	d.run.Clock.After(listDelay[d.run.Pace], func() { d.evictAll(n) })
	return n
}

func (d *Drainer) evictAll(n *NodeDrain) {
	pods := slices.Concat(n.Node.Pods, n.Node.Finished)
	slices.SortFunc(pods, engine.ByAge)
	n.evictions = make([]*eviction, 0, len(pods))
	for _, pod := range pods {
		tier := d.tierOf(pod)
		if tier == NotEvicted || !pod.Present {
			continue
		}
		n.evictions = append(n.evictions, &eviction{pod: pod, drain: n, tier: tier})
		if d.needsFlag(pod) {
			n.refusedOutright = true
		}
	}
	n.left = len(n.evictions)
	d.Recorder.Record(Event{Reason: DrainBegan, Node: n.Node, Pods: n.left})
	if n.refusedOutright && d.Rules.PastBlockers {
		d.Passed = append(d.Passed, d.blockersOn(n)...)
		n.refusedOutright = false
	}
	switch {
	case n.refusedOutright:
		if n.onRefusal != nil {
			n.onRefusal()
		}
	case n.left == 0:
		d.finish(n)
	default:
		d.evictNextTier(n)
		d.watchTimeout(n)
	}
}

func (d *Drainer) timeoutOf(node *engine.Node) float64 {
	if d.Rules.TimeoutOf != nil {
		return d.Rules.TimeoutOf(node)
	}
	return d.Rules.Timeout
}

func (d *Drainer) finish(n *NodeDrain) {
	n.Done = true
	n.evictions = nil // a large upgrade has a great many
	n.EndedAt = d.run.Clock.Now
	d.draining--
	d.Recorder.NodePhase(n.Node, Drained)
	d.Recorder.Record(Event{Reason: DrainEnded, Node: n.Node, Seconds: n.EndedAt - n.BeganAt})
	n.then(n)
}
