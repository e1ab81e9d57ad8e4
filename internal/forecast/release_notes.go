package forecast

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var (
	unknownRuntime = sentence{
		opening: "The runtime of ",
		closing: " is unknown and counts as 0s. Give it with --runtime or the rollcast/runtime annotation.",
	}
	promotedAtOnce  = sentence{opening: "Someone is taken to promote ", closing: " at once, wherever it waits for that."}
	unknownTemplate = sentence{opening: "The pod template of ", closing: " has a placeholder, whose value may change too, and then restarts it."}
	assumedTool     = sentence{opening: "Nothing says what deploys these manifests, so --with ", closing: " is assumed."}
	notMeasured     = sentence{opening: "The models of Argo CD and Flux follow their source, and are not measured."}
	helm4           = sentence{opening: "Helm is Helm 4 with --wait, on a release that it installed itself; --with helm3 gives the older one."}
)

// IsAboutRelease reports whether an assumption is one that a check of the same files does not make.
func IsAboutRelease(assumption string) bool {
	return slices.ContainsFunc([]sentence{unknownRuntime, promotedAtOnce, unknownTemplate, assumedTool, notMeasured, helm4}, func(s sentence) bool {
		_, _, ok := s.read(assumption)
		return ok
	})
}

// sentences gathers those that are about some of a release's objects.
type sentences struct {
	changes []*whatif.Change
	all     []string
}

// add gives the format the names of the changes that it applies to, if there are any.
func (s *sentences) add(format string, applies func(*whatif.Change) bool) {
	const mostNamed = 3
	var names []string
	for _, c := range s.changes {
		if applies(c) && (len(names) == 0 || names[len(names)-1] != c.Object.Name) {
			names = append(names, c.Object.Name)
		}
	}
	if len(names) > 0 {
		s.all = append(s.all, fmt.Sprintf(format, words.List(names, mostNamed)))
	}
}

func (s *sentences) addIf(condition bool, text string) {
	if condition {
		s.all = append(s.all, text)
	}
}

// releaseNotes explain what is surprising.
func (r *release) releaseNotes(released *sim.Released) []string {
	s := sentences{changes: r.plan.Changes}
	settings := r.plan.Settings
	manner := settings.Manner()
	for _, c := range r.plan.Changes {
		if c.ResetsAutoscaler && c.Refusal == nil {
			s.all = append(s.all, fmt.Sprintf("The apply sets the replicas of %s from %d to %d at once, whatever its autoscaler and maxUnavailable.",
				c.Object.Name, c.PodsBefore, c.Spec.Replicas))
		}
	}
	fightsAutoscaler := func(c *whatif.Change) bool {
		return c.Running != nil && c.Running.UID == "" && c.Running.Autoscaler != nil && c.Running.Autoscaler.Current.Value == 0 &&
			!c.HasLeft && c.Refusal == nil && !c.ResetsAutoscaler && c.Spec.Workload.Replicas.Written && !manner.KeepsReplicas(c.Object)
	}
	conflicts := func(c *whatif.Change) bool { return manner.OnServer(c.Object) && !manner.ForcesConflicts }
	s.add("If an autoscaler has scaled %s up, the written replicas are refused as a conflict. --live shows whether it has.",
		func(c *whatif.Change) bool { return fightsAutoscaler(c) && conflicts(c) })
	s.add("If an autoscaler has scaled %s up, the apply sets the written replicas again at once. --live shows whether it has.",
		func(c *whatif.Change) bool { return fightsAutoscaler(c) && !conflicts(c) })
	s.add("The change of %s to Recreate is refused unless the last manifest had a rollingUpdate block, which a cluster does not show.",
		func(c *whatif.Change) bool {
			return c.Running != nil && c.Running.UID != "" && !c.HasLeft && manner.OnServer(c.Object) &&
				c.Spec.Strategy.Value == manifest.Recreate && c.Running.Strategy.Value == manifest.RollingUpdate
		})
	s.add("The tool deletes %s and creates it again, so all its pods go at once.", func(c *whatif.Change) bool { return c.IsRecreated && c.Rolls() })
	s.add("The tool does not wait for an Argo Rollout, so it ends whatever becomes of %s.", func(c *whatif.Change) bool {
		return c.Rolls() && !c.HasLeft && c.IsActive() && c.Spec.Argo != nil && settings.Tool != sim.ArgoCD
	})
	s.add("Hook annotations mean nothing to this tool, so it starts %s with the rest.", func(c *whatif.Change) bool {
		return c.Runs && !c.IsHook && (len(c.Object.HelmEvents()) > 0 || c.Object.Annotations.Get(manifest.ArgoHook).Written)
	})
	hasFailed := released.Outcome == result.TimedOut || released.Outcome == result.Failed
	s.addIf(hasFailed && r.cluster.MayAddNodes(), "The cluster has a node autoscaler, which is not simulated. It may add room for a Pending pod.")
	if settings.Tool == sim.Flux {
		const mostNamed = 3
		s.addIf(released.Outcome != result.Complete && settings.FluxAction().Retries != 0,
			"Flux then undoes the release and tries again, as remediation.retries says. That is not forecast.")
		s.addIf(len(settings.Deployer.DependsOn) > 0,
			"Times count from when what it depends on is Ready: "+words.List(settings.Deployer.DependsOn, mostNamed)+".")
	}
	return s.all
}

func (r *release) releaseAssumptions(toolIsAssumed bool) []string {
	var starting []*cluster.Workload
	for _, c := range r.plan.Changes {
		if c.Rolls() && !c.HasLeft && c.IsActive() {
			starting = append(starting, c.Workload)
		}
	}
	s := sentences{changes: r.plan.Changes}
	settings := r.plan.Settings
	s.addIf(toolIsAssumed, assumedTool.about(settings.Tool.Name))
	s.addIf(!settings.Tool.Measured, notMeasured.about(""))
	s.addIf(settings.Tool == sim.Helm && !toolIsAssumed && len(starting) > 0, helm4.about(""))
	s.addIf(r.deploy.Old.Snapshot != nil, "A snapshot keeps too little of a pod template, so only a new image is seen to restart a workload.")
	s.addIf(r.deploy.Cluster != nil && len(r.deploy.Old.Objects()) == 0 && !settings.Install,
		"A cluster does not show which of its objects have left the release, so none is deleted.")
	s.add(unknownRuntime.about("%s"), func(c *whatif.Change) bool { return c.Runs && !c.Runtime.Written })
	s.add(promotedAtOnce.about("%s"), func(c *whatif.Change) bool {
		return c.HasNewTemplate && c.Workload.Argo != nil && slices.ContainsFunc(c.Workload.Argo.Steps, manifest.Step.NeverEnds)
	})
	s.add(unknownTemplate.about("%s"), func(c *whatif.Change) bool {
		return c.Running != nil && !c.HasLeft && !c.HasNewTemplate && c.Workload.HasPlaceholderInTemplate()
	})
	for _, name := range slices.Sorted(maps.Keys(r.cluster.Options.Needs)) {
		isThere := slices.ContainsFunc(r.chosen, func(w *cluster.Workload) bool { return w.Name == name })
		s.addIf(name != "" && !isThere, fmt.Sprintf("--needs is about %q, and there is no Job or workload of that name.", name))
	}
	return slices.Concat(s.all, r.rolloutAssumptions(starting))
}
