package kubelet

import (
	"slices"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// LeastTimeToExit is what a process gets after SIGTERM even when the grace period is spent.
const LeastTimeToExit = 2

// ProxyLag is how long after a pod's deletion kube-proxy has been seen to send it requests.
const ProxyLag = 1.8

// signalLag is how much later than the formula a signal has been seen.
const signalLag = 0.4

// Stop is one container's shutdown, in seconds from the order to stop.
type Stop struct{ Sigterm, Sigkill, Exit float64 }

// Grace is the pod's grace period as the kubelet applies it.
func (p Pod) Grace() float64 { return float64(max(p.Template.Grace.Value, 1)) }

// stop runs the preStop hook and waits its turn, both within the grace period.
func (p Pod) stop(c *manifest.Container, grace, turn float64, pace Pace) Stop {
	if c.PreStop != nil {
		turn = max(turn, PreStopOf(c).Seconds())
	}
	sigterm := min(turn, grace)
	sigkill := max(grace, sigterm+LeastTimeToExit)
	times := p.Times(c)
	takes := at(times.Shutdown, pace)
	if !times.Shutdown.Written { // it is taken to finish the last request that it accepts
		takes = at(times.Accepting, pace) + at(times.LongestRequest, pace)
	}
	return Stop{Sigterm: sigterm, Sigkill: sigkill, Exit: min(sigterm+takes, sigkill)}
}

// stops plays each running container's shutdown after the pod's deletion. The regular containers
// stop together; then the sidecars, last started first.
func (p Pod) stops(pace Pace, each func(*manifest.Container, Stop)) (last float64) {
	for _, c := range slices.Backward(p.Containers) {
		turn := 0.0
		switch c.Role {
		case manifest.Init:
			continue
		case manifest.Sidecar:
			turn = last
		}
		stop := p.stop(c, p.Grace(), turn, pace)
		each(c, stop)
		last = max(last, stop.Exit)
	}
	return last
}

// StopOf is one container's shutdown after the pod's deletion.
func (p Pod) StopOf(c *manifest.Container, pace Pace) (own Stop) {
	p.stops(pace, func(other *manifest.Container, stop Stop) {
		if other == c {
			own = stop
		}
	})
	return own
}

// Signals gives the windows of a container's SIGTERM and SIGKILL after the pod's deletion.
func (p Pod) Signals(c *manifest.Container) (sigterm, sigkill *result.Window) {
	fast := p.StopOf(c, Fast)
	typical := p.StopOf(c, Typical)
	slow := p.StopOf(c, Slow)
	lag := p.overhead(Paced{Slow: signalLag}, Slow)
	return Window(fast.Sigterm, typical.Sigterm, slow.Sigterm+lag), Window(fast.Sigkill, typical.Sigkill, slow.Sigkill+lag)
}

// lastExit runs from the pod's deletion to its last process ending.
func (p Pod) lastExit(pace Pace) float64 { return p.stops(pace, func(*manifest.Container, Stop) {}) }

// Gone runs from the pod's deletion to its object being removed.
func (p Pod) Gone(pace Pace) float64 {
	if p.Template.Grace.Value == 0 {
		return 0 // the API server does not wait for the kubelet
	}
	return p.lastExit(pace) + p.overhead(removal, pace)
}

// Runs is from the start of a Job's containers to the report that they have ended.
func (p Pod) Runs(runtime config.Time, pace Pace) float64 {
	return at(runtime, pace) + p.overhead(removal, pace)
}

// RestartWait is how long a container that keeps failing at once waits for its nth restart, from 1.
func RestartWait(restart int) float64 { return backOffSteps[min(restart, len(backOffSteps)-1)] }

// ProbeStop is a container's shutdown after a probe's verdict, under the probe's own grace if it has one.
func (p Pod) ProbeStop(c *manifest.Container, probe *manifest.Probe, pace Pace) Stop {
	grace := p.Grace()
	if probe.Grace.Value > 0 {
		grace = float64(probe.Grace.Value)
	}
	return p.stop(c, grace, 0, pace)
}
