package drain

import "context"

// Play runs the clock until nothing is left to happen, or it is paused. With PastBlockers, whatever then holds a node is
// noted and deleted, and the run goes on.
func (d *Drainer) Play(ctx context.Context) error {
	for {
		if err := d.run.Play(ctx); err != nil {
			return err
		}
		if !d.Rules.PastBlockers || d.draining == 0 {
			return nil
		}
		for _, n := range d.Drains[d.earlierDrains:] { // those that begin meanwhile get their turn first
			if !n.Done {
				d.forcePast(n)
			}
		}
	}
}

// Stop ends the counting, once the run has been played.
func (d *Drainer) Stop() {
	for _, disruption := range d.Disruptions {
		disruption.Extremes.Stop()
	}
}

// Reset gives up the drains that are not done, to go on with other nodes under other rules. The workloads stay as they are.
func (d *Drainer) Reset(rules Rules) {
	d.Rules = rules
	d.FailedAt = 0
	d.OnBudgetChange = nil
	d.earlierDrains = len(d.Drains)
	d.draining = 0
	for budget, list := range d.waitlists {
		list.healthy = nil // a try that is on the clock plays no more of them
		d.waitlists[budget] = &waitlist{budget: budget, isAwake: list.isAwake}
	}
	for _, disruption := range d.Disruptions {
		disruption.lastWaitlist = nil
	}
}

func (d *Drainer) forcePast(n *NodeDrain) {
	d.Passed = append(d.Passed, d.blockersOn(n)...)
	d.cutShort(n)
}
