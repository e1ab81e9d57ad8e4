package nodepool

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

// provisioner decides which nodes Karpenter launches.
type provisioner struct {
	upgrade *Upgrade
	holds   *podHolds
	// onChange is called when a node that was waiting may now go.
	onChange func()
	// nodePools are the pool's own first. One that is nil stands for a NodePool that the input lacks.
	nodePools []*manifest.NodePool
	// used is the capacity of each NodePool's nodes, those still starting included.
	used map[string]manifest.Resources
	// awaiting holds, for each node whose successor is not initialized, the pods that need it.
	awaiting map[*engine.Node][]*engine.Pod
	// reserved holds, for each successor, the node whose pods it is for, until that is gone.
	reserved map[*engine.Node]*engine.Node
	// promised is the room on each node that the pods of nodes under way are expected to take, and moves are those nodes'.
	promised map[*engine.Node]manifest.Resources
	moves    map[*engine.Node]move
	// together is how many nodes with equal-sized pods start at once.
	together int
	// tries counts the nodes that were launched for each Pending pod since the last was placed.
	tries        map[*engine.Pod]int
	provisioning bool
}

func newProvisioner(u *Upgrade, holds *podHolds, onChange func()) *provisioner {
	state := u.run.State
	own := nodePoolNamed(state.Cluster, u.pool.Name)
	others := slices.DeleteFunc(slices.Clone(state.Cluster.Set.NodePools), func(pool *manifest.NodePool) bool { return pool == own })
	p := &provisioner{
		upgrade:   u,
		holds:     holds,
		onChange:  onChange,
		nodePools: append([]*manifest.NodePool{own}, others...),
		used:      map[string]manifest.Resources{},
		awaiting:  map[*engine.Node][]*engine.Pod{},
		reserved:  map[*engine.Node]*engine.Node{},
		promised:  map[*engine.Node]manifest.Resources{},
		moves:     map[*engine.Node]move{},
		together:  startTogether(len(u.Pool), u.run.Pace),
		tries:     map[*engine.Pod]int{},
	}
	for _, node := range state.Nodes {
		p.count(node, +1)
	}
	return p
}

func (p *provisioner) count(node *engine.Node, sign int) {
	name := node.Labels[manifest.KarpenterPoolLabel]
	if p.used[name] == nil {
		p.used[name] = manifest.Resources{}
	}
	p.used[name].Add(node.Capacity.Or(node.Allocatable), sign)
	p.used[name]["nodes"] += int64(sign) * manifest.Unit
}

// promise keeps later moves from counting on the same room.
func (p *provisioner) promise(node *engine.Node, m move) {
	p.moves[node] = m
	p.countPromises(m, +1)
}

func (p *provisioner) countPromises(m move, sign int) {
	for i, target := range m.targets {
		if p.promised[target] == nil {
			p.promised[target] = manifest.Resources{}
		}
		p.promised[target].Add(m.placed[i].Template.Admission.Requests, sign)
	}
}

// isSpokenFor reports whether the room that a pod would take on a node is for the pods of a node under way.
func (p *provisioner) isSpokenFor(node *engine.Node, pod *engine.Pod) bool {
	return p.reserved[node] != nil || slices.ContainsFunc(pod.Template.Requests, func(request engine.Request) bool {
		request.Amount += p.promised[node][request.Resource]
		return !node.HasRoomFor(request)
	})
}

func (p *provisioner) removed(node *engine.Node) {
	p.countPromises(p.moves[node], -1)
	delete(p.moves, node)
	p.count(node, -1)
	maps.DeleteFunc(p.reserved, func(_, old *engine.Node) bool { return old == node })
}

// overLimit models ExceededBy: a launch is refused only when use is above a limit, and not at it.
func (p *provisioner) overLimit(pool *manifest.NodePool) *drain.PoolLimit {
	if pool == nil {
		return nil
	}
	for _, resource := range slices.Sorted(maps.Keys(pool.Limits)) {
		used := p.used[pool.Name][resource]
		// A static pool reserves its successor's place first.
		if used > pool.Limits[resource] || pool.Static && resource == "nodes" && used == pool.Limits[resource] {
			return &drain.PoolLimit{NodePool: pool, Resource: resource, Used: used}
		}
	}
	return nil
}

// move is where a node's pods would go.
type move struct {
	// placed fit on other nodes, and targets has the node of each.
	placed  []*engine.Pod
	targets []*engine.Node
	// unplaced fit on no node that there is, and successors are the nodes to launch for them.
	unplaced   []*engine.Pod
	successors []*engine.Node
}

// planMove models SimulateScheduling, and reports whether the node can go now.
func (p *provisioner) planMove(node *engine.Node) (move, bool) {
	m := p.tryElsewhere(node)
	for _, pod := range m.unplaced {
		if slices.ContainsFunc(m.successors, func(successor *engine.Node) bool { return scheduler.Suits(pod, successor) }) {
			continue
		}
		successor, _ := p.nodeFor(pod, node)
		if successor == nil {
			return move{}, false
		}
		m.successors = append(m.successors, successor)
	}
	if len(m.successors) == 0 && p.alwaysReplaces(node) {
		m.successors = p.upgrade.copiesOf([]*engine.Node{node}, "new-")
		return m, p.overLimit(p.nodePools[0]) == nil
	}
	return m, true
}

// alwaysReplaces is true in a static pool, and of an assumed node: its size is unknown, so nothing says that its pods fit elsewhere.
func (p *provisioner) alwaysReplaces(node *engine.Node) bool {
	return node.Assumed || p.nodePools[0] != nil && p.nodePools[0].Static
}

// wouldTakeStartingNode is why a budget is only a ceiling. Equal-sized pods of the candidate and of the nodes under way
// are placed by age. If one of the candidate's takes a successor that is not initialized, the node waits for a later look.
func (p *provisioner) wouldTakeStartingNode(node *engine.Node) bool {
	if len(p.awaiting) < p.together {
		return false
	}
	pods := slices.DeleteFunc(movable(node), p.holds.staysToTheEnd)
	alike := 0
	for _, others := range p.awaiting {
		if slices.ContainsFunc(pods, func(pod *engine.Pod) bool { return hasOneOfItsSize(others, pod) }) {
			alike++
		}
	}
	return alike >= p.together
}

func hasOneOfItsSize(pods []*engine.Pod, pod *engine.Pod) bool {
	requests := pod.Template.Requests
	return len(requests) > 0 && slices.ContainsFunc(pods, func(other *engine.Pod) bool { return slices.Equal(requests, other.Template.Requests) })
}

// startTogether is how many nodes with equal-sized pods are under way at once. Nodes go in no fixed order, and each
// next one needs younger pods than the last. Of n, the expected length of such a chain is 1 + 1/2 + ... + 1/n.
// At the fast end of the window the order is lucky, and only the budget counts.
func startTogether(nodes int, pace kubelet.Pace) int {
	if pace == kubelet.Fast {
		return nodes
	}
	expected := 0.0
	for i := range nodes {
		expected += 1 / float64(i+1)
	}
	return int(math.Ceil(expected - 0.5))
}

// tryElsewhere assumes a node's pods onto the others, and forgets them again.
func (p *provisioner) tryElsewhere(node *engine.Node) move {
	u := p.upgrade
	state := u.run.State
	// Pending pods have first call on any room.
	mayFit := !p.alwaysReplaces(node) && !slices.ContainsFunc(u.run.Queue.Pending, drain.IsDisplaced)
	var m move
	var stands []*engine.Pod
	for _, pod := range movable(node) {
		if !p.holds.staysToTheEnd(pod) {
			standIn := state.NewPod(pod.Workload, u.Drainer.Disrupt(pod.Workload).Workload.SuccessorOf(pod), pod.Ordinal)
			standIn.Succeed(pod)
			stands = append(stands, standIn)
		}
	}
	putBack := state.SupposeCordoned(node)
	defer putBack()
	for _, standIn := range stands {
		var target *engine.Node
		if mayFit {
			target = u.run.Scheduler.Choose(standIn)
		}
		if target == nil || target == node || p.isSpokenFor(target, standIn) {
			m.unplaced = append(m.unplaced, standIn)
			continue
		}
		state.SetPod(standIn, engine.PodState{Present: true, Node: target})
		defer state.SetPod(standIn, engine.PodState{})
		m.placed = append(m.placed, standIn)
		m.targets = append(m.targets, target)
	}
	return m
}

// nodeFor makes a node of the model's size for a pod, from the first NodePool that can. If only a limit stands in the way, it names that.
func (p *provisioner) nodeFor(pod *engine.Pod, model *engine.Node) (*engine.Node, *drain.PoolLimit) {
	var limit *drain.PoolLimit
	for _, pool := range p.nodePools {
		node := p.upgrade.copiesOf([]*engine.Node{model}, "new-")[0]
		if !shapeFor(node, pool, pod) {
			continue
		}
		if over := p.overLimit(pool); over != nil {
			limit = cmp.Or(limit, over)
			continue
		}
		return node, nil
	}
	return nil, limit
}

// launchFor calls back when a node's successors are initialized.
func (p *provisioner) launchFor(node *engine.Node, m move, then func()) {
	if !node.Assumed { // its size is not known, so neither is what fits on it
		p.awaiting[node] = m.unplaced
	}
	for _, successor := range m.successors {
		p.reserved[successor] = node
	}
	p.launch(m.successors, slices.Repeat([]*engine.Node{node}, len(m.successors)), func() {
		delete(p.awaiting, node)
		p.onChange()
		then()
	})
}

func (p *provisioner) launch(nodes, models []*engine.Node, then func()) {
	for _, node := range nodes {
		p.count(node, +1)
	}
	p.upgrade.start(nodes, models, func() { p.upgrade.run.Clock.After(initializeTakes, then) })
}

// provision starts nodes for pods that are left Pending, as when two nodes counted on the same room.
func (p *provisioner) provision() {
	const batchWindow = 1
	if p.provisioning {
		return
	}
	p.provisioning = true
	p.upgrade.run.Clock.After(batchWindow, func() {
		pending := slices.DeleteFunc(slices.Clone(p.upgrade.run.Queue.Pending), func(pod *engine.Pod) bool { return !drain.IsDisplaced(pod) })
		nodes, models := p.nodesFor(pending)
		if len(nodes) == 0 {
			p.provisioning = false
			return
		}
		p.launch(nodes, models, func() {
			if slices.ContainsFunc(pending, func(pod *engine.Pod) bool { return pod.Started }) {
				clear(p.tries)
			}
			p.provisioning = false
			p.onChange()
			p.provision()
		})
	})
}

// nodesFor packs Pending pods onto new nodes, each in a zone that its pod may go to.
func (p *provisioner) nodesFor(pending []*engine.Pod) (nodes, models []*engine.Node) {
	const mostTries = 2
	var room []manifest.Resources
	for _, pod := range pending {
		if p.tries[pod] == mostTries || pod.NominatedNode != nil {
			continue
		}
		p.tries[pod]++
		suits := func(node *engine.Node) bool { return scheduler.Suits(pod, node) && scheduler.FitsAmongPods(pod, node) }
		requests := pod.Template.Admission.Requests.Or(manifest.Resources{"pods": manifest.Unit})
		i := 0
		for i < len(nodes) && (!hasRoom(room[i], requests) || !suits(nodes[i])) {
			i++
		}
		for _, model := range p.modelsFor(pod) {
			if i < len(nodes) {
				break
			}
			if node, _ := p.nodeFor(pod, model); node != nil && suits(node) {
				nodes = append(nodes, node)
				models = append(models, model)
				room = append(room, p.roomOn(model))
			}
		}
		if i < len(nodes) && room[i] != nil {
			room[i].Add(requests, -1)
		}
	}
	return nodes, models
}

// modelsFor are the node that a pod came from, and then one of each zone.
func (p *provisioner) modelsFor(pod *engine.Pod) []*engine.Node {
	var models []*engine.Node
	if from := pod.Original().Node; from != nil {
		models = append(models, from)
	}
	for _, zone := range p.upgrade.zones() {
		models = append(models, zone[0])
	}
	return models
}

// roomOn is what a copy of a node has free beside its DaemonSet pods, or nil if its size is not known.
func (p *provisioner) roomOn(model *engine.Node) manifest.Resources {
	if model.Allocatable == nil {
		return nil
	}
	room := maps.Clone(model.Allocatable)
	room["pods"] = int64(model.MaxPods) * manifest.Unit
	for _, resident := range p.upgrade.residents(model) {
		room.Add(resident.Template.Admission.Requests.Or(manifest.Resources{"pods": manifest.Unit}), -1)
	}
	return room
}

func hasRoom(room, requests manifest.Resources) bool {
	for resource, amount := range requests {
		if room != nil && amount > room[resource] {
			return false
		}
	}
	return true
}

// blockersOn names the pods of a node for which no node is there, and none can be launched.
func (p *provisioner) blockersOn(node *engine.Node) []drain.Blocker {
	if limit := p.overLimit(p.nodePools[0]); limit != nil && p.alwaysReplaces(node) {
		return []drain.Blocker{poolBlocker(node, limit)}
	}
	var all []drain.Blocker
	for _, pod := range p.tryElsewhere(node).unplaced {
		successor, limit := p.nodeFor(pod, node)
		switch {
		case successor != nil:
		case limit != nil:
			all = append(all, poolBlocker(node, limit))
		default:
			putBack := p.upgrade.run.State.SupposeCordoned(node)
			all = append(all, drain.Blocker{Cause: drain.FitsNoPool, Pod: pod, Node: node, Diagnosis: scheduler.Diagnose(p.upgrade.run.State, pod)})
			putBack()
		}
	}
	return all
}
