package drain

import "context"

// Play runs the clock until nothing is left to happen. With PastBlockers, whatever then holds a node is
// noted and deleted, and the run goes on.
func (d *Drainer) Play(ctx context.Context) error {
	for {
		if err := d.run.Play(ctx); err != nil {
			return err
		}
		if !d.Rules.PastBlockers || d.draining == 0 {
			break
		}
		for _, n := range d.Drains { // those that begin meanwhile get their turn first
			if !n.Done {
				d.forcePast(n)
			}
		}
	}
	for _, disruption := range d.Disruptions {
		disruption.Extremes.Stop()
	}
	return nil
}

func (d *Drainer) forcePast(n *NodeDrain) {
	d.Passed = append(d.Passed, d.blockersOn(n)...)
	d.cutShort(n)
}
