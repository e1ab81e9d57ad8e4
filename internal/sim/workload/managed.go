package workload

import (
	"cmp"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// Managed is a workload under its controller, during a run.
type Managed struct {
	// replicas and first are what Pods and the first Latest point to. Each change to a pod looks at both.
	replicas engine.Replicas
	first    engine.Revision
	// resting is the one set of a Deployment that has nothing else to do, or nil. Until the spec changes,
	// it is told of each change in the controller's place, and a sync does nothing.
	resting   *replicaSet
	run       *engine.Run
	syncTimer engine.Timer
	logsNodes bool
	// AfterSync, if set, is called whenever the controller has acted.
	AfterSync func()
	Pods      *engine.Replicas
	// Narrator is nil unless a timeline is kept.
	Narrator Narrator
	// Latest and Settings are its spec. Whoever changes them calls SpecChanged.
	Latest   *engine.Revision
	Settings Settings

	Name       string
	FailedJobs []JobFailure
	// changedNodes are those that have gained or lost an active pod since logsNodes was set.
	changedNodes []*engine.Node

	controller Controller
	revisions  int
}

// A Narrator takes a controller's account of its steps.
type Narrator interface {
	Step(action, message, why string)
	// Wait says why the controller can do no more for now.
	Wait(message, why string)
}

// Manage starts a workload's controller, with no pods and one revision.
func Manage(run *engine.Run, owner *engine.Workload, settings Settings, template *engine.PodTemplate) *Managed {
	return manage(run, owner, settings, template, controllers[settings.Kind.Controller])
}

func manage(run *engine.Run, owner *engine.Workload, settings Settings, template *engine.PodTemplate, start func(*Managed) Controller) *Managed {
	m := &Managed{Name: owner.Declared.Name, Settings: settings, run: run, first: engine.Revision{Number: 1, Template: template}, revisions: 1}
	m.replicas = run.NewReplicas(owner, m)
	m.Pods = &m.replicas
	m.Latest = &m.first
	m.syncTimer = run.Clock.NewTimer(m.sync)
	m.controller = start(m)
	return m
}

// NextRevision is the number that NewRevision will give.
func (m *Managed) NextRevision() int { return m.revisions + 1 }

// NewRevision numbers a template. It does not make it the latest.
func (m *Managed) NewRevision(template *engine.PodTemplate) *engine.Revision {
	m.revisions++
	return &engine.Revision{Number: m.revisions, Template: template}
}

// Adopt hands the controller a pod that exists when the run begins.
func (m *Managed) Adopt(pod *engine.Pod, revision *engine.Revision) {
	m.Pods.Add(pod, revision)
	m.controller.Adopt(pod)
}

// Restore comes after the pods of a rollout that is under way are adopted.
func (m *Managed) Restore(progress Progress) {
	if controller, keepsMore := m.controller.(restorer); keepsMore {
		controller.restore(progress)
	}
}

// SpecChanged has the controller act after a delay.
func (m *Managed) SpecChanged(delay float64) {
	m.resting = nil
	m.controller.SpecChanged()
	m.syncAfter(delay)
}

// Delete removes the workload. The garbage collector then deletes all its pods at once.
func (m *Managed) Delete() {
	m.resting = nil
	m.controller = noController{}
	m.DeletePods()
}

// DeletePods deletes them all, behind the controller's back.
func (m *Managed) DeletePods() {
	for _, pod := range m.Pods.Pods {
		if pod.Active() {
			m.Pods.Delete(pod, "its owner is deleted")
		}
	}
}

// Status is how the rollout stands.
func (m *Managed) Status() Status { return m.controller.Status() }

// SuccessorOf is the template that a pod's replacement gets.
func (m *Managed) SuccessorOf(pod *engine.Pod) *engine.PodTemplate {
	if controller, differs := m.controller.(succeeder); differs {
		return controller.successorOf(pod).Template
	}
	return cmp.Or(pod.Revision, m.Latest).Template // an untouched pod has none
}

// OldPods counts the active pods that are not of the latest revision.
func (m *Managed) OldPods() int { return m.Pods.Tally.Active - m.Latest.Tally.Active }

// PodChanged implements engine.Owner.
func (m *Managed) PodChanged(pod *engine.Pod, before engine.PodState) {
	if m.logsNodes && pod.Node != nil && (pod.Active() != before.Active() || pod.Node != before.Node) {
		m.changedNodes = append(m.changedNodes, pod.Node)
	}
	if m.resting != nil {
		m.resting.podChanged(pod, before)
	} else {
		m.controller.PodChanged(pod, before)
	}
	m.syncAfter(m.run.Delays.Notice)
}

// MinReadySeconds implements engine.Owner.
func (m *Managed) MinReadySeconds() int { return m.Settings.MinReadySeconds }

// AvailableAfter implements engine.Owner.
func (m *Managed) AvailableAfter() float64 { return m.controller.AvailableAfter() }

func (m *Managed) syncAfter(delay float64) { m.syncTimer.Start(delay) }

func (m *Managed) syncNow() { m.syncAfter(0) }

func (m *Managed) sync() {
	if m.resting == nil {
		m.controller.Sync()
	}
	if m.AfterSync != nil {
		m.AfterSync()
	}
}

// create returns nil if the pod is refused.
func (m *Managed) create(revision *engine.Revision, ordinal int, target *engine.Node, why string) *engine.Pod {
	request := engine.PodRequest{Revision: revision, Ordinal: ordinal, TargetNode: target, Why: why}
	if target != nil || m.Settings.Kind.Ordinals { // any other can be named later, and few are
		request.Name = PodName(m.Name, m.Settings, revision.Number, ordinal, target)
	}
	return m.Pods.Create(request)
}

// NameOf implements engine.Owner.
func (m *Managed) NameOf(pod *engine.Pod) string {
	return PodName(m.Name, m.Settings, pod.Revision.Number, pod.Ordinal, nil)
}
