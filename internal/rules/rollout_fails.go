package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

var rolloutFails = Rule{
	ID: "rollout-fails", Severity: result.Error, check: checkRolloutFails,
	Doc: Doc{
		Summary: "The forecast of a rollout does not finish.",
		Symptoms: []string{
			"Waiting for deployment \"web\" rollout to finish: 1 old replicas are pending termination",
			"0/3 nodes are available: 3 Insufficient cpu",
		},
		Why: "A rollout moves only while new pods are created, placed and get ready. When the nodes or a quota have no room " +
			"for them, it waits for ever, and a Deployment is reported as failed at its progress deadline.",
		Fires: "The simulated restart is stuck or passes its deadline, and no other error or warning explains that; or " +
			"Argo Rollouts' controller would refuse the spec.",
		Quiet: "It is paused or held, or the failure rests on an unknown: a placeholder, a start time that is only " +
			"measured, an assumed number of nodes, or room that a node autoscaler may add.",
		Fix: "The finding gives the simulator's reason, and `rollcast rollout --workload NAME` shows each step. Where only " +
			"the extra pod has no room, roll in place.",
	},
}

func checkRolloutFails(p *pass) {
	for w, restart := range p.rollouts() {
		if invalid := w.InvalidSpec; invalid != nil {
			p.report(&w.Object, invalid.At, "Argo Rollouts refuses %s, so nothing rolls out: %s", name(&w.Object), invalid.Message).help("%s", invalid.Help)
			continue
		}
		isHeld := w.Paused.Value || w.Strategy.Value == manifest.OnDelete
		isUncertain := len(restart.Unknown) > 0 || w.CountFrom == cluster.FromAssumption
		if restart.Outcome == result.Paused && !isHeld { // what follows the promotion can fail too
			restart = cmp.Or(p.Simulate(whatif.RestartOf(w).Promoted()), restart)
		}
		if !restart.Outcome.Failed() || isHeld || isUncertain || p.failureIsExplained(w) || p.completesAsDeclared(w) || p.completesOnNewNodes(w) {
			continue
		}
		outcome := "never finishes"
		if restart.Outcome != result.Stuck {
			outcome = "is reported as failed"
		}
		f := p.report(&w.Object, w.At, "a rollout of %s %s", name(&w.Object), outcome).count(w).
			note("%s", strings.TrimSuffix(*restart.Reason, "."))
		switch {
		case p.pod(w).Life(kubelet.Typical).Trouble != "":
			f.readyTime(w).help("mend what keeps the new pods from getting ready")
		case p.completesInPlace(w):
			f.help("make room for the extra pod, or roll in place with maxSurge: 0 and maxUnavailable: 1").fixInPlace(w)
		case w.Argo != nil && w.Argo.Switches:
			f.help("make room for its stable and its new pods together; `rollcast rollout --workload %s` shows each step", w.ID())
		default:
			f.help("make room for all of its pods, or lower their number or their requests; `rollcast rollout --workload %s` shows each step", w.ID())
		}
	}
}

func (p *pass) failureIsExplained(w *cluster.Workload) bool {
	causes := []*Rule{&invalidField, &placementBlocksSurge, &podSecurityRefuses, &quotaNeedsRequests, &quotaBlocksSurge, &deadlineTooShort}
	if p.pod(w).Life(kubelet.Typical).Trouble != "" {
		causes = append(causes, &livenessKillsStartup, &livenessTooTight, &probePortUndeclared)
	}
	return slices.ContainsFunc(causes, func(rule *Rule) bool { return p.fired(rule, &w.Object) })
}

// completesAsDeclared reports whether it takes a measured time, which is only an upper bound, to make the rollout fail.
func (p *pass) completesAsDeclared(w *cluster.Workload) bool {
	scenario := whatif.RestartOf(w)
	scenario.Spec.App = w.App.AsDeclared()
	return w.Measured != nil && p.completes(scenario)
}

func (p *pass) completesOnNewNodes(w *cluster.Workload) bool {
	scenario := whatif.RestartOf(w)
	scenario.Roomy = true
	return p.Cluster.MayAddNodes() && p.completes(scenario)
}

func (p *pass) completesInPlace(w *cluster.Workload) bool {
	scenario, err := whatif.RestartOf(w).Try([]string{"maxSurge=0", "maxUnavailable=1"}, p.Cluster.Options.Version)
	return err == nil && p.completes(scenario)
}

func (p *pass) completes(scenario whatif.Scenario) bool {
	played := p.Simulate(scenario.Promoted())
	return played != nil && played.Outcome == result.Complete
}
