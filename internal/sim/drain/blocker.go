package drain

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
)

// Cause is why a pod holds a drain, or what is lost with it.
type Cause int

// Each comment names the fields of the Blocker that are set besides Pod and Timeout.
const (
	BarePod      Cause = iota //
	LocalData                 //
	SlowShutdown              //
	Finalizer                 //
	NodeNotReady              //

	BudgetsOverlap    //
	BudgetCannotCount // Allowance
	BudgetAllowsNone  // Allowance with every pod healthy
	AutoscalerAtFloor // Allowance with every pod healthy
	AllowsNoneAtFloor // Allowance at the autoscaler's floor
	UnhealthyPodHeld  // Allowance
	BudgetTooSlow     // Allowance
	TooFewPods        // Allowance

	ReplacementUnschedulable // Allowance, Other, Diagnosis
	ReplacementNeverReady    // Allowance, Other
	ReplacementRefused       // Allowance, Refusal
	OtherPodUnready          // Allowance, Other

	PodDoNotDisrupt  //
	NodeDoNotDisrupt // Node
	FitsNoPool       // Node, Diagnosis
	PoolLimited      // Node, Limit

	BarePodLost   //
	LocalDataLost //
	LeftPending   // Diagnosis
	LeftRefused   // Refusal
	Preempted     // Other
	Orphaned      //
	JobFailed     // Job
)

// Blocker is a pod that holds a drain, or that is lost to one, with the evidence as it stood then.
type Blocker struct {
	Cause Cause
	// Pod is nil only if the cause lies with a Node that has none.
	Pod   *engine.Pod
	Node  *engine.Node
	Limit *PoolLimit
	// ForcedOut is set when the timeout overrode the cause.
	ForcedOut bool
	Timeout   float64
	// Allowance is that of the pod's budget.
	Allowance cluster.Allowance
	// Other is the pod that the budget is waiting for, or that preempts this one.
	Other     *engine.Pod
	Diagnosis scheduler.Diagnosis
	Refusal   engine.Refusal
	Job       workload.JobFailure
}

// Where is the node that is held, or that the pod has left.
func (b Blocker) Where() *engine.Node {
	if b.Node != nil {
		return b.Node
	}
	return cmp.Or(b.Pod.Node, b.Pod.Original().Node)
}

// PoolLimit is what keeps every node of a Karpenter pool from going: a limit on a Resource, or else a Budget.
type PoolLimit struct {
	// NodePool is nil if the input lacks it.
	NodePool *manifest.NodePool
	Resource string
	Used     int64
	Budget   document.Field[manifest.Count]
	// NotReady names the nodes that use the budget up.
	NotReady []string
}

// Blockers names what holds each node that is not drained.
func (d *Drainer) Blockers() []Blocker {
	if d.Failed() {
		return d.failedOn
	}
	return d.findBlockers()
}

func (d *Drainer) findBlockers() []Blocker {
	var all []Blocker
	for _, n := range d.Drains[d.earlierDrains:] {
		stillHasTime := d.Failed() && d.run.Clock.Now < n.BeganAt+n.timeout
		if n.Done || stillHasTime {
			continue
		}
		d.Recorder.NodePhase(n.Node, Blocked)
		all = append(all, d.blockersOn(n)...)
	}
	return all
}

func (d *Drainer) blockersOn(n *NodeDrain) []Blocker {
	var all []Blocker
	for _, e := range n.evictions {
		if blocker, blocks := d.blockerOf(e); blocks {
			all = append(all, blocker)
		}
		// What would hold it once it is evicted is known already.
		if hangs, blocks := whyItHangs(e.pod); blocks && !e.granted && !n.refusedOutright {
			all = append(all, hangs)
		}
	}
	return all
}

// whyItHangs reports whether a pod's deletion never ends.
func whyItHangs(pod *engine.Pod) (Blocker, bool) {
	if pod.Present && pod.OnSilentNode() {
		return Blocker{Cause: NodeNotReady, Pod: pod}, true
	}
	return Blocker{Cause: Finalizer, Pod: pod}, pod.Present && pod.Finalizer() != ""
}

func (d *Drainer) blockerOf(e *eviction) (Blocker, bool) {
	pod := e.pod
	switch {
	case e.drain.refusedOutright && IsBare(pod) && !d.Rules.Force:
		return Blocker{Cause: BarePod, Pod: pod}, true
	case e.drain.refusedOutright:
		return Blocker{Cause: LocalData, Pod: pod}, d.needsFlag(pod)
	case !e.granted && !d.isHeld(e): // its tier has not had its turn
		return Blocker{}, false
	case !e.granted:
		return d.WhyHeld(pod), true
	}
	if hangs, blocks := whyItHangs(pod); blocks {
		return hangs, true
	}
	return Blocker{Cause: SlowShutdown, Pod: pod, Timeout: e.drain.timeout}, !e.seenGone
}

// WhyHeld says why the eviction API does not let a pod go.
func (d *Drainer) WhyHeld(pod *engine.Pod) Blocker {
	timeout := d.timeoutOf(pod.Node)
	if d.spares(pod) {
		return Blocker{Cause: PodDoNotDisrupt, Pod: pod, Timeout: timeout}
	}
	budget := pod.Template.Budgets[0]
	blocker := Blocker{Pod: pod, Timeout: timeout, Allowance: budget.Status()}
	atBest := withAllHealthy(budget)
	switch {
	case len(pod.Template.Budgets) > 1:
		blocker.Cause = BudgetsOverlap
	case blocker.Allowance.Failed:
		blocker.Cause = BudgetCannotCount
	case atBest.Allowed == 0:
		blocker.Cause = BudgetAllowsNone
		blocker.Allowance = atBest
		if pod.Workload.Declared.Autoscaler != nil && !isAboveFloor(pod.Workload) {
			blocker.Cause = AutoscalerAtFloor
		}
	case !pod.Ready:
		blocker.Cause = UnhealthyPodHeld
	default:
		d.findShortfall(&blocker, budget)
	}
	return blocker
}

func withAllHealthy(budget *engine.Budget) cluster.Allowance {
	census := budget.Status().Census
	if census.Scale > 0 {
		census.Pods = census.Scale
	}
	census.Healthy = census.Pods
	return budget.Limit.Allow(census)
}

func isAboveFloor(owner *engine.Workload) bool {
	return owner.Declared.Scale.Replicas > owner.Declared.Count.Value
}

// findShortfall explains a budget that is spent by pods that do not come back, or not soon enough.
func (d *Drainer) findShortfall(blocker *Blocker, budget *engine.Budget) {
	mayLackPods := func(owner *engine.Workload) bool { return d.disruptionOf[owner] != nil || owner.IsUnsettled() }
	for _, owner := range budget.WorkloadsThat(mayLackPods) {
		pods := owner.Pods
		disruption := d.disruptionOf[owner]
		if disruption != nil {
			pods = disruption.Workload.Pods.Pods
		}
		for _, other := range pods {
			missing := other.Active() && !other.Ready && slices.Contains(other.Template.Budgets, budget)
			if missing && d.blame(blocker, other) {
				return
			}
		}
		if disruption != nil && disruption.Workload.Pods.Refused() {
			blocker.Cause = ReplacementRefused
			blocker.Refusal = disruption.Workload.Pods.Refusal()
			return
		}
	}
	blocker.Cause = BudgetTooSlow
	if blocker.Timeout == 0 {
		blocker.Cause = TooFewPods
	}
}

// blame makes a pod that is not ready the cause, unless it is merely starting.
func (d *Drainer) blame(blocker *Blocker, other *engine.Pod) bool {
	switch {
	case other.Node == nil:
		blocker.Cause = ReplacementUnschedulable
		blocker.Diagnosis = scheduler.Diagnose(d.run.State, other)
	case other.Replaces == nil && other.Source != nil:
		blocker.Cause = OtherPodUnready
	case other.Template.Life(d.run.Pace).Trouble != "":
		blocker.Cause = ReplacementNeverReady
	default:
		return false
	}
	blocker.Other = other
	return true
}

// BlockersAtFloor lists the pods on some nodes whose budget allows evictions now, and none at its autoscaler's floor.
func BlockersAtFloor(nodes []*engine.Node) []Blocker {
	var all []Blocker
	for _, node := range nodes {
		for _, pod := range node.PodsByAge() {
			scaledUp := pod.Workload.Declared.CountFrom == cluster.FromAutoscaler && isAboveFloor(pod.Workload)
			if !pod.Active() || len(pod.Template.Budgets) != 1 || !scaledUp {
				continue
			}
			budget := pod.Template.Budgets[0]
			if atFloor := budget.Declared.AtRest(); atFloor.Allowed == 0 && budget.Status().Allowed > 0 {
				all = append(all, Blocker{Cause: AllowsNoneAtFloor, Pod: pod, Allowance: atFloor})
			}
		}
	}
	return all
}
