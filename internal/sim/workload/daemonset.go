package workload

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// daemonSet models syncDaemonSet. It keeps the workload's replicas at the number of nodes that want a pod.
type daemonSet struct {
	workload *Managed
	client   *engine.Client
	backoff  *engine.Backoff

	nodes  []*daemonNode
	nodeOf map[*engine.Node]*daemonNode
	// desired counts the nodes that should run a pod.
	desired int
	// unsettled are the nodes that are not simply running one available pod; only they need watching.
	unsettled []*daemonNode
	// nextToUpdate is where the search for a node with an old pod goes on.
	nextToUpdate int
}

func newDaemonSet(workload *Managed) Controller {
	return &daemonSet{
		workload: workload,
		client:   workload.run.Client(manifest.DaemonSetController),
		backoff:  workload.Pods.NewBackoff(workload.syncNow),
		nodeOf:   map[*engine.Node]*daemonNode{},
	}
}

func (d *daemonSet) Adopt(pod *engine.Pod) {
	if node := cmp.Or(pod.TargetNode(), pod.Node); node != nil {
		on := d.ensureNode(node)
		on.pods = append(on.pods, pod)
		d.setShouldRun(on, true)
	}
}

func (d *daemonSet) SpecChanged() {
	d.nextToUpdate = 0
	template := d.workload.Latest.Template.App.Template
	for node := range d.workload.run.State.Nodes.All() {
		d.setShouldRun(d.ensureNode(node), node.RunsDaemon(template))
	}
}

func (d *daemonSet) PodChanged(pod *engine.Pod, _ engine.PodState) {
	on := d.nodeOf[cmp.Or(pod.TargetNode(), pod.Node)]
	if on == nil {
		return
	}
	if !pod.Present {
		on.pods = engine.Without(on.pods, pod)
	}
	d.watch(on)
}

// AvailableAfter is a whole minReadySeconds, which is when this controller looks again.
func (d *daemonSet) AvailableAfter() float64 { return float64(d.workload.Settings.MinReadySeconds) }

func (d *daemonSet) Status() Status {
	w := d.workload
	surge, unavailable := d.limits()
	return Status{
		MaxSurge:       surge,
		MaxUnavailable: unavailable,
		Complete:       d.complete(),
		MostlyReady:    w.Latest.Tally.Active == w.Settings.Replicas && w.Pods.Tally.Ready >= w.Settings.Replicas-unavailable,
	}
}

func (d *daemonSet) Sync() {
	surge, unavailable := d.limits()
	surging := surge > 0
	inUse := 0
	for _, on := range d.unsettled {
		if usesLimit := d.manage(on, surging); usesLimit {
			inUse++
		}
		on.watched = !on.settled()
	}
	d.unsettled = slices.DeleteFunc(d.unsettled, func(on *daemonNode) bool { return !on.watched })
	if d.rolls() {
		d.rollingUpdate(surging, inUse, max(surge, unavailable))
	}
}

func (d *daemonSet) rolls() bool { return d.workload.Settings.Strategy != manifest.OnDelete }

// limits models updatedDesiredNodeCounts: both percentages round up, and only one limit applies.
func (d *daemonSet) limits() (surge, unavailable int) {
	if !d.rolls() {
		return 0, 0
	}
	settings := &d.workload.Settings
	if surge := settings.MaxSurge.Up(d.desired); surge > 0 {
		return surge, 0
	}
	return 0, max(settings.MaxUnavailable.Up(d.desired), 1)
}

// complete counts a surged node only once its old pod is gone, as the status describes each node's oldest pod.
func (d *daemonSet) complete() bool {
	latest := d.workload.Latest
	return d.rolls() && latest.Tally.Available == d.desired &&
		!slices.ContainsFunc(d.unsettled, func(on *daemonNode) bool { return on.shouldRun && on.pods[0].Revision != latest })
}

// manage does what a node needs whatever the limits, as podsShouldBeOnNode does, and reports whether it uses up a unit of them.
func (d *daemonSet) manage(on *daemonNode, surging bool) bool {
	old, updated, surplus := on.activePods(d.workload.Latest)
	d.delete(on, surplus, "the node has a second old pod")
	switch {
	case !on.shouldRun:
		d.delete(on, old, "the node is no longer eligible")
		d.delete(on, updated, "the node is no longer eligible")
		return false
	case len(on.pods) == 0:
		d.create(on, "its node has no pod")
		return !surging
	case old == nil:
		return !surging && !isAvailable(updated)
	case updated != nil && (!surging || updated.Available || !old.Ready):
		d.delete(on, old, "its successor has taken over")
		return !surging && !updated.Available
	case updated != nil || on.creating:
		return true
	case old.Available || !d.rolls():
		return false
	case surging:
		d.create(on, "the old pod is not available, so no limit applies")
		return true
	default:
		d.delete(on, old, "it is not available, so no limit applies")
		return true
	}
}

// rollingUpdate models its namesake: it takes nodes with an old pod while the limit has room.
func (d *daemonSet) rollingUpdate(surging bool, inUse, limit int) {
	for i := d.nextToUpdate; i < len(d.nodes); i++ {
		on := d.nodes[i]
		old, updated, _ := on.activePods(d.workload.Latest)
		switch {
		case old == nil || !on.shouldRun:
			if i == d.nextToUpdate {
				d.nextToUpdate++
			}
		case updated != nil || on.creating:
		case inUse >= limit:
			d.narrateWait(surging, inUse, limit)
			return
		case surging:
			inUse++
			d.create(on, "maxSurge has room for a pod beside the old one")
		default:
			inUse++
			d.delete(on, old, "maxUnavailable has room")
		}
	}
}

func (d *daemonSet) narrateWait(surging bool, inUse, limit int) {
	w := d.workload
	if w.Narrator == nil {
		return
	}
	name := "maxUnavailable"
	if surging {
		name = "maxSurge"
	}
	w.Narrator.Wait(fmt.Sprintf("Waiting: %d out of %d new pods have been updated", w.Latest.Tally.Active, d.desired),
		fmt.Sprintf("%s is used up: %d of %d", name, inUse, limit))
}

func (d *daemonSet) create(on *daemonNode, why string) {
	if on.creating {
		return
	}
	on.creating = true
	d.watch(on)
	d.client.Send(func() {
		on.creating = false
		if !on.shouldRun {
			return
		}
		pod := d.workload.create(d.workload.Latest, 0, on.node, why)
		if pod == nil {
			d.backoff.Failed()
			return
		}
		on.pods = append(on.pods, pod)
		d.backoff.Succeeded()
	})
}

// delete takes nil for no pod.
func (d *daemonSet) delete(on *daemonNode, pod *engine.Pod, why string) {
	if pod == nil {
		return
	}
	pod.DeleteRequested = true
	d.watch(on)
	d.client.Send(func() { d.workload.Pods.Delete(pod, why) })
}
