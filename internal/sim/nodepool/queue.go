package nodepool

import (
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// nodeQueue is the nodes that wait their turn.
type nodeQueue []*engine.Node

// take cuts up to so many nodes off the front.
func (q *nodeQueue) take(count int) []*engine.Node {
	count = min(count, len(*q))
	taken := (*q)[:count:count]
	*q = (*q)[count:]
	return taken
}

// window has some slots, each of which takes the next node as soon as it has finished with one.
type window struct {
	waiting nodeQueue
	work    func(slot int, node *engine.Node, done func())
	then    func()
	busy    int
}

// open starts so many slots.
func (w *window) open(slots int) {
	w.busy = min(slots, len(w.waiting))
	for slot := range w.busy {
		w.next(slot)
	}
}

func (w *window) next(slot int) {
	if taken := w.waiting.take(1); len(taken) > 0 {
		w.work(slot, taken[0], func() { w.next(slot) })
		return
	}
	w.busy--
	if w.busy == 0 {
		w.then()
	}
}

// zonesOf divides nodes by zone, in name order. Those without one make a zone of their own.
func zonesOf(nodes []*engine.Node) [][]*engine.Node {
	byZone := map[string][]*engine.Node{}
	for _, node := range nodes {
		zone := node.Labels[manifest.ZoneLabel]
		byZone[zone] = append(byZone[zone], node)
	}
	var zones [][]*engine.Node
	for _, zone := range slices.Sorted(maps.Keys(byZone)) {
		zones = append(zones, byZone[zone])
	}
	return zones
}

// whenAllDone returns a function that calls back once it has been called so many times.
func whenAllDone(parts int, then func()) func() {
	return func() {
		parts--
		if parts == 0 {
			then()
		}
	}
}

// zones are those of the pool.
func (u *Upgrade) zones() [][]*engine.Node {
	if u.poolZones == nil {
		u.poolZones = zonesOf(u.Pool)
	}
	return u.poolZones
}
