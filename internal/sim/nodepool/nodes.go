package nodepool

import (
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// launch starts a successor for each of some nodes, and calls back when they have joined.
func (u *Upgrade) launch(models []*engine.Node, then func()) {
	u.start(u.copiesOf(models, "new-"), models, then)
}

// copiesOf makes nodes like the models, not yet in the cluster.
func (u *Upgrade) copiesOf(models []*engine.Node, namePrefix string) []*engine.Node {
	copies := make([]*engine.Node, len(models))
	for i, model := range models {
		spec := *model.Node
		spec.Name = namePrefix + model.Name
		spec.Labels = relabelled(model.Node, spec.Name)
		// A new node has the pool's own taints, and none of those that mark the old one's condition.
		spec.Cordoned = false
		spec.NotReady = false
		spec.KubeletGone = false
		spec.Taints = slices.DeleteFunc(slices.Clone(model.Taints), cluster.MarksCondition)
		copies[i] = &engine.Node{Node: &spec, Assumed: model.Assumed, Pods: make([]*engine.Pod, 0, len(model.Pods))}
	}
	return copies
}

// relabelled are a node's labels under another name. Storage drivers name the node in labels of their own.
func relabelled(node *manifest.Node, name string) map[string]string {
	labels := map[string]string{manifest.HostnameLabel: name}
	for key, value := range node.Labels {
		if value != "" && (value == node.Name || value == node.Labels[manifest.HostnameLabel]) {
			value = name
		}
		labels[key] = value
	}
	return labels
}

// makeUnique numbers a node whose name is taken, as when two are copied from one.
func (u *Upgrade) makeUnique(node *engine.Node) {
	name := node.Name
	for count := 2; u.names[name] || u.run.State.NodeNamed(name) != nil; count++ {
		name = node.Name + "-" + strconv.Itoa(count)
	}
	u.names[name] = true
	node.Labels = relabelled(node.Node, name)
	node.Name = name
}

// start boots some copies, each of the model at its index, and calls back when they have joined.
func (u *Upgrade) start(copies, models []*engine.Node, then func()) {
	if len(copies) == 0 {
		then()
		return
	}
	recorder := u.Drainer.Recorder
	u.extraNodes += len(copies)
	u.Plan.ExtraNodes = max(u.Plan.ExtraNodes, u.extraNodes)
	for _, node := range copies {
		u.makeUnique(node)
		recorder.NodePhase(node, drain.Starting)
	}
	recorder.Record(drain.Event{Reason: drain.NodesLaunched, Node: copies[0], Nodes: len(copies), Seconds: u.Plan.NodeStartup})
	u.run.Clock.After(u.Plan.NodeStartup, func() {
		if u.Drainer.Failed() {
			return
		}
		generation := int32(1)
		if newest := u.run.State.Nodes.Newest(); newest != nil {
			generation += newest.Generation
		}
		for i, node := range copies {
			node.Generation = generation
			u.join(node, models[i])
		}
		recorder.Record(drain.Event{Reason: drain.NodesJoined, Node: copies[0], Nodes: len(copies)})
		u.run.Queue.Wake()
		then()
	})
}

// join adds a node with the DaemonSet and static pods of its model, which are taken to be up within the node's start.
func (u *Upgrade) join(node, model *engine.Node) {
	state := u.run.State
	state.AddNode(node)
	u.Drainer.Recorder.NodePhase(node, drain.Ready)
	for _, resident := range u.residents(model) {
		w := u.Drainer.Disrupt(resident.Workload).Workload
		template := resident.Template
		if resident.Workload.Kind.OnEachNode && !resident.Workload.Declared.Foreign {
			template = w.Latest.Template // it is admitted under today's rules
		}
		if rule := template.Admission.Refusal; rule != nil {
			u.Drainer.NotRecreated(resident, engine.Refusal{Template: template, Rule: rule})
			continue
		}
		pod := state.NewPod(resident.Workload, template, 0)
		pod.Identify(resident.Name(), nil)
		w.Pods.Add(pod, w.Latest)
		w.Pods.Update(pod, engine.Running(node))
	}
}

// residents are the pods that belong to a node, and so come with each copy of it.
func (u *Upgrade) residents(node *engine.Node) []*engine.Pod {
	if pods, removed := u.residentsOf[node]; removed {
		return pods
	}
	return node.PodsByAgeThat(drain.Stays)
}

// retire drains some nodes together, and after the soak removes them with whatever still runs on them.
func (u *Upgrade) retire(nodes []*engine.Node, then func()) {
	if len(nodes) == 0 {
		then()
		return
	}
	u.Drainer.Drain(nodes, func() {
		u.run.Clock.After(u.soak, func() {
			if u.Drainer.Failed() {
				return
			}
			for _, node := range nodes {
				u.remove(node)
			}
			then()
		})
	})
}

func (u *Upgrade) remove(node *engine.Node) {
	u.residentsOf[node] = u.residents(node)
	for _, pod := range node.PodsByAge() {
		u.Drainer.ForceDelete(pod)
	}
	u.run.State.RemoveNode(node)
	u.extraNodes--
	if node.Generation == 0 {
		u.Plan.NodesReplaced++
	}
	recorder := u.Drainer.Recorder
	recorder.NodePhase(node, drain.Gone)
	recorder.Record(drain.Event{Reason: drain.NodeRemoved, Node: node, Nodes: u.Plan.NodesReplaced, Pool: len(u.Pool)})
	u.run.Queue.Wake()
	if u.Progress != nil {
		u.Progress(u.Plan.NodesReplaced)
	}
}
