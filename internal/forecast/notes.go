package forecast

import (
	"fmt"
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// notes explain what people find surprising in a rollout, and name what could go worse than the typical run.
func (f *Forecaster) notes(scenario whatif.Scenario, r *result.Rollout) []string {
	w := scenario.Workload
	spec := scenario.Last()
	var notes []string
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if problem := w.Rejection(); problem != nil {
		add("The API server would reject this manifest (%s: %s), so this is the nearest valid reading of it.", problem.At, problem.Message)
	}
	if r.MinServing < r.MinReady {
		add("No readiness probe waits for the application, so pods count as ready before they can serve: %d serve while at least %d are ready.",
			r.MinServing, r.MinReady)
	}
	if r.FinishesAfter != nil {
		add("Kubernetes carries on past the deadline and finishes after %s, unless a deploy tool rolls back first.", words.Seconds(*r.FinishesAfter))
	}
	if i := slices.IndexFunc(r.Timeline, func(s result.Step) bool { return s.Action == "deadline" }); i >= 0 && r.Outcome != result.DeadlineExceeded && r.Outcome != result.Aborted {
		add("The progress deadline passed at %s, before the last event; a pipeline watching then would have failed.", words.Seconds(r.Timeline[i].At))
	}
	if r.Outcome == result.Paused && spec.Argo != nil && !spec.Paused.Value {
		add("To see what follows, add an event such as --at 10m:promote after --at 0s:restart.")
	}
	if r.Outcome == result.Complete && r.Final.Old > 0 && spec.Argo == nil {
		add("The partition keeps %s on the old revision.", words.Count(r.Final.Old, "pod"))
	}
	pod := f.pod(spec.App)
	if trouble := pod.Life(kubelet.Typical).Trouble; trouble != "" && r.Outcome == result.Complete && r.Final.New > 0 {
		add("It is reported as complete, but %s.", trouble)
	}
	for _, c := range pod.Containers {
		if c.Role != manifest.Init && pod.Survives(c) == result.SurvivesSometimes {
			add("Container %q needs %s and a probe kills it at %s, so after an image pull some pods restart, and take that much longer.",
				c.Name, pod.Times(c).Startup, words.Between(kubelet.KillWindow(kubelet.Guard(c))))
		}
	}
	switch a := w.Autoscaler; {
	case w.IsHeldByKEDA():
		add("%s %q is paused, and holds the count at %d.", a.Kind, a.Name, w.Count.Value)
	case w.CountFrom == cluster.FromAutoscaler:
		add("%s %q owns the count, so this starts from its floor of %d; --replicas plays another count, up to its %d.", a.Kind, a.Name, w.Count.Value, a.Max.Value)
	}
	return append(notes, f.placementNotes(w, spec, r)...)
}

// placementNotes name the obstacles that the simulation could not see.
func (f *Forecaster) placementNotes(w *cluster.Workload, spec whatif.Spec, r *result.Rollout) []string {
	if spec.Descriptor().ReplacesInPlace() || r.Outcome != result.Complete || r.MaxUnavailable >= r.Replicas {
		return nil
	}
	var notes []string
	if len(w.SingleNodeClaims) > 0 {
		notes = append(notes, fmt.Sprintf("Claim %q attaches to one node, and volumes are not simulated: "+
			"a new pod on another node hangs with a Multi-Attach error.", w.SingleNodeClaims[0].Name))
	}
	if f.sim.HasNodes() || r.MaxUnavailable > 0 {
		return notes
	}
	if term := w.SelfAntiAffinity(); term != nil {
		notes = append(notes, fmt.Sprintf("Its anti-affinity needs %d values of the node label %s; with fewer, the rollout never moves.",
			r.Replicas+1, path.Base(term.TopologyKey.Value)))
	} else if ports := spec.Template.HostPorts(); len(ports) > 0 {
		notes = append(notes, fmt.Sprintf("Host port %d needs %d nodes; with fewer, the rollout never moves.", ports[0].Host.Value, r.Replicas+1))
	}
	return notes
}
