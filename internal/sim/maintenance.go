package sim

import (
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// mostPodsLogged is the size of cluster up to which a timeline has a step for each pod.
const mostPodsLogged = 5000

// rules are how pods are evicted.
type rules struct {
	// force and deleteEmptyDir are kubectl's flags for bare pods and for pods with local data.
	force, deleteEmptyDir bool
	// timeout is 0 for none.
	timeout   float64
	atTimeout string
	// makesRoomForGrace forces each pod out its grace period before the timeout.
	makesRoomForGrace bool
	retry             func(refusals int) float64
	// underWay, if set, says how far each Pod of the input has come. Without it, they stay as they are.
	underWay func(*cluster.Pod) Moment
}

// maintenance is a run in which nodes are drained.
type maintenance struct {
	*run
	rules
	drains []*nodeDrain
	// refused holds the evictions that wait on each budget.
	refused map[*budget][]*eviction
	// onBudgetChange and onPending let a provider react; either may be nil.
	onBudgetChange, onPending func()
	// upkeep holds what is known of each workload that has been touched, in that order.
	upkeep  map[*group]*upkeep
	touched []*upkeep
	lost    []result.Blocker
	// gaveUpAt is when a timeout failed the upgrade, or 0, and blockedBy what held it then.
	gaveUpAt  float64
	blockedBy []result.Blocker
	// draining counts the nodes being drained, and mostAtOnce its peak.
	draining, mostAtOnce int

	logging, loggingPods bool
	steps                []result.NodeStep
	lanes                map[*node]*result.Node
	laneOrder            []*node
}

// upkeep is one workload during maintenance.
type upkeep struct {
	*fleet
	atStart           tally
	evictions, forced int
	movedTwice        int
	holdsFor          float64
	// departed are the evicted pods that still lack a replacement.
	departed []*pod
}

func newMaintenance(w *world, pace kubelet.Pace, rules rules, logging bool) *maintenance {
	return &maintenance{
		run: newRun(w, pace), rules: rules, refused: map[*budget][]*eviction{}, upkeep: map[*group]*upkeep{},
		logging: logging, loggingPods: logging && w.born <= mostPodsLogged, lanes: map[*node]*result.Node{},
	}
}

// upkeepOf starts a workload's controller when it is first needed, with the pods that it has.
func (m *maintenance) upkeepOf(g *group) *upkeep {
	if known := m.upkeep[g]; known != nil {
		return known
	}
	f := m.newFleet(g, restingSpec(g))
	f.latest.created = len(g.pods)
	for _, p := range g.pods {
		f.enlist(p, f.latest)
		f.adopt(p)
		switch {
		case m.underWay != nil && p.source != nil && !p.finished && m.underWay(p.source).Stage != Unplaced:
			f.carryOn(p, m.underWay(p.source))
		case p.terminating:
			f.awaitExit(p)
		case p.active() && !p.started:
			m.pending = append(m.pending, p)
		}
	}
	f.begin(f.tally, m.now)
	u := &upkeep{fleet: f, atStart: f.tally}
	f.watch = func(p *pod, before state) { m.notice(u, p, before) }
	m.upkeep[g], m.touched = u, append(m.touched, u)
	return u
}

// wakeUnsettled starts the controllers of the workloads that are not at rest.
func (m *maintenance) wakeUnsettled() {
	for _, g := range m.groups {
		if g.atRest.ready < g.atRest.count || g.atRest.terminating > 0 {
			m.upkeepOf(g)
		}
	}
}

// restingSpec makes a workload's controller keep the pods that it has, whatever rollout they are part of.
func restingSpec(g *group) whatif.Spec {
	w := *g.workload.Workload
	w.Strategy.Value, w.Paused.Value, w.Deadline.Value = manifest.RollingUpdate, false, 0
	spec := whatif.Spec{Workload: &w, App: g.workload.App}
	for _, p := range g.pods {
		if p.active() {
			spec.Replicas++
		}
	}
	switch {
	case w.Kind == manifest.DaemonSet || w.Kind == manifest.PodKind || w.Kind == mirrorOwner:
		w.Kind = manifest.PodKind // nothing replaces its pods
	case w.Kind == manifest.StatefulSet && !g.workload.Foreign:
		spec.Replicas = min(g.scale, MaxPods)
	default:
		w.Kind = manifest.Deployment
	}
	return spec
}

// notice is told of every change to a touched workload's pods.
func (m *maintenance) notice(u *upkeep, p *pod, before state) {
	for _, b := range p.shape.budgets {
		for _, e := range m.refused[b] {
			m.retryLater(e)
		}
		delete(m.refused, b)
		if m.onBudgetChange != nil {
			m.onBudgetChange()
		}
	}
	switch {
	case !before.present && p.present:
		u.inherit(p)
		m.after(0, func() { m.notePending(p) })
	case !before.ready && p.healthy() && p.origin != nil:
		m.logPod("ready", p, "Pod %s is Ready on %s", p.name, p.node.Name).because("it replaces %s", p.origin.name)
	}
}

// inherit ties a new pod to the one that it replaces.
func (u *upkeep) inherit(p *pod) {
	i := slices.IndexFunc(u.departed, func(old *pod) bool { return u.spec.Kind != manifest.StatefulSet || old.ordinal == p.ordinal })
	if i >= 0 {
		p.origin, p.moves = u.departed[i].first(), u.departed[i].moves+1
		u.departed = slices.Delete(u.departed, i, i+1)
	}
}

// first is the pod of the input that this one stands for.
func (p *pod) first() *pod {
	if p.origin != nil {
		return p.origin
	}
	return p
}

func (m *maintenance) notePending(p *pod) {
	if p.started || !p.active() {
		return
	}
	if step := m.logPod("pending", p, "Pod %s is Pending", p.name); step != nil {
		verdict, _ := m.whyUnplaced(p)
		step.because("%s", verdict)
	}
	if m.onPending != nil {
		m.onPending()
	}
}

// finish plays the run, and then lets the counts settle.
func (m *maintenance) finish(ctx context.Context) error {
	if err := m.play(ctx); err != nil {
		return err
	}
	for _, u := range m.touched {
		u.observe(u.tally, m.now)
	}
	return nil
}

type nodeStep result.NodeStep

func (s *nodeStep) because(format string, args ...any) {
	if s != nil {
		s.Reason = fmt.Sprintf(format, args...)
	}
}

func (m *maintenance) logNode(action string, n *node, format string, args ...any) *nodeStep {
	if !m.logging {
		return nil
	}
	m.steps = append(m.steps, result.NodeStep{At: kubelet.Round(m.now), Action: action, Message: fmt.Sprintf(format, args...)})
	step := (*nodeStep)(&m.steps[len(m.steps)-1])
	if n != nil {
		step.Node = n.Name
	}
	return step
}

func (m *maintenance) logPod(action string, p *pod, format string, args ...any) *nodeStep {
	if !m.loggingPods {
		return nil
	}
	step := m.logNode(action, p.node, format, args...)
	step.Namespace, step.Pod = p.shape.namespace, p.name
	return step
}

// enter notes the phase that a node is in from now on.
func (m *maintenance) enter(n *node, phase string) {
	lane := m.lanes[n]
	if lane == nil {
		lane = &result.Node{Name: n.Name}
		m.lanes[n], m.laneOrder = lane, append(m.laneOrder, n)
	}
	at := kubelet.Round(m.now)
	if last := len(lane.Phases) - 1; last >= 0 && lane.Phases[last].At == at {
		lane.Phases = lane.Phases[:last]
	}
	if last := len(lane.Phases) - 1; last < 0 || lane.Phases[last].Name != phase {
		lane.Phases = append(lane.Phases, result.NodePhase{At: at, Name: phase})
	}
}

// noController stands in where nothing replaces a pod.
type noController struct{}

func (noController) adopt(*pod)                       {}
func (noController) specChanged()                     {}
func (noController) podChanged(*pod, state)           {}
func (noController) sync()                            {}
func (noController) limits() (surge, unavailable int) { return 0, 0 }
func (noController) complete() bool                   { return true }
func (noController) availableAfter() float64          { return 0 }
