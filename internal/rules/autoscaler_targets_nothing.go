package rules

import (
	"github.com/rollcast/rollcast/result"
)

var autoscalerTargetsNothing = Rule{
	ID: "autoscaler-targets-nothing", Severity: result.Warning, check: checkAutoscalerTargetsNothing,
	Doc: Doc{
		Summary: "An autoscaler names a workload that does not exist.",
		Symptoms: []string{
			"FailedGetScale: the HPA controller was unable to get the target's current scale",
			"the workload stays at 1 replica, below minReplicas",
		},
		Why: "The API server does not check scaleTargetRef. A chart that leaves replicas out for the autoscaler then runs one pod, " +
			"whatever the load and minReplicas.",
		Fires: "No workload has the target's kind and name, and one without an autoscaler has the same name, or one that starts " +
			"or ends with the other.",
		Quiet: "No name is that near, since the workload may be deployed from elsewhere; or a custom resource may create it.",
		Fix:   "Give the workload's own kind and name.",
	},
}

func checkAutoscalerTargetsNothing(p *pass) {
	for _, a := range p.Cluster.Set.Autoscalers {
		meant := p.Cluster.MeantBy(a)
		if meant == nil {
			continue
		}
		p.report(&a.Object, a.Target.Place, "%s scales nothing: there is no %s %q", name(&a.Object), a.TargetKind, a.Target.Value).
			involves(meant).label(meant.At, "the nearest, which has no autoscaler").
			help("set scaleTargetRef to kind %s and name %s", meant.Kind, meant.Name)
	}
}
