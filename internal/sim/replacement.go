package sim

import (
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// launch starts a copy of each of some nodes, and calls back when they have joined.
func (u *upgrade) launch(models []*node, prefix string, then func([]*node)) {
	if len(models) == 0 {
		then(nil)
		return
	}
	u.extra += len(models)
	u.ExtraNodes = max(u.ExtraNodes, u.extra)
	copies := make([]*node, len(models))
	for i, model := range models {
		copies[i] = u.copyOf(model, prefix)
		u.enter(copies[i], "starting")
	}
	what := "node " + copies[0].Name
	if len(copies) > 1 {
		what = words.Count(len(copies), "node")
	}
	u.logNode("launch", copies[0], "Starting %s", what).because("a node takes %s", words.Seconds(u.NodeStartup))
	u.after(u.NodeStartup, func() {
		if u.gaveUpAt > 0 {
			return
		}
		u.generation++
		for i, n := range copies {
			u.join(n, models[i])
		}
		u.logNode("join", copies[0], "Added %s", what).because("%s now", words.Count(len(u.nodes), "node"))
		u.roomChanged()
		then(copies)
	})
}

func (u *upgrade) copyOf(model *node, prefix string) *node {
	fresh := *model.Node
	for fresh.Name = prefix + model.Name; u.byName[fresh.Name] != nil; {
		fresh.Name = prefix + fresh.Name
	}
	fresh.Labels = map[string]string{}
	maps.Copy(fresh.Labels, model.Labels)
	fresh.Labels[manifest.HostnameLabel] = fresh.Name
	// A new node has the pool's own taints, and none of those that mark the old one's condition.
	fresh.Cordoned, fresh.NotReady = false, false
	fresh.Taints = slices.DeleteFunc(slices.Clone(model.Taints), cluster.MarksCondition)
	return &node{Node: &fresh, assumed: model.assumed}
}

// join adds a node with the DaemonSet and static pods of its model, which are taken to be up within the node's start.
func (u *upgrade) join(n, model *node) {
	n.generation = u.generation
	u.addNode(n)
	u.undo = append(u.undo, func() { u.dropNode(n) })
	u.enter(n, "ready")
	for _, resident := range model.residents() {
		f := u.upkeepOf(resident.group).fleet
		twin := u.newPod(resident.group, resident.shape)
		twin.name = resident.name
		f.enlist(twin, f.latest)
		f.change(twin, func(s *state) { *s = state{present: true, node: n, ready: true, available: true, serving: true} })
	}
}

// residents are the pods that belong to the node, and so come with each copy of it.
func (n *node) residents() []*pod {
	if n.lastResidents != nil {
		return n.lastResidents
	}
	return slices.DeleteFunc(slices.SortedFunc(slices.Values(n.pods), byAge), func(p *pod) bool { return !p.staysOnDrain() })
}

// retire removes drained nodes after the soak, with whatever still runs on them.
func (u *upgrade) retire(nodes []*node, then func()) {
	u.after(u.soak, func() {
		if u.gaveUpAt > 0 {
			return
		}
		for _, n := range nodes {
			u.removeNode(n)
		}
		if u.progress != nil {
			u.progress(float64(u.NodesReplaced) / float64(len(u.pool)))
		}
		then()
	})
}

func (u *upgrade) removeNode(n *node) {
	n.lastResidents = n.residents()
	for _, p := range slices.Clone(n.pods) {
		u.upkeepOf(p.group).vanish(p)
	}
	u.nodes = without(u.nodes, n)
	u.dropNode(n)
	u.undo = append(u.undo, func() {
		n.lastResidents, u.byName[n.Name] = nil, n
		u.countDomains(n, +1)
	})
	if u.extra--; n.generation == 0 {
		u.NodesReplaced++
	}
	u.enter(n, "gone")
	u.logNode("remove", n, "Removed node %s", n.Name).because("%d of %d replaced", u.NodesReplaced, len(u.pool))
	u.roomChanged()
}

// dropNode takes a node out of the indexes; the caller takes it out of the list.
func (w *world) dropNode(n *node) {
	if w.byName[n.Name] == n {
		delete(w.byName, n.Name)
		w.countDomains(n, -1)
		w.fresh = false
	}
}

// replace drains some nodes together, soaks, and removes them.
func (u *upgrade) replace(nodes []*node, then func()) {
	if len(nodes) == 0 {
		then()
		return
	}
	u.drainBatch(nodes, func() { u.retire(nodes, then) })
}
