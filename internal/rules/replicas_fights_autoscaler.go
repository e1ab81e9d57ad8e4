package rules

import (
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var replicasFightsAutoscaler = Rule{
	ID: "replicas-fights-autoscaler", Severity: result.Warning, check: checkReplicasFightsAutoscaler,
	Doc: Doc{
		Summary: "Every apply resets the count that an autoscaler owns.",
		Symptoms: []string{
			"pods are terminated and scaled back up on every deploy",
			"Argo CD shows OutOfSync on replicas",
		},
		Why: "An apply writes spec.replicas back. The surplus pods are deleted at once, whatever maxUnavailable or a " +
			"budget says, until the autoscaler's next pass.",
		Fires: "spec.replicas is set on a workload that a HorizontalPodAutoscaler or a KEDA ScaledObject targets.",
		Quiet: "The object was read from a cluster, where the field is always set.",
		Fix: "Remove spec.replicas. The first apply without it can drop to 1 pod, so hand the field over first, with " +
			"kubectl apply edit-last-applied.",
	},
}

func checkReplicasFightsAutoscaler(p *pass) {
	for _, w := range p.Cluster.Workloads {
		if a := w.Autoscaler; a != nil && w.Replicas.Written && w.UID == "" {
			f := p.report(&w.Object, w.Replicas.Place, "each apply resets %s to %s, whatever its autoscaler chose", name(&w.Object), words.Count(w.Replicas.Value, "replica")).
				label(a.Target.Place, "%s keeps it between %d and %d", name(&a.Object), a.Min.Value, a.Max.Value).
				help("remove replicas; first drop it with `kubectl apply edit-last-applied`, or the next apply falls to 1 pod")
			f.about = append(f.about, &a.Object)
		}
	}
}
