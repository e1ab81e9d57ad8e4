package status

import (
	"cmp"
	"fmt"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
)

// A start is overdue at three times the slowest known one, and at least a minute after it.
// With nothing to compare, it gets as long as a progress deadline gives by default.
const (
	overdueFactor, overdueMargin = 3, 60
	unknownStart                 = 600
)

func patience(known float64) float64 { return max(overdueFactor*known, known+overdueMargin) }

// overdue finds a pod that shows no fault but its age.
func (j *Judge) overdue(w *cluster.Workload, m member) *trouble {
	if m.Stage == sim.Preparing {
		return j.overduePreparing(w, m)
	}
	c := cmp.Or(unreadyContainer(m, w.MainOf(m.Pod)), m.App.Main)
	if c == nil {
		return nil
	}
	limit, basis := j.startLimit(w, m, c)
	t := troubled(neverReady, "pod %s runs and has not been ready for %s", m.Name, words.Seconds(m.For))
	switch status := m.Status.Container(c.Name); {
	case kubelet.Errors(c, c.Readiness) || kubelet.Errors(c, c.Startup):
		return t.because("A probe of container %q names a port that it does not declare, so it can never pass.", c.Name).advise("Correct the port's name.")
	case m.For <= limit:
		return nil
	case status != nil && status.Ready:
		return t.because("%s", basis).because("Its containers are ready, so a readiness gate or its node holds it.").
			advise("Look at its conditions: %s.", kubectl(&m.Object, "describe pod %s", m.Name))
	}
	return j.cite(t.because("%s", basis), j.lastEvent(&m.Object, c.Name, "Unhealthy")).
		advise("Find out why the probe fails: %s. If this version is just slower, say so with --startup.", kubectl(&m.Object, "logs %s -c %s", m.Name, c.Name))
}

// unreadyContainer prefers the main container, and returns it if all are ready.
func unreadyContainer(m member, main *manifest.Container) *manifest.Container {
	for _, c := range append([]*manifest.Container{main}, m.Template.Containers...) {
		if c == nil || c.Role == manifest.Init {
			continue
		}
		if status := m.Status.Container(c.Name); status != nil && !status.Ready {
			return c
		}
	}
	return main
}

// startLimit is the age at which a process is overdue, with a sentence on what that rests on.
func (j *Judge) startLimit(w *cluster.Workload, m member, c *manifest.Container) (limit float64, basis string) {
	pod := j.kubelet(m.App.AsDeclared())
	modelled := 0.0
	if ready := pod.ReadyAfter(c); ready != nil {
		modelled = ready.Max
	}
	switch startup := pod.Times(c).Startup; {
	case startup.Written && !startup.IsNever():
		return patience(modelled), fmt.Sprintf("Its start time is %s, from %s.", startup, startup.Place)
	case w.Measured == nil || !w.Measured.Container.ProbedForReady():
		limit = unknownStart
		if w.Deadline.Written {
			limit = float64(w.Deadline.Value)
		}
		return max(limit, modelled+overdueMargin, startupAllowance(c)), "No other pod shows how long a start takes."
	}
	slowest := w.Measured.ToReady.Slowest
	limit = max(patience(slowest), modelled+overdueMargin)
	// A startup probe that has been widened says that this version is expected to be slower.
	if allowed := startupAllowance(c); allowed > startupAllowance(w.Measured.Container) {
		limit = max(limit, allowed)
	}
	return limit, fmt.Sprintf("%s got ready within %s of starting, so anything over %s counts as overdue.",
		words.Count(w.Measured.Pods, "other pod"), words.Seconds(slowest), words.Seconds(limit))
}

func startupAllowance(c *manifest.Container) (seconds float64) {
	if c.Startup != nil {
		_, seconds = kubelet.KillWindow(c.Startup)
	}
	return seconds
}

// overduePreparing is lenient, as a new image takes a pull that the old pods may not have needed.
func (j *Judge) overduePreparing(w *cluster.Workload, m member) *trouble {
	known := j.kubelet(m.App).Life(kubelet.Slow).Runs
	for _, c := range m.Template.Containers {
		status := m.Status.Container(c.Name)
		if c.Role == manifest.Regular || status == nil || status.Running.IsZero() || status.Ready {
			continue
		}
		limit := float64(unknownStart)
		if w.Measured != nil && w.Measured.Pod.Template.Container(c.Name) != nil || m.App.Times(c).Startup.Written {
			limit = patience(known)
		}
		if age := j.since(status.Running); age > limit {
			return troubled(neverReady, "init container %q of pod %s has run for %s", c.Name, m.Name, words.Seconds(age)).
				because("The main containers wait for it, and anything over %s counts as overdue.", words.Seconds(limit)).
				advise("Find out what it waits for: %s. If it just takes longer, say so with the annotation rollcast/startup.%s.",
					kubectl(&m.Object, "logs %s -c %s", m.Name, c.Name), c.Name)
		}
		return nil
	}
	if m.For <= max(unknownStart, patience(known)) {
		return nil
	}
	t := troubled(cannotStart, "pod %s has been on node %s for %s without a process", m.Name, m.Template.NodeName.Value, words.Seconds(m.For))
	return j.cite(t, latest(j.eventsOf(&m.Object), func(*manifest.Event) bool { return true })).advise("Check the node and its kubelet.")
}
