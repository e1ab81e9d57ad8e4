package status

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
)

// oldRevision begins the name of any revision but the latest.
const oldRevision = "old "

// present is the rollout as the simulator takes it.
func (r rollout) present() sim.Present {
	app := r.withSeenShutdown(r.withSeenStart(r.App))
	status := r.status()
	spec := r.Clone()
	spec.Paused.Value = false // with old pods left, a pause has been reported already
	present := sim.Present{Workload: r.Workload, Spec: whatif.Spec{Workload: spec, App: app, Replicas: r.wanted}}
	if !status.Unobserved {
		present.SinceProgress = r.judge.since(status.Progressing.Updated)
		present.Settled = status.Settled()
	}
	if r.Argo != nil {
		r.addSteps(&present)
	}
	if r.PodsUnseen() {
		present.Pods = r.countedPods(app)
		present.Roomy = true
	}
	for _, m := range r.members {
		pod := sim.PodNow{Moment: m.Moment, Name: m.Name, Node: nodeOf(m.Template)}
		if !m.latest {
			template := *m.Template
			template.NodeName = document.Field[string]{} // any more of its like are free to go elsewhere
			pod.Revision = oldRevision + r.RevisionOf(m.Workload)
			pod.App = app.WithTemplate(&template)
		}
		present.Pods = append(present.Pods, pod)
	}
	return present
}

// nodeOf: a DaemonSet's pod names its node in its affinity until it is placed.
func nodeOf(t *manifest.Template) string {
	if terms := t.NodeAffinity.Value; !t.NodeName.Written && len(terms) > 0 && len(terms[0].Names) > 0 {
		return terms[0].Names[0]
	}
	return t.NodeName.Value
}

// countedPods stand in for Pods that are known only from the workload's status. The old ones are taken to be the ready ones.
func (r rollout) countedPods(app cluster.App) []sim.PodNow {
	status := r.status()
	pods := make([]sim.PodNow, min(status.Pods, sim.MaxPods+1)) // which is refused
	old := len(pods) - status.Updated
	for i := range pods {
		name := fmt.Sprintf("%s-%d", r.Name, r.FirstOrdinal.Value+i)
		pods[i] = sim.PodNow{Name: name, Node: name, Moment: sim.Moment{Stage: sim.Preparing}}
		if i < status.Available {
			pods[i].Moment = sim.Moment{Stage: sim.Ready, For: float64(r.MinReady.Value)}
		}
		if i < old || status.Unobserved {
			pods[i].Revision = oldRevision
			pods[i].App = app
		}
	}
	return pods
}

// withSeenStart guesses the start time when nothing gives it, or the first new pods have already taken longer than the old ones.
func (r rollout) withSeenStart(app cluster.App) cluster.App {
	age := 0.0
	for _, m := range r.members {
		if m.latest && m.Stage == sim.Ready {
			return app
		}
		if m.latest && m.Stage == sim.Starting {
			age = max(age, m.For)
		}
	}
	if app.Main == nil || app.Times(app.Main).Startup.Declared() || !app.Main.ProbedForReady() {
		return app
	}
	expected := r.judge.kubelet(app).ReadyAfter(app.Main)
	if expected == nil || age <= expected.Typical && app.Times(app.Main).Startup.Written {
		return app
	}
	const leastMore = 5
	age = max(age, expected.Typical)
	guess := config.Spread{Fastest: age, Median: age + max(age/2, leastMore), Slowest: patience(age)}
	startup := config.Bounded(guess, app.Main, document.Flag("the age of a starting pod"))
	startup.Guessed = true
	return app.WithStartup(startup)
}

// withSeenShutdown takes the time that old pods need to stop from the pods so far, where nobody has given it.
func (r rollout) withSeenShutdown(app cluster.App) cluster.App {
	if app.Main == nil || app.Times(app.Main).Shutdown.Declared() {
		return app
	}
	pod := r.judge.kubelet(app)
	stops := r.stopsByEvents()
	if len(stops) == 0 {
		stops = r.gaps()
	}
	for _, m := range r.members {
		if m.Stage == sim.Terminating && m.trouble == nil && len(stops) == 0 && m.For > pod.Gone(kubelet.Slow) {
			// It has not stopped at SIGTERM, so it may well last until SIGKILL.
			return app.WithShutdown(config.Time{Min: m.For, Max: max(m.For, pod.Grace()), Place: document.Flag("a pod that is stopping")})
		}
	}
	if len(stops) == 0 {
		return app
	}
	seen := config.SpreadOf(stops)
	besides := pod.Gone(kubelet.Typical)
	return app.WithShutdown(config.Time{Min: max(seen.Fastest-besides, 0), Max: max(seen.Slowest-besides, 0), Place: document.Flag("the pods replaced so far")})
}

// stopsByEvents: a StatefulSet's pod is created as soon as the last one of its name has gone.
func (r rollout) stopsByEvents() (seconds []float64) {
	for _, m := range r.members {
		stop := latest(r.judge.events[m.Ref()], func(e *manifest.Event) bool {
			return e.Reason == "Killing" && e.UID != m.UID && !e.Last.After(m.Created)
		})
		if stop != nil && m.latest && m.Created.Sub(stop.Last).Seconds() <= r.longestStop() {
			seconds = append(seconds, m.Created.Sub(stop.Last).Seconds())
		}
	}
	return seconds
}

func (r rollout) longestStop() float64 {
	return r.judge.kubelet(r.App).Grace() + 2*kubelet.LeastTimeToExit
}

// gaps: where pods are replaced in place and one at a time, the time from one being available to the next being created is an old pod's stop.
func (r rollout) gaps() (seconds []float64) {
	if !r.Descriptor().ReplacesInPlace() || r.MaxSurge.Value.Number > 0 || r.MaxUnavailable.Value.Up(r.wanted) > 1 {
		return nil
	}
	fresh := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool { return !m.latest })
	for i := 1; i < len(fresh); i++ {
		gap := fresh[i].Created.Sub(cmp.Or(fresh[i-1].Status.ReadyChanged, r.judge.Now)).Seconds() - float64(r.MinReady.Value)
		if fresh[i-1].Stage == sim.Ready && gap >= 0 && gap <= r.longestStop() {
			seconds = append(seconds, gap)
		}
	}
	return seconds
}
