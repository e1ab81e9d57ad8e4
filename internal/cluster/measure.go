package cluster

import (
	"cmp"
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// A Pod keeps only its last change of readiness. One that came later than these allow was a recovery, and not a start.
const (
	longestStart                 = 600
	slowerFactor, slowerBySecond = 4, 60
	clockSkew                    = 5 * time.Second
)

// Measured is how long some Pods of one revision took to start.
type Measured struct {
	// Pods counts those measured, and LeftOut the ready ones whose timestamps do not describe a start.
	Pods, LeftOut int
	// ToProcess runs from placement to the main container's process, and ToReady from there to ready.
	ToProcess, ToReady config.Spread
	// Container is the main container as those Pods have it.
	Container *manifest.Container
	// Pod is the newest of them.
	Pod *Pod
}

type start struct {
	pod                *Pod
	toProcess, toReady float64
}

// measure times the starts of the workload's Pods. It takes the newest revision that has any, and returns nil if none has.
func (w *Workload) measure() *Measured {
	var starts []start
	ready := map[string]int{}
	for _, p := range w.Pods {
		if p.Status.Ready {
			ready[w.RevisionOf(p.Workload)]++
		}
		if s, ok := w.startOf(p); ok {
			starts = append(starts, s)
		}
	}
	if len(starts) == 0 {
		return nil
	}
	newest := slices.MaxFunc(starts, func(a, b start) int { return byCreation(a.pod, b.pod) }).pod
	revision := w.RevisionOf(newest.Workload)
	starts = slices.DeleteFunc(starts, func(s start) bool { return w.RevisionOf(s.pod.Workload) != revision })
	fastest := slices.MinFunc(starts, func(a, b start) int { return cmp.Compare(a.toReady, b.toReady) }).toReady
	var toProcess, toReady []float64
	for _, s := range starts {
		if s.toReady <= slowerFactor*fastest+slowerBySecond {
			toProcess = append(toProcess, s.toProcess)
			toReady = append(toReady, s.toReady)
		}
	}
	return &Measured{
		Pods: len(toReady), LeftOut: ready[revision] - len(toReady), ToProcess: config.SpreadOf(toProcess), ToReady: config.SpreadOf(toReady),
		Container: w.MainOf(newest), Pod: newest,
	}
}

// MainOf is a Pod's copy of the workload's main container, or nil. An injected proxy can come before it.
func (w *Workload) MainOf(p *Pod) *manifest.Container {
	if w.App.Main == nil {
		return nil
	}
	return p.Template.Container(w.App.Main.Name)
}

func (w *Workload) startOf(p *Pod) (start, bool) {
	status := p.Status
	main := w.MainOf(p)
	if !status.Ready || main == nil || status.Placed.IsZero() ||
		slices.ContainsFunc(status.Containers, func(c manifest.ContainerStatus) bool { return c.Restarts > 0 }) {
		return start{}, false
	}
	own := status.Container(main.Name)
	if own == nil || own.Running.IsZero() || own.Running.Before(status.Placed.Add(-clockSkew)) || status.ReadyChanged.Before(own.Running) {
		return start{}, false
	}
	// Every pod that was there when a rollout completed had been ready by then.
	if r := w.Rollout; r != nil && r.Settled() && p.Created.Before(r.Progressing.Updated) && status.ReadyChanged.After(r.Progressing.Updated.Add(clockSkew)) {
		return start{}, false
	}
	s := start{pod: p, toProcess: max(own.Running.Sub(status.Placed).Seconds(), 0), toReady: status.ReadyChanged.Sub(own.Running).Seconds()}
	// A longer wait for the process was an outage, such as a missing Secret.
	longest := max(longestStart, float64(w.Deadline.Value))
	return s, s.toProcess <= longest && s.toReady <= max(longest, 2*probeAllowance(main))
}

// probeAllowance is the longest start that a container's probes were written for.
func probeAllowance(c *manifest.Container) (seconds float64) {
	for _, probe := range c.Probes() {
		seconds = max(seconds, float64(probe.Delay.Value)+float64(probe.Period.Value)*float64(probe.Failures.Value))
	}
	return seconds
}

// WithMeasured fills in the times that nobody has given.
func (c *Cluster) WithMeasured(app App, m *Measured) App {
	if m == nil {
		return app
	}
	if !c.Options.PodStart.Written {
		app.Lead = &m.ToProcess
	}
	// Without a probe that waits for the application, turning ready says nothing about it.
	if app.Times(app.Main).Startup.Written || !m.Container.ProbedForReady() {
		return app
	}
	return app.WithStartup(m.Startup())
}

// Startup is what the measurement says of the main container's own start. It needs a readiness or startup probe.
func (m *Measured) Startup() config.Time {
	startup := config.Bounded(m.ToReady, m.Container, document.Flag("measured from "+words.Count(m.Pods, "pod")))
	if m.Pod.Status.Gated || slices.ContainsFunc(m.Pod.Template.Containers, func(c *manifest.Container) bool {
		return c != m.Container && (c.Readiness != nil || c.Startup != nil && c.Role == manifest.Regular)
	}) {
		startup.Min = 0
		startup.Bound.AtLeast = 0 // the pod may have waited for something else
	}
	return startup
}

func (c *Cluster) measureAll() {
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		w.Measured = w.measure()
		for _, p := range w.Pods {
			if !p.Status.Ready { // it may still be starting
				p.App = c.WithMeasured(p.App, w.Measured)
			}
		}
		w.App = c.WithMeasured(w.App, w.Measured)
		if w.Replaces != nil {
			w.Before = new(c.WithoutFlags(w).WithTemplate(w.Replaces.Template))
		}
	}
}
