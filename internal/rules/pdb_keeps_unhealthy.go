package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var pdbKeepsUnhealthy = Rule{
	ID: "pdb-keeps-unhealthy", Severity: result.Note, check: checkPdbKeepsUnhealthy,
	Doc: Doc{
		Summary: "Pods that are already broken can hold a drain for ever.",
		Symptoms: []string{
			"Cannot evict pod as it would violate the pod's disruption budget, for a pod in CrashLoopBackOff",
		},
		Why: "By default a pod that is not ready can be evicted only while the budget is met. When an application is down, " +
			"its pods therefore pin their nodes, though evicting them would cost nothing.",
		Fires: "A budget over a Deployment does not set unhealthyPodEvictionPolicy.",
		Quiet: "The policy is set to either value, the budget selects only StatefulSets, another rule fired for it, or " +
			"--kube-version is below 1.27.",
		Fix: "Let pods that are not ready go at any time.",
		Example: `spec:
  unhealthyPodEvictionPolicy: AlwaysAllow`,
	},
}

func checkPdbKeepsUnhealthy(p *pass) {
	for b, workloads := range p.budgets() {
		reported := slices.ContainsFunc([]*Rule{&pdbBlocksDrain, &pdbOverlap, &pdbUnneeded, &selectorTooBroad, p.rule},
			func(rule *Rule) bool { return p.fired(rule, &b.Object) })
		deployments := slices.DeleteFunc(workloads, func(w *cluster.Workload) bool { return !w.RolledBy(manifest.DeploymentController) && w.Argo == nil })
		if reported || len(deployments) == 0 || b.UnhealthyPolicy.Written || !p.Cluster.Options.Version.Has(manifest.UnhealthyPolicy) {
			continue
		}
		f := p.report(&b.Object, b.UnhealthyPolicy.Place, "under budget %q, crashing pods of %s can hold a drain for ever", b.Name, names(deployments))
		setting(f, b.UnhealthyPolicy).involves(deployments...).help("set unhealthyPodEvictionPolicy: AlwaysAllow").
			fix("", "let pods that are not ready be evicted", "a pod that is still starting can be evicted too", b.Set(b.UnhealthyPolicy.Place, manifest.AlwaysAllow))
	}
}
