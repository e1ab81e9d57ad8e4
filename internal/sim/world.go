package sim

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
)

// world is a cluster at rest. A run changes it and then puts it back, so that many runs on a large
// cluster cost only what each of them touches.
type world struct {
	cluster *cluster.Cluster
	nodePool
	topology
	groups  []*group
	groupOf map[*cluster.Workload]*group
	budgets cluster.Selectors[*budget]
	// scratch is set on a world that is made for one run, and so need not be put back.
	scratch bool
	// born counts the pods made so far, and so orders them.
	born int
}

// group is one workload's pods.
type group struct {
	workload *cluster.Workload
	// pods are those of the world at rest.
	pods   []*pod
	atRest tally
	// scale is the replica count that a budget reads, which a bare pod lacks.
	scale int
	// perNode counts the active ones on each node, for the scheduler to spread them.
	perNode map[*node]int
}

func newWorld(c *cluster.Cluster) *world {
	return &world{cluster: c, groupOf: map[*cluster.Workload]*group{}}
}

func (w *world) group(workload *cluster.Workload) *group {
	g := w.groupOf[workload]
	if g == nil {
		if g = (&group{workload: workload}); w.placing() {
			g.perNode = map[*node]int{}
		}
		if workload.Scales() || workload.Foreign {
			g.scale = workload.Running
		}
		w.groupOf[workload], w.groups = g, append(w.groups, g)
	}
	return g
}

// populate puts the input's Pods where they are, and places the pods of workloads that have none there.
func (w *world) populate(workloads, foreign []*cluster.Workload, budgets []*cluster.Budget) {
	for _, b := range budgets {
		w.budgets.Add(b.Namespace, b.Selector, &budget{Budget: b.Budget, declared: b})
	}
	all := slices.Concat(workloads, foreign)
	// A term that is known before the shapes are is matched to them through its index.
	for _, workload := range all {
		w.constraintsOf(workload.Namespace, workload.Template, workload.Template.Labels.Value)
		for _, source := range workload.Pods {
			w.constraintsOf(source.Namespace, source.Template, source.Labels)
		}
	}
	var unplaced []*pod
	for _, workload := range all {
		g := w.group(workload)
		if workload.NeedsPlacing() {
			continue
		}
		for _, source := range workload.Pods {
			if p := w.adopt(g, source); p.node == nil && source.Status.Phase == "" {
				unplaced = append(unplaced, p)
			}
		}
	}
	// A DaemonSet's pods reach a node before any others.
	for _, daemons := range []bool{true, false} {
		for _, workload := range workloads {
			if workload.NeedsPlacing() && daemons == (workload.Kind == manifest.DaemonSet) {
				w.assumePods(w.group(workload))
			}
		}
	}
	for _, p := range unplaced {
		w.settle(p, nil)
	}
	for _, g := range w.groups {
		for _, p := range g.pods {
			g.atRest.add(p.state, +1)
		}
	}
}

// adopt adds a Pod of the input as it is.
func (w *world) adopt(g *group, source *cluster.Pod) *pod {
	p := w.newPod(g, w.newShape(source.Namespace, source.App, source.Labels))
	p.name, p.source, p.ordinal = source.Name, source, g.workload.OrdinalOf(source.Name)
	g.pods = append(g.pods, p)
	status := source.Status
	ready := status.Ready || status.Phase == ""
	w.set(p, state{
		present: true, node: w.byName[source.Template.NodeName.Value], terminating: status.Terminating, finished: status.Finished(),
		ready: ready, available: ready, serving: ready,
	})
	return p
}

func (w *world) assumePods(g *group) {
	workload := g.workload
	if workload.Running > MaxPods {
		return // it would fill every node, and so spoil the other workloads' forecasts
	}
	shape := w.newShape(workload.Namespace, workload.App, g.revisionLabels(workload.Workload, 1))
	for i, home := range w.homes(workload.Workload, workload.Running) {
		p := w.newPod(g, shape)
		p.ordinal, p.home = i, home
		p.name = podName(workload.Workload, 1, i, home)
		g.pods = append(g.pods, p)
		w.settle(p, nil)
	}
}

// homes has an entry for each pod of a workload at rest: a DaemonSet's node, and otherwise nil.
func (w *world) homes(spec *manifest.Workload, replicas int) []*node {
	if spec.Kind != manifest.DaemonSet {
		return make([]*node, replicas)
	}
	return slices.DeleteFunc(slices.Clone(w.nodes), func(n *node) bool { return !n.runsDaemon(spec.Template) })
}

// settle makes a pod available, on the preferred node or the scheduler's. It stays Pending if none fits.
func (w *world) settle(p *pod, preferred *node) {
	if preferred == nil && w.placing() {
		preferred = w.choose(p, false)
	}
	runs := preferred != nil || !w.placing()
	w.set(p, state{present: true, node: preferred, ready: runs, available: runs, serving: runs})
}

func (w *world) newPod(g *group, shape *shape) *pod {
	w.born++
	return &pod{id: w.born, group: g, shape: shape}
}

// set gives a pod its next state, and keeps every count that depends on it true.
func (w *world) set(p *pod, next state) {
	moves := p.holds() != next.holds() || p.active() != next.active()
	w.account(p, moves, -1)
	p.state = next
	w.account(p, moves, +1)
}

func (w *world) account(p *pod, moves bool, sign int) {
	for _, b := range p.shape.budgets {
		b.count(p, sign)
	}
	if n := p.holds(); n != nil && moves {
		n.occupy(p, sign)
		if sign < 0 && !n.cordoned {
			clear(w.roomy)
		}
		p.shape.occupy(n, p.active(), sign)
		if p.active() {
			bump(p.group.perNode, n, sign)
		}
	}
}

// bump keeps only the keys whose count is not zero, so that len counts them.
func bump[K comparable](counts map[K]int, key K, by int) {
	if counts[key] += by; counts[key] == 0 {
		delete(counts, key)
	}
}
