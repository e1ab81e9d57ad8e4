package rules

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

var hookWaitsForRelease = Rule{
	ID: "hook-waits-for-release", Severity: result.Warning, check: checkHookWaitsForRelease,
	Doc: Doc{
		Summary: "A hook and the rest of its release wait for each other.",
		Symptoms: []string{
			"INSTALLATION FAILED: failed pre-install: timed out waiting for the condition",
			"CreateContainerConfigError: secret not found, in a pre-install hook",
			"pods stay in Init:0/1, and the post-install Job is never created",
		},
		Why: "A pre-install hook runs before any plain object of its release exists. Under --wait, Flux or Argo CD, a post-install " +
			"hook runs only once the workloads are ready. Upgrades often hide this, as what is needed is there from the last one.",
		Fires: "A workload needs a post-install Job, by rollcast/needs or by naming it in an init container's command. Or a pre-install " +
			"hook needs a Secret, ConfigMap, ServiceAccount, claim or workload of the same target. It is an error in a release that it stops.",
		Quiet: "The Job is no hook; what is needed is a hook that runs no later, is optional, or is not in the input.",
		Fix:   "Make the hook a plain Job or an init container, or make what it needs an earlier hook.",
		Example: `annotations:                     # on the Secret that the hook needs
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: "-10"`,
	},
}

func checkHookWaitsForRelease(p *pass) {
	if r := p.Release; r != nil {
		for _, culprit := range r.Culprits {
			if need := culprit.WaitsFor; need != nil && (culprit.IsHook || need.On.IsHook) {
				f := p.reportDeadlock(culprit.Workload, cluster.Dependency{On: need.On.Object, At: need.At}, need.On.Phase == whatif.After)
				f.Severity = result.Error
				f.ifToolIsRight(p)
			}
		}
		return
	}
	for _, w := range p.Cluster.Workloads {
		for _, dependency := range p.Cluster.DependenciesOf(w) {
			on := dependency.On
			isLater := !on.IsHook() || on.RunsAfterInstall() || on.RunsBeforeInstall() && on.SyncWave() > w.SyncWave()
			switch {
			case p.fired(p.rule, &w.Object) || on.UID != "":
			case w.Rolls() && !w.IsHook() && on.RunsAfterInstall():
				p.reportDeadlock(w, dependency, true)
			case w.RunsBeforeInstall() && isLater:
				p.reportDeadlock(w, dependency, false)
			}
		}
	}
}

func (p *pass) reportDeadlock(w *cluster.Workload, dependency cluster.Dependency, isPostHook bool) *finding {
	on := dependency.On
	if isPostHook {
		return p.report(&w.Object, dependency.At, "%s waits for the hook %q, which runs only once it is ready", name(&w.Object), on.Name).
			label(on.At, "runs after the release").note("this hangs under helm --wait, Flux and Argo CD, which wait for the workloads first").
			help("make %s a plain Job, or do its work in an init container", on.Name)
	}
	return p.report(&w.Object, dependency.At, "the hook %q needs %s, which a first install creates only after it", w.Name, name(on)).
		label(on.At, "is sent after the hook").
		help("make the hook a plain Job or an init container, or make %s a hook of lower weight", on.Name)
}
