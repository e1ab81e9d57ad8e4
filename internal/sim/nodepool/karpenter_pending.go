package nodepool

import (
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/drain"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
)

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
