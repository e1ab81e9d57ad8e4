package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var rolloutHeld = Rule{
	ID: "rollout-held", Severity: result.Note, check: checkRolloutHeld,
	Doc: Doc{
		Summary: "A template change will not reach every pod.",
		Symptoms: []string{
			"kubectl apply says \"configured\", and the pods keep the old image",
		},
		Why: "A pause, OnDelete and a partition each hold a rollout back on purpose, and are easily left behind. A paused " +
			"Deployment still scales, with the old template.",
		Fires: "A Deployment is paused, the update strategy is OnDelete, or a StatefulSet has a partition above 0.",
		Quiet: "The workload has a controller of its own, which drives its updates.",
		Fix:   "Resume the Deployment, lower the partition, or delete the pods one by one.",
	},
}

func checkRolloutHeld(p *pass) {
	for w := range p.rollouts() {
		switch {
		case w.Owner != nil:
		case w.Paused.Value && w.Argo != nil:
			p.report(&w.Object, w.Paused.Place, "%s is paused, so a template change reaches no pod", name(&w.Object)).
				help("remove paused, or run kubectl argo rollouts promote")
		case w.Paused.Value:
			p.report(&w.Object, w.Paused.Place, "%s is paused, so a template change reaches no pod", name(&w.Object)).
				note("it still scales, with the old template").help("remove paused, or run kubectl rollout resume")
		case w.Strategy.Value == manifest.OnDelete:
			p.report(&w.Object, w.Strategy.Place, "a template change of %s reaches a pod only when that pod is deleted", name(&w.Object)).
				help("use RollingUpdate, or delete the pods one by one after each change")
		case w.Partition.Value > 0:
			p.report(&w.Object, w.Partition.Place, "a template change of %s leaves %d of %d pods on the old revision",
				name(&w.Object), min(w.Partition.Value, w.Count.Value), w.Count.Value).count(w).help("set partition: 0 to finish the rollout")
		}
	}
}
