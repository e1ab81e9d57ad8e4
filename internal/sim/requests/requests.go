// Package requests observes who is sent requests and who can answer, and works out how many are lost.
//
// What must stay true:
//   - It only watches. A path's lags change nothing that a controller sees, so they are applied after the run.
//   - A request fails by one cause, the first that fits.
package requests

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/numbered"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// Route is all that the count of lost requests depends on, but for the pods. It can be compared.
type Route struct {
	cluster.Lags
	// Others are pods that are always listed, and always answer.
	Others int
	// SwitchedBefore is how long before its deletion a pod is taken out of the traffic, as by blue-green.
	SwitchedBefore float64
}

// RouteOf is that of a served workload under a spec.
func RouteOf(traffic *cluster.Traffic, spec *manifest.Workload) Route {
	route := Route{Lags: traffic.Lags(), Others: traffic.Others}
	if argo := spec.Argo; argo != nil && argo.Switches && !argo.DynamicStableScale.Value {
		route.SwitchedBefore = float64(argo.ScaleDownDelay.Value)
	}
	return route
}

// Watch is an observer of one workload's pods.
type Watch struct {
	Route
	clock     *engine.Clock
	closingOf func(*engine.PodTemplate) kubelet.Closing
	// spells are in the order that they began. latest has each pod's last, counted from 1.
	spells []spell
	latest []int
}

// spell is a time during which a pod is Ready. A time is Never until it comes.
type spell struct {
	from, serves, to float64
	// gone is set only if the spell ends with the pod's deletion.
	gone    float64
	deleted bool
	closing kubelet.Closing
}

// longAgo is before any lag.
const longAgo = -1e6

// Observe starts from the pods that the workload has now.
func Observe(run *engine.Run, pods *engine.Replicas, route Route, closingOf func(*engine.PodTemplate) kubelet.Closing) *Watch {
	w := &Watch{Route: route, clock: run.Clock, closingOf: closingOf, spells: make([]spell, 0, 2*len(pods.Pods))}
	for _, pod := range pods.Pods {
		if pod.Healthy() {
			w.begin(pod, longAgo)
		}
	}
	w.Others += pods.Tally.Ready - len(w.spells) // those that are untouched so far
	pods.Observe(w)
	return w
}

// ObserveServed returns nil for a workload that gets no requests.
func ObserveServed(run *engine.Run, pods *engine.Replicas, spec *manifest.Workload) *Watch {
	traffic := &pods.Workload.Declared.Traffic
	if !pods.Workload.Declared.CountsRequests() || pods.Tally.Ready == 0 {
		return nil
	}
	var last *engine.PodTemplate
	var closing kubelet.Closing
	return Observe(run, pods, RouteOf(traffic, spec), func(template *engine.PodTemplate) kubelet.Closing {
		if template != last {
			last = template
			closing = template.Kubelet().Closing(traffic, run.Pace)
		}
		return closing
	})
}

func (w *Watch) begin(pod *engine.Pod, at float64) {
	s := spell{from: at, serves: engine.Never, to: engine.Never, gone: engine.Never}
	if pod.Serving {
		s.serves = at
	}
	w.spells = append(w.spells, s)
	*numbered.At(&w.latest, int(pod.Index)) = len(w.spells)
}

// PodChanged implements engine.Observer.
func (w *Watch) PodChanged(pod *engine.Pod, before engine.PodState) {
	now := w.clock.Now
	if pod.Healthy() && !before.Healthy() {
		w.begin(pod, now)
	}
	if int(pod.Index) >= len(w.latest) || w.latest[pod.Index] == 0 {
		if !before.Healthy() {
			return
		}
		w.Others--
		w.begin(pod, longAgo)
		w.spells[len(w.spells)-1].serves = longAgo
	}
	s := &w.spells[w.latest[pod.Index]-1]
	switch {
	case pod.Healthy() && pod.Serving:
		s.serves = min(s.serves, now)
	case before.Healthy() && !pod.Healthy():
		s.to = now
		s.deleted = pod.Terminating
		if s.deleted { // else it is killed, or goes with its node, and so closes at once
			s.closing = w.closingOf(pod.Template)
		}
	}
	if s.deleted && (!pod.Present || pod.Finished) {
		s.gone = min(s.gone, now)
	}
}

// listing is a time during which a spell's pod is in the list.
type listing struct {
	from, to float64
	spell    *spell
}

// listings are as the API server has them, with no lag.
func (w *Watch) listings() []listing {
	all := make([]listing, len(w.spells))
	for i := range w.spells {
		s := &w.spells[i]
		all[i] = listing{from: s.from, to: s.to, spell: s}
		if s.deleted {
			all[i].to = max(s.to-w.SwitchedBefore, s.from)
		}
	}
	if !w.UsesTerminating || w.Others > 0 {
		return all
	}
	for _, gap := range sharesOf(all, 0, new(fewShares)).gaps() {
		for i := range w.spells {
			if s := &w.spells[i]; s.deleted && s.to <= gap.from && s.gone > gap.from {
				all = append(all, listing{from: gap.from, to: min(gap.to, s.gone), spell: s})
			}
		}
	}
	return all
}

// delayed shifts every start and end. What was listed at the start of the run stays so.
func delayed(listings []listing, join, leave float64) []listing {
	shifted := slices.Clone(listings)
	for i, l := range listings {
		shifted[i].to += leave
		if l.from == l.spell.from {
			shifted[i].from += join
		} else { // a deleted pod is listed when the last ready one leaves
			shifted[i].from += leave
			shifted[i].to += join - leave
		}
	}
	return shifted
}

// copied gives each change the time at which a list that is copied at most once per hold has it.
func copied(listings []listing, hold float64) []listing {
	shifted := slices.Clone(listings)
	changes := make([]*float64, 0, 2*len(shifted))
	for i := range shifted {
		changes = append(changes, &shifted[i].from, &shifted[i].to)
	}
	slices.SortFunc(changes, func(a, b *float64) int { return cmp.Compare(*a, *b) })
	lastCopy := longAgo - hold
	for _, at := range changes {
		if *at > lastCopy {
			lastCopy = max(*at, lastCopy+hold)
		}
		*at = lastCopy + cluster.CopyDelay
	}
	return shifted
}
