package sim

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

const (
	newPrefix   = "new-"
	surgePrefix = "surge-"
)

// take cuts up to n nodes off the front of a queue.
func take(queue *[]*node, n int) []*node {
	n = min(n, len(*queue))
	taken := (*queue)[:n:n]
	*queue = (*queue)[n:]
	return taken
}

// inBatches adds the surge, drains that many old nodes and the unavailable ones together, and deletes
// them. The successors of the unavailable ones start with the next batch's surge.
func (u *upgrade) inBatches() {
	queue := u.pool
	var batch func(owed []*node)
	batch = func(owed []*node) {
		surged, inPlace := take(&queue, u.MaxSurge), take(&queue, u.MaxUnavailable)
		u.launch(slices.Concat(owed, surged), newPrefix, func([]*node) {
			if len(surged)+len(inPlace) == 0 {
				u.complete()
				return
			}
			u.replace(slices.Concat(surged, inPlace), func() { batch(inPlace) })
		})
	}
	batch(nil)
}

// reimaging is AKS: surge nodes are added once; each batch is drained and reimaged, and is the spare
// room for the next; the surge nodes are drained and deleted last.
func (u *upgrade) reimaging() {
	queue := u.pool
	u.launch(u.pool[:u.MaxSurge], surgePrefix, func(surge []*node) {
		var batch func([]*node)
		batch = func([]*node) {
			nodes := take(&queue, max(u.MaxSurge, u.MaxUnavailable))
			if len(nodes) == 0 {
				u.soak = 0 // it comes before a reimage, and the surge nodes get none
				u.replace(surge, u.complete)
				return
			}
			u.replace(nodes, func() { u.launch(nodes, newPrefix, batch) })
		}
		batch(nil)
	})
}

// inWindow runs some slots, each of which takes the next node as soon as it has finished with one.
func inWindow(queue []*node, slots int, work func(slot int, n *node, next func()), then func()) {
	running := min(slots, len(queue))
	for slot := range running {
		var next func()
		next = func() {
			if taken := take(&queue, 1); len(taken) > 0 {
				work(slot, taken[0], next)
			} else if running--; running == 0 {
				then()
			}
		}
		next()
	}
}

// zoneByZone is GKE: within a zone, surge slots add a node before they drain one, and unavailable slots after.
func (u *upgrade) zoneByZone() {
	zones := zonesOf(u.pool)
	var nextZone func()
	nextZone = func() {
		if len(zones) == 0 {
			u.complete()
			return
		}
		zone := zones[0]
		zones = zones[1:]
		surge, unavailable := u.plan.counts(zone, manifest.DefaultVersion)
		inWindow(zone, min(surge+unavailable, u.plan.Provider.Most), func(slot int, n *node, next func()) {
			only := []*node{n}
			if slot < surge {
				u.launch(only, newPrefix, func([]*node) { u.replace(only, next) })
			} else {
				u.replace(only, func() { u.launch(only, newPrefix, func([]*node) { next() }) })
			}
		}, nextZone)
	}
	nextZone()
}

// cordoningAll is EKS: the group grows, every old node is cordoned at once, and a few are drained at
// a time. The group starts a successor for each that goes, until it has as many new nodes as it had old.
func (u *upgrade) cordoningAll() {
	unlaunched, outstanding := u.pool, 1
	settle := func([]*node) {
		if outstanding--; outstanding == 0 {
			u.complete()
		}
	}
	u.launch(take(&unlaunched, u.MaxSurge), newPrefix, func([]*node) {
		for _, n := range u.pool {
			u.cordon(n)
		}
		inWindow(u.pool, max(u.MaxUnavailable, 1), func(_ int, n *node, next func()) {
			u.replace([]*node{n}, func() {
				outstanding++
				u.launch(take(&unlaunched, 1), newPrefix, settle)
				next()
			})
		}, func() { settle(nil) })
	})
}
