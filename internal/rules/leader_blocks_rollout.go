package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var leaderBlocksRollout = Rule{
	ID: "leader-blocks-rollout", Severity: result.Warning, check: checkLeaderBlocksRollout,
	Doc: Doc{
		Summary: "A new pod is ready only as the leader, and the old leader stays until it is ready.",
		Symptoms: []string{
			"Not the leader. Waiting.",
			"attempting to acquire leader lease, while the rollout waits for 1 old replicas pending termination",
		},
		Why: "A rolling update keeps an old pod until a new one is ready. If readiness waits for a lock that this old pod holds, " +
			"neither moves.",
		Fires: "A RollingUpdate Deployment must keep a pod available, and its readiness probe checks /tmp/operator-sdk-ready. It is " +
			"a note for --leader-elect with a TCP or gRPC readiness probe, as that port may open only with the lease.",
		Quiet:   "The strategy is Recreate, every pod may be unavailable, or readiness is an HTTP check, which standbys usually pass.",
		Fix:     "Let a standby pass its readiness probe. If it cannot, stop the old pod first.",
		Example: `strategy: {type: Recreate}`,
	},
}

func checkLeaderBlocksRollout(p *pass) {
	for w, restart := range p.rollouts() {
		if !isRollingDeployment(w) || restart.MaxUnavailable >= w.Count.Value {
			continue
		}
		for _, c := range w.Template.Containers {
			severity := result.Warning
			sign := c.Shows(manifest.ReadyOnceLeader)
			if sign == nil {
				severity = result.Note
				sign = c.Shows(manifest.ListensOnceLeader)
			}
			if sign == nil {
				continue
			}
			p.report(&w.Object, sign.Place, "a rollout of %s hangs if a pod is ready only as the leader", subject(w, c)).limits(w, restart).
				help("let a standby pass its readiness probe, or use the Recreate strategy").
				needs("to know whether a standby gets ready").Severity = severity
		}
	}
}
