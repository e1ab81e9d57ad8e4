package sim

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// daemonSet is the DaemonSet controller.
type daemonSet struct {
	f      *fleet
	posts  []*post
	postOf map[*node]*post
	// wanted counts the nodes that should run a pod.
	wanted int
	// unsettled are the posts that are not simply running one available pod; only they need watching.
	unsettled []*post
	// next is where the search for a node to update goes on.
	next    int
	backOff backOff
}

// post is one node's place in a DaemonSet.
type post struct {
	node            *node
	wanted, watched bool
	// pods includes the terminating ones, oldest first.
	pods     []*pod
	creating bool
}

func newDaemonSet(f *fleet) *daemonSet {
	d := &daemonSet{f: f, postOf: map[*node]*post{}}
	d.backOff.retry = func() { f.syncAfter(0) }
	return d
}

func (d *daemonSet) post(n *node) *post {
	if d.postOf[n] == nil {
		d.postOf[n] = &post{node: n}
		d.posts = append(d.posts, d.postOf[n])
	}
	return d.postOf[n]
}

func (d *daemonSet) watch(at *post) {
	if !at.watched {
		at.watched, d.unsettled = true, append(d.unsettled, at)
	}
}

// want says whether a node should run a pod.
func (d *daemonSet) want(n *node, wanted bool) {
	at := d.post(n)
	switch {
	case wanted && !at.wanted:
		d.wanted++
	case !wanted && at.wanted:
		d.wanted--
	}
	at.wanted, d.f.spec.Replicas = wanted, d.wanted
	d.watch(at)
}

func (p *pod) post() *node {
	if p.home != nil {
		return p.home
	}
	return p.node
}

func (d *daemonSet) adopt(p *pod) {
	if n := p.post(); n != nil {
		d.post(n).pods = append(d.post(n).pods, p)
		d.want(n, true)
	}
}

func (d *daemonSet) specChanged() {
	d.next = 0
	for _, n := range d.f.nodes {
		d.want(n, n.runsDaemon(d.f.latest.shape.app.Template))
	}
}

func (d *daemonSet) podChanged(p *pod, _ state) {
	if at := d.postOf[p.post()]; at != nil {
		if !p.present {
			at.pods = without(at.pods, p)
		}
		d.watch(at)
	}
}

// availableAfter: this controller looks again a whole minReadySeconds after a pod turns ready.
func (d *daemonSet) availableAfter() float64 { return float64(d.f.spec.MinReady.Value) }

// limits: both percentages round up.
func (d *daemonSet) limits() (surge, unavailable int) {
	spec := d.f.spec
	if spec.Strategy.Value == manifest.OnDelete {
		return 0, 0
	}
	surge, unavailable = spec.MaxSurge.Value.Up(d.wanted), spec.MaxUnavailable.Value.Up(d.wanted)
	if surge > 0 {
		return surge, 0
	}
	return 0, max(unavailable, 1)
}

// complete: the status describes each node's oldest pod, so a surged node counts once its old pod is gone.
func (d *daemonSet) complete() bool {
	f := d.f
	return f.spec.Strategy.Value != manifest.OnDelete && f.latest.available == d.wanted &&
		!slices.ContainsFunc(d.unsettled, func(at *post) bool { return at.wanted && at.pods[0].revision != f.latest })
}

// split returns a node's old and new pod, leaving out those on their way out. A second old pod is surplus.
func (d *daemonSet) split(at *post) (old, fresh, surplus *pod) {
	for _, p := range at.pods {
		switch {
		case !p.active() || p.doomed:
		case p.revision == d.f.latest:
			fresh = p
		case old == nil:
			old = p
		default:
			surplus = p
		}
	}
	return old, fresh, surplus
}

// sync follows the controller's manage and rollingUpdate.
func (d *daemonSet) sync() {
	f := d.f
	surge, unavailable := d.limits()
	inUse := 0
	d.unsettled = slices.DeleteFunc(d.unsettled, func(at *post) bool {
		if d.tend(at, surge > 0) {
			inUse++
		}
		at.watched = at.creating || len(at.pods) > 0 && !at.wanted || at.wanted && (len(at.pods) != 1 || !usable(at.pods[0]) || at.pods[0].doomed)
		return !at.watched
	})
	if f.spec.Strategy.Value == manifest.OnDelete {
		return
	}
	limit, name := unavailable, "maxUnavailable"
	if surge > 0 {
		limit, name = surge, "maxSurge"
	}
	for i := d.next; i < len(d.posts); i++ {
		at := d.posts[i]
		old, fresh, _ := d.split(at)
		switch {
		case old == nil || !at.wanted:
			if i == d.next {
				d.next++
			}
		case fresh != nil || at.creating:
		case inUse >= limit:
			if f.timeline != nil {
				f.wait(fmt.Sprintf("Waiting: %d out of %d new pods have been updated", f.latest.count, d.wanted),
					name+" is used up: %d of %d", inUse, limit)
			}
			return
		case surge > 0:
			inUse++
			d.create(at, "maxSurge has room for a pod beside the old one")
		default:
			inUse++
			d.remove(at, old, "maxUnavailable has room")
		}
	}
}

// tend does what a node needs whatever the limits, and reports whether it uses up a unit of them.
func (d *daemonSet) tend(at *post, surging bool) bool {
	old, fresh, surplus := d.split(at)
	rolling := d.f.spec.Strategy.Value != manifest.OnDelete
	d.remove(at, surplus, "the node has a second old pod")
	switch {
	case !at.wanted:
		d.remove(at, old, "the node is no longer eligible")
		d.remove(at, fresh, "the node is no longer eligible")
		return false
	case len(at.pods) == 0:
		d.create(at, "its node has no pod")
		return !surging
	case old == nil:
		return !surging && !usable(fresh)
	case fresh != nil && (!surging || fresh.available || !old.ready):
		d.remove(at, old, "its successor has taken over")
		return !surging && !fresh.available
	case fresh != nil || at.creating:
		return true
	case old.available || !rolling:
		return false
	case surging:
		d.create(at, "the old pod is not available, so no limit applies")
		return true
	default:
		d.remove(at, old, "it is not available, so no limit applies")
		return true
	}
}

func (d *daemonSet) create(at *post, why string) {
	if at.creating {
		return
	}
	f := d.f
	at.creating = true
	d.watch(at)
	f.at(f.request(daemonSetClient, f.now+requestDelay[f.pace]), func() {
		if at.creating = false; !at.wanted {
			return
		}
		if p := f.create(f.latest, 0, at.node, why); p != nil {
			at.pods = append(at.pods, p)
			d.backOff.succeeded()
		} else {
			d.backOff.failed(f)
		}
	})
}

func (d *daemonSet) remove(at *post, p *pod, why string) {
	if p == nil {
		return
	}
	f := d.f
	p.doomed = true
	d.watch(at)
	f.at(f.request(daemonSetClient, f.now+requestDelay[f.pace]), func() { f.remove(p, why) })
}
