package rules

import (
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

var updateRefused = Rule{
	ID: "update-refused", Severity: result.Error, check: checkUpdateRefused,
	Doc: Doc{
		Summary: "A valid manifest is refused because it is applied on the server, over a field that the tool does not own.",
		Symptoms: []string{
			"Apply failed with 1 conflict: conflict with \"kube-controller-manager\" with subresource \"scale\": .spec.replicas",
			"spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'",
		},
		Why: "An apply on the server, as Helm 4 and Flux make it, removes or overwrites only what the same tool has set. " +
			"A count that an autoscaler has moved belongs to the autoscaler, and a block that was filled in by default to nobody.",
		Fires: "In release or diff, with a tool that applies on the server: replicas is written and an autoscaler has moved it; or a " +
			"Deployment changes to Recreate, and its last manifest had no rollingUpdate block.",
		Quiet: "The tool applies on the client. For replicas, it forces conflicts, as Argo CD and Flux do.",
		Fix:   "Leave replicas out under an autoscaler. For Recreate, first release a written rollingUpdate block, and change the type after that.",
		Example: `strategy:                        # first this, so that the tool owns the block
  type: RollingUpdate
  rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}`,
	},
}

func checkUpdateRefused(p *pass) {
	for _, c := range p.refused(whatif.ReplicasConflict) {
		p.report(c.Object, c.Refusal.At, "the API server refuses to update %s: its autoscaler owns replicas", name(c.Object)).
			label(c.Refusal.At, "the autoscaler has moved it to %d", c.PodsBefore).
			note("only an apply on the server conflicts; Helm 4 makes one unless Helm 3 installed the release").
			help("remove replicas, and the autoscaler's count stays").
			ifToolIsRight(p)
	}
	for _, c := range p.refused(whatif.RollingUpdateStays) {
		p.report(c.Object, c.Refusal.At, "the API server refuses to update %s: Recreate may not have the rollingUpdate block that it stores", name(c.Object)).
			label(c.Refusal.At, "it was RollingUpdate, with that block filled in by default").
			note("an apply on the server removes only what the same tool has set").
			help("first release a written rollingUpdate block, or patch the strategy by hand").
			ifToolIsRight(p)
	}
}

// ifToolIsRight makes a warning of what rests on a guess at the tool.
func (f *finding) ifToolIsRight(p *pass) *finding {
	if !p.Release.ToolIsAssumed {
		return f
	}
	f.Severity = result.Warning
	return f.note("this is for --with %s, which is only assumed", p.Release.Tool)
}
