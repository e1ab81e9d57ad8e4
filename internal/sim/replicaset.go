package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// replicaSet keeps a number of pods of one revision.
type replicaSet struct {
	*revision
	fleet *fleet
	// size is the requested count, whether or not the pods exist.
	size int
	// desired and ceiling are the Deployment's replicas, and those plus surge, when it last sized the set.
	desired, ceiling int
	// pods are the active ones that are not about to be deleted, oldest first.
	pods []*pod
	// creating counts the requests on their way, and doomedAvailable the available pods about to go.
	creating, doomedAvailable int

	wake, echo *wakeup
	reportedAt float64
	backOff    backOff
}

func newReplicaSet(f *fleet, rev *revision) *replicaSet {
	rs := &replicaSet{revision: rev, fleet: f}
	rs.backOff.retry, rs.wake = rs.sync, newWakeup(rs.sync)
	if len(f.workload.Quotas) > 0 {
		rs.echo = newWakeup(rs.sync)
	}
	return rs
}

func (rs *replicaSet) name() string { return setName(rs.fleet.spec.Workload, rs.number) }

// staying counts the available pods that the set will keep.
func (rs *replicaSet) staying() int { return min(rs.available-rs.doomedAvailable, rs.size) }

func (rs *replicaSet) podChanged(p *pod, before state) {
	switch {
	case p.doomed:
		if before.active() && before.available {
			rs.doomedAvailable--
		}
		if p.active() && p.available {
			rs.doomedAvailable++
		}
	case before.active() && !p.active():
		rs.pods = without(rs.pods, p)
	}
	rs.wakeSoon()
	// Reporting its status takes a share of the controller's request rate.
	if f := rs.fleet; before.healthy() != p.healthy() && f.now >= rs.reportedAt {
		rs.reportedAt = f.request(replicaSetClient, f.now+requestDelay[f.pace])
	}
}

func (rs *replicaSet) wakeSoon() {
	f := rs.fleet
	rs.wake.ask(&f.clock, 0)
	if f.refusal != nil { // its own status report wakes it again, and a refusal then lengthens the back-off
		rs.echo.ask(&f.clock, 2*requestDelay[f.pace])
	}
}

// expectReports wakes the set when a new pod is reported as placed and as running. That matters
// only under a quota, where each is another attempt.
func (rs *replicaSet) expectReports(p *pod) {
	f := rs.fleet
	if len(f.workload.Quotas) == 0 || !p.started {
		return
	}
	running := 4*noticeDelay[f.pace] + f.kubelet(p.shape).FirstReport(f.pace)
	f.after(noticeDelay[f.pace], rs.wakeSoon)
	f.after(running, rs.wakeSoon)
}

// sync creates or deletes pods, as manageReplicas does in the ReplicaSet controller.
func (rs *replicaSet) sync() {
	switch missing := rs.size - len(rs.pods) - rs.creating; {
	case missing > 0:
		rs.grow(missing)
	case missing < 0:
		rs.shrink(min(-missing, len(rs.pods)))
	case rs.creating == 0:
		rs.backOff.succeeded()
	}
}

// grow sends batches of 1, 2, 4 and so on, each after the replies to the last. A refusal ends the pass.
func (rs *replicaSet) grow(count int) {
	f := rs.fleet
	if len(f.workload.Quotas) > 0 {
		// Refused requests must not use up the request rate, so book one batch at a time.
		if rs.creating == 0 {
			rs.growInBatches(1, count)
		}
		return
	}
	for i := range count {
		batch := math.Floor(math.Log2(float64(i+1))) + 1
		rs.requestPod(f.now+batch*requestDelay[f.pace], func(bool) {})
	}
}

func (rs *replicaSet) growInBatches(batch, left int) {
	f, size := rs.fleet, min(batch, left)
	replies, refused := 0, false
	for range size {
		rs.requestPod(f.now+requestDelay[f.pace], func(admitted bool) {
			refused = refused || !admitted
			switch replies++; {
			case replies < size:
			case refused:
				rs.backOff.failed(f)
			case left > size:
				rs.growInBatches(2*batch, left-size)
			}
		})
	}
}

func (rs *replicaSet) requestPod(notBefore float64, reply func(admitted bool)) {
	f := rs.fleet
	rs.creating++
	f.at(f.request(replicaSetClient, notBefore), func() {
		rs.creating--
		if len(rs.pods) >= rs.size { // the set shrank while the request waited
			reply(true)
			return
		}
		why := ""
		if f.timeline != nil {
			why = fmt.Sprintf("%s wants %d and has %d", rs.name(), rs.size, len(rs.pods))
		}
		p := f.create(rs.revision, rs.created, nil, why)
		if p != nil {
			rs.pods = append(rs.pods, p)
			rs.expectReports(p)
		}
		reply(p != nil)
	})
}

func (rs *replicaSet) shrink(count int) {
	f := rs.fleet
	rs.rank(count)
	why := ""
	if f.timeline != nil {
		why = fmt.Sprintf("%s is down to %d", rs.name(), rs.size)
	}
	kept := len(rs.pods) - count
	for _, p := range slices.Backward(rs.pods[kept:]) {
		if p.doomed = true; p.available {
			rs.doomedAvailable++
		}
		f.at(f.request(replicaSetClient, f.now+requestDelay[f.pace]), func() { f.remove(p, why) })
	}
	rs.pods = rs.pods[:kept]
}

// rank moves the pods to delete to the end, as ActivePodsWithRanks orders them: unplaced, then not
// ready, then on the nodes with most pods of the workload, then ready most recently.
func (rs *replicaSet) rank(count int) {
	const tooManyToRankByNode = 2000
	f := rs.fleet
	byNode := f.placing() && len(rs.pods) <= tooManyToRankByNode
	allAvailable := rs.available-rs.doomedAvailable == len(rs.pods)
	if count == len(rs.pods) || allAvailable && !byNode {
		return
	}
	slices.SortFunc(rs.pods, func(a, b *pod) int {
		crowded := 0
		if byNode {
			crowded = f.perNode[a.node] - f.perNode[b.node]
		}
		return cmp.Or(oneIf(!a.started)-oneIf(!b.started), oneIf(!a.ready)-oneIf(!b.ready), crowded,
			cmp.Compare(a.readyAt, b.readyAt), byAge(a, b))
	})
}
