package sim

import "github.com/rollcast/rollcast/internal/kubelet"

// overdue is what a stage that has passed its expected end is given, as a share of its length so far.
var overdue = kubelet.Paced{0.25, 0, 1}

// carryOn plays the rest of a stage that began before the run did.
func (f *fleet) carryOn(p *pod, m Moment) {
	left := func(expected float64) float64 {
		if expected > m.For {
			return expected - m.For
		}
		return m.For * overdue[f.pace]
	}
	switch life := f.life(p.shape, f.pace); m.Stage {
	case Terminating:
		f.goneAfter(p, min(left(f.gone(p.shape, f.pace)), max(f.kubelet(p.shape).Grace()+kubelet.LeastTimeToExit-m.For, 1)))
	case Ready:
		if p.readyAt = f.now - m.For; !p.available {
			f.awaitAvailable(p, max(f.minReadyWait()-m.For, 0))
		}
	case Preparing:
		if life.Runs < never {
			p.runsAt = f.now + left(life.Runs)
			f.follow(p, p.runsAt-life.Runs, life.Changes)
		}
	case Starting:
		if ready := life.FirstReady(); ready < never {
			f.follow(p, f.now+left(ready-life.Runs)-ready, life.Changes)
		}
	}
}
