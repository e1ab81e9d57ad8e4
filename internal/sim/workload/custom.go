package workload

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// customOwner stands in for a controller that is not modelled. It replaces each pod by one like it,
// with the same labels and claims, as an operator's pods differ from one another.
type customOwner struct {
	workload *Managed
	client   *engine.Client
	backoff  *engine.Backoff
	// due are the pods whose successor is to be asked for.
	due        []*engine.Pod
	revisionOf map[*engine.PodTemplate]*engine.Revision
}

func newCustomOwner(workload *Managed) Controller { return replacingPods(workload) }

func replacingPods(workload *Managed) *customOwner {
	return &customOwner{
		workload:   workload,
		client:     workload.run.Client(manifest.NoController),
		backoff:    workload.Pods.NewBackoff(workload.syncNow),
		revisionOf: map[*engine.PodTemplate]*engine.Revision{},
	}
}

func (*customOwner) Adopt(*engine.Pod) {}
func (*customOwner) SpecChanged()      {}
func (*customOwner) Status() Status    { return Status{Complete: true} }

func (c *customOwner) AvailableAfter() float64 { return c.workload.Pods.MinReadyWait() }

func (c *customOwner) PodChanged(pod *engine.Pod, before engine.PodState) {
	// A pod with a name or a claim of its own has to be gone before its successor can take that over.
	needsItGone := c.workload.Settings.Kind.Ordinals || len(pod.Template.App.Claims) > 0
	stopped := before.Active() && !pod.Active()
	gone := before.Present && !before.Finished && !pod.Present
	if needsItGone && gone || !needsItGone && stopped {
		c.due = append(c.due, pod)
	}
}

func (c *customOwner) Sync() {
	for _, pod := range c.due {
		c.client.Send(func() { c.replace(pod) })
	}
	c.due = nil
}

func (c *customOwner) replace(old *engine.Pod) {
	w := c.workload
	revision := c.successorOf(old)
	name := PodName(w.Name, w.Settings, 1, w.Latest.Created, nil)
	if w.Settings.Kind.Ordinals {
		name = old.Name()
	}
	if w.Pods.Create(engine.PodRequest{Revision: revision, Name: name, Ordinal: old.Ordinal, Replaces: old}) == nil {
		c.due = append(c.due, old)
		c.backoff.Failed()
		return
	}
	if revision != w.Latest {
		w.Latest.Created++
	}
	c.backoff.Succeeded()
}

// successorOf is the revision that a pod's replacement gets.
func (c *customOwner) successorOf(pod *engine.Pod) *engine.Revision {
	if pod.Source == nil {
		return pod.Revision
	}
	old := pod.Template
	if c.revisionOf[old] == nil {
		template := c.workload.run.State.NewTemplate(pod.Workload, old.Namespace, pod.Source.Successor(), old.Labels)
		c.revisionOf[old] = c.workload.NewRevision(template)
	}
	return c.revisionOf[old]
}
