package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
)

// simulated is a cluster and the scheduler that fills it.
type simulated struct {
	state     *engine.State
	scheduler *scheduler.Scheduler
}

func newSimulated(c *cluster.Cluster) simulated {
	state := engine.NewState(c)
	return simulated{state: state, scheduler: scheduler.New(state)}
}

// newRun must be followed by a rollback of the state.
func (c simulated) newRun(pace kubelet.Pace, ties scheduler.Ties) *engine.Run {
	return engine.NewRun(c.state, c.scheduler.ForRun(ties), pace)
}

// emptyCluster has room for every pod. A kind that runs on each node gets so many assumed ones.
func (s *Simulator) emptyCluster(w *cluster.Workload, nodes int) (simulated, error) {
	c := newSimulated(s.cluster)
	for _, gate := range s.gatesOnlyBehind(w) {
		c.state.AddGate(gate)
	}
	if !w.Descriptor().OnEachNode {
		return c, nil
	}
	if err := checkSize(0, nodes); err != nil {
		return c, err
	}
	assumeNodes(c.state, nodes, 0)
	return c, nil
}

// gatesOnlyBehind are the webhooks that a workload alone can take down. Any other's backend stays up.
func (s *Simulator) gatesOnlyBehind(w *cluster.Workload) []*cluster.Gate {
	return slices.DeleteFunc(slices.Clone(s.cluster.Gates), func(gate *cluster.Gate) bool { return len(gate.Backends) > 1 || gate.Backends[0] != w })
}

// placedCluster has every pod of an object's environment on its node. Without variants, the object may be nil.
func (s *Simulator) placedCluster(near *manifest.Object) (simulated, error) {
	input := s.cluster
	var key *document.File
	if input.HasVariants() {
		key = near.At.File
	}
	if known, found := s.placed[key]; found {
		return known, nil
	}
	c := newSimulated(input)
	if err := addNodes(c.state, input.NodesNear(near)); err != nil {
		return c, err
	}
	for _, budget := range slices.SortedStableFunc(slices.Values(cluster.Environment(input, near, input.Budgets)), cluster.BudgetsByName) {
		c.state.AddBudget(budget)
	}
	for _, gate := range input.Gates {
		c.state.AddGate(gate)
	}
	c.state.Stages = s.Stages
	c.addPods(slices.Concat(cluster.Environment(input, near, input.Workloads), cluster.Environment(input, near, input.Foreign)))
	c.state.Commit()
	s.placed[key] = c
	return c, nil
}

// addNodes takes the input's Nodes, or else --node-count, or else the nodes that its Pods name.
func addNodes(state *engine.State, declared []*manifest.Node) error {
	options := state.Cluster.Options
	if err := checkSize(0, max(len(declared), options.NodeCount)); err != nil {
		return err
	}
	switch {
	case len(declared) > 0:
		for _, node := range slices.SortedStableFunc(slices.Values(declared), func(a, b *manifest.Node) int { return cmp.Compare(a.Name, b.Name) }) {
			state.AddNode(&engine.Node{Node: node, Unschedulable: node.Cordoned})
		}
	case options.NodeCount > 0:
		assumeNodes(state, options.NodeCount, options.ZoneCount)
	default:
		for _, name := range state.Cluster.NodeNamesOfPods() {
			assumeNode(state, name, "")
		}
	}
	return nil
}

func assumeNodes(state *engine.State, count, zones int) {
	state.UseNodes()
	digits := len(strconv.Itoa(count)) // so that name order is number order
	for i := range count {
		zone := ""
		if zones > 0 {
			zone = "zone-" + strconv.Itoa(i%zones+1)
		}
		assumeNode(state, fmt.Sprintf("node-%0*d", digits, i+1), zone)
	}
}

func assumeNode(state *engine.State, name, zone string) {
	labels := map[string]string{manifest.HostnameLabel: name}
	if zone != "" {
		labels[manifest.ZoneLabel] = zone
	}
	object := manifest.Object{Kind: manifest.NodeKind, Name: name, Labels: labels}
	state.AddNode(&engine.Node{Node: &manifest.Node{Object: object}, Assumed: true})
}

// addPods puts the input's Pods where they are, and places the pods of workloads that have none there.
// It goes by their names, so that the order of the input decides nothing.
func (c simulated) addPods(workloads []*cluster.Workload) {
	workloads = slices.SortedStableFunc(slices.Values(workloads), func(a, b *cluster.Workload) int { return manifest.ByName(&a.Object, &b.Object) })
	for _, declared := range workloads {
		c.state.DeclareTerms(declared.Namespace, declared.Template, declared.Template.Labels.Value)
		for _, source := range declared.Pods {
			c.state.DeclareTerms(source.Namespace, source.Template, source.Labels)
		}
	}
	var daemons, others []*engine.Workload
	var unbound []*engine.Pod
	for _, declared := range workloads {
		owner := c.state.Workload(declared)
		switch {
		case !declared.NeedsPlacing():
			owner.RollingOut = workload.IsRollingOut(declared)
			unbound = append(unbound, c.addDeclaredPods(owner)...)
		case owner.Kind.OnEachNode:
			daemons = append(daemons, owner)
		default:
			others = append(others, owner)
		}
	}
	// A DaemonSet's pods reach a node before any others, and no pod waits for one that it could preempt.
	priority := func(owner *engine.Workload) int { return c.state.Cluster.PriorityOf(owner.Declared.Template).Value }
	slices.SortStableFunc(others, func(a, b *engine.Workload) int { return cmp.Compare(priority(b), priority(a)) })
	var placed []*engine.Pod
	for _, owner := range slices.Concat(daemons, others) {
		c.addAssumedPods(owner)
		placed = append(placed, owner.Pods...)
	}
	for _, pod := range unbound {
		settle(c.state, c.scheduler, pod, nil)
	}
	settleAgain(c.state, c.scheduler, append(placed, unbound...))
}

// settleAgain tries the Pending pods until no more fit, as affinity and spread can open a node by another pod arriving.
func settleAgain(state *engine.State, scheduler engine.Scheduler, pods []*engine.Pod) {
	cannotGain := func(pod *engine.Pod) bool {
		return pod.Started || len(pod.Template.Affinity)+len(pod.Template.Spread) == 0
	}
	for before := 0; before != len(pods); {
		before = len(pods)
		pods = slices.DeleteFunc(pods, cannotGain)
		for _, pod := range pods {
			settle(state, scheduler, pod, nil)
		}
		pods = slices.DeleteFunc(pods, cannotGain)
	}
}

// addDeclaredPods adds a workload's Pods as they are, and returns those that are manifests with no node yet.
func (c simulated) addDeclaredPods(owner *engine.Workload) (unbound []*engine.Pod) {
	for _, source := range owner.Declared.Pods {
		pod := c.state.NewPod(owner, c.state.NewTemplate(owner, source.Namespace, source.App, source.Labels), owner.Declared.OrdinalOf(source.Name))
		pod.Source = source
		owner.Pods = append(owner.Pods, pod)

		node := c.state.NodeNamed(source.Template.NodeName.Value)
		isManifest := source.Status.Phase == ""
		ready := source.Status.Ready || isManifest
		c.state.SetPod(pod, engine.PodState{
			Node:        node,
			Present:     true,
			Terminating: source.Status.Terminating,
			Finished:    source.Status.Finished(),
			Started:     node != nil || ready,
			Ready:       ready,
			Available:   ready,
			Serving:     ready,
		})
		if node != nil && pod.Finished {
			node.Finished = append(node.Finished, pod)
		}
		if node == nil && isManifest {
			unbound = append(unbound, pod)
		}
	}
	return unbound
}

func (c simulated) addAssumedPods(owner *engine.Workload) {
	declared := owner.Declared
	if declared.Running > MaxPods {
		return // it would fill every node, and so spoil the other workloads' forecasts
	}
	settings := workload.SettingsOf(declared.Workload, declared.Running, c.state.Cluster.Options.Version)
	template := workload.NewTemplate(c.state, owner, declared.Workload, declared.App, 1)
	owner.Pods = newPods(c.state, owner, settings, template, declared.Template)
	for _, pod := range owner.Pods {
		settle(c.state, c.scheduler, pod, nil)
	}
}

// newPods makes the pods of a workload's first revision. The spec says which nodes a DaemonSet wants.
func newPods(state *engine.State, owner *engine.Workload, settings workload.Settings, template *engine.PodTemplate, spec *manifest.Template) []*engine.Pod {
	var targets []*engine.Node
	if settings.Kind.OnEachNode {
		targets = slices.DeleteFunc(slices.Collect(state.Nodes.All()), func(node *engine.Node) bool { return !node.RunsDaemon(spec) })
	} else {
		targets = make([]*engine.Node, settings.Replicas)
	}
	pods := make([]*engine.Pod, len(targets))
	for i, target := range targets {
		pods[i] = state.NewPod(owner, template, i)
		pods[i].Identify(workload.PodName(owner.Declared.Name, settings, 1, i, target), target)
	}
	return pods
}

// settle makes a pod available, on a given node or else the scheduler's. It stays Pending if none fits.
func settle(state *engine.State, scheduler engine.Scheduler, pod *engine.Pod, node *engine.Node) {
	if node == nil && state.HasNodes() {
		node = scheduler.Choose(pod)
		if node == nil {
			state.SetPod(pod, engine.PodState{Present: true})
			return
		}
	}
	state.SetPod(pod, engine.Running(node))
}

// takeOut removes a workload's pods for the length of a run, and returns the nodes of the active ones.
func takeOut(state *engine.State, owner *engine.Workload) (nodes []*engine.Node) {
	pods := owner.Pods
	if owner.Kind.Ordinals {
		pods = slices.SortedFunc(slices.Values(pods), func(a, b *engine.Pod) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
	}
	for _, pod := range pods {
		if pod.Active() && pod.Node != nil {
			nodes = append(nodes, pod.Node)
		}
		state.SetPod(pod, engine.PodState{})
	}
	return nodes
}
