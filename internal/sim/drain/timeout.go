package drain

func (d *Drainer) watchTimeout(n *NodeDrain) {
	if n.timeout == 0 {
		return
	}
	deadline := n.BeganAt + n.timeout
	if d.Rules.AtTimeout == Fail && d.Rules.PastBlockers {
		d.unlessDone(n, deadline, func() { d.forcePast(n) })
		return
	}
	if d.Rules.AtTimeout == Fail {
		d.unlessDone(n, deadline, d.fail)
		return
	}
	for _, e := range n.evictions {
		if e.granted {
			continue
		}
		forceAt := deadline
		if d.Rules.GraceBeforeTimeout {
			forceAt -= e.pod.Template.Kubelet().Grace()
		}
		d.unlessDone(n, forceAt, func() {
			switch {
			case e.granted:
			case d.isHeld(e):
				e.forced = true
				d.grant(e, PodForcedOut)
			default:
				d.grant(e, PodEvicted)
			}
		})
	}
	d.unlessDone(n, deadline, func() {
		for _, e := range n.evictions {
			if cut, blocks := d.blockerOf(e); blocks && e.pod.Present && !e.forced && !Stays(e.pod) {
				cut.ForcedOut = true
				cut.Timeout = n.timeout
				d.lost = append(d.lost, cut)
			}
		}
		d.cutShort(n)
	})
}

// unlessDone acts at a time if the drain is still going on.
func (d *Drainer) unlessDone(n *NodeDrain, at float64, action func()) {
	d.run.Clock.AtUnless(at, func() bool { return n.Done || d.Failed() }, action)
}

func (d *Drainer) fail() {
	d.FailedAt = d.run.Clock.Now
	d.failedOn = d.findBlockers()
	d.Recorder.Record(Event{Reason: DrainTimedOut, Seconds: d.Rules.Timeout})
}

// cutShort ends a drain at its timeout: whatever is still shutting down goes with the node.
func (d *Drainer) cutShort(n *NodeDrain) {
	n.Evicted = len(n.evictions)
	for _, e := range n.evictions {
		e.granted = true
		if e.pod.Present {
			n.lastToLeave = e.pod
			d.ForceDelete(e.pod)
		}
	}
	d.finish(n)
}
