package workload

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// AsItIs starts the controller of a workload that is not the subject of a run, with the pods that it has.
// A rollout that is under way goes on. UnderWay, if set, says how far each Pod of the input has come.
func AsItIs(run *engine.Run, owner *engine.Workload, underWay func(*cluster.Pod) engine.Moment) *Managed {
	if owner.RollingOut {
		m := inRollout(run, owner)
		m.carryOnAll(owner.Pods, underWay)
		m.SpecChanged(0)
		return m
	}
	m := atRest(run, owner)
	allRun := owner.AtRest.Available == len(owner.Pods) && owner.AtRest.Serving == len(owner.Pods)
	if d, isDeployment := m.controller.(*deployment); isDeployment && allRun && len(owner.Pods) > 0 && underWay == nil {
		d.adoptUntouched(len(owner.Pods))
		return m
	}
	for _, pod := range owner.Pods {
		m.Adopt(pod, m.Latest)
	}
	m.carryOnAll(owner.Pods, underWay)
	return m
}

// atRest makes a controller that will keep the pods that the workload has.
func atRest(run *engine.Run, owner *engine.Workload) *Managed {
	declared := owner.Declared
	kind := owner.Kind
	settings := SettingsOf(declared.Workload, owner.AtRest.Active, run.State.Cluster.Options.Version)
	settings.Strategy = manifest.RollingUpdate
	settings.InvalidSpec = nil // its ReplicaSets go on replacing pods
	settings.Paused = false
	settings.ProgressDeadline = 0
	start := controllers[kind.Controller]
	switch {
	case kind.StaysOnDrain || kind.Bare:
		start = newNoController
	case kind.Batch:
		start = newJob
	case declared.Foreign || !kind.Rolls():
		start = newCustomOwner
	case kind.Ordinals:
		settings.Replicas = min(declared.Scale.Replicas, engine.MaxPods)
	}
	m := manage(run, owner, settings, templateAtRest(run.State, owner), start)
	m.Latest.Created = len(owner.Pods)
	m.Pods.DeletionsCanHang = true
	return m
}

// IsRollingOut reports whether a dump shows pods of a template that is not the workload's latest.
func IsRollingOut(w *cluster.Workload) bool {
	if w.Rollout == nil || !w.Scales() || w.NeedsPlacing() || w.Running > engine.MaxPods {
		return false
	}
	latest := w.LatestRevision()
	noneMadeYet := w.Rollout.Updated == 0 && len(w.Sets) > 0
	return (latest != "" || noneMadeYet) && slices.ContainsFunc(w.ActivePods(), func(pod *cluster.Pod) bool {
		revision := w.RevisionOf(pod.Workload)
		return revision != "" && revision != latest
	})
}

// inRollout gives each pod the revision that it has, so that its own ReplicaSet or ordinal replaces it.
func inRollout(run *engine.Run, owner *engine.Workload) *Managed {
	state := run.State
	declared := owner.Declared
	settings := SettingsOf(declared.Workload, declared.Running, state.Cluster.Options.Version)
	settings.ProgressDeadline = 0 // passing it stops nothing
	if settings.Argo != nil {
		settings.Paused = true // it keeps its sets' sizes, which budgets count
	}
	latest := declared.LatestRevision()
	m := Manage(run, owner, settings, labelledTemplate(state, owner, declared.Workload, declared.App, declared.Template, latest))
	if newestIsBroken(state, owner, latest) {
		m.Latest.Template.NeverReady("the pods that have its newest template are not getting ready")
	}
	revisions := map[string]*engine.Revision{latest: m.Latest}
	revisionNamed := func(name string) *engine.Revision {
		if revisions[name] != nil {
			return revisions[name]
		}
		revisions[name] = m.Latest
		if app, known := state.Cluster.AppOfRevision(declared, name); known {
			revisions[name] = m.NewRevision(labelledTemplate(state, owner, declared.Workload, app, app.Template, name))
		}
		return revisions[name]
	}
	for _, pod := range owner.Pods {
		revision := revisionNamed(declared.RevisionOf(pod.Source.Workload))
		revision.Created++
		m.Adopt(pod, revision)
	}
	m.Restore(Progress{Oldest: revisionNamed(declared.Rollout.CurrentRevision)})
	m.Pods.DeletionsCanHang = true
	return m
}

// newestIsBroken reports whether the latest template has a pod that is stuck, and none that is ready.
func newestIsBroken(state *engine.State, owner *engine.Workload, latest string) bool {
	stalled := false
	for _, pod := range owner.Pods {
		if !pod.Active() || owner.Declared.RevisionOf(pod.Source.Workload) != latest {
			continue
		}
		if pod.Ready {
			return false
		}
		stalled = stalled || state.StageOf(pod).Stage == engine.Stalled
	}
	return stalled
}

func (m *Managed) carryOnAll(pods []*engine.Pod, underWay func(*cluster.Pod) engine.Moment) {
	for _, pod := range pods {
		m.carryOn(pod, underWay)
	}
}

// carryOn plays what a pod of the input was in the middle of.
func (m *Managed) carryOn(pod *engine.Pod, underWay func(*cluster.Pod) engine.Moment) {
	if underWay != nil && pod.Source != nil && !pod.Finished {
		if moment := underWay(pod.Source); moment.Stage != engine.Unplaced {
			m.Pods.Continue(pod, moment)
			return
		}
	}
	switch {
	case pod.Terminating:
		m.Pods.ShutDown(pod)
	case !pod.Active() || pod.Ready:
	case !pod.Started:
		m.run.Queue.Add(pod)
	case pod.Node != nil && !pod.Node.NotReady:
		m.Pods.Continue(pod, m.run.State.StageOf(pod))
	}
}
