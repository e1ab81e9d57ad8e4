package rules

import (
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var jobDiesOnEviction = Rule{
	ID: "job-dies-on-eviction", Severity: result.Note, check: checkJobDiesOnEviction,
	Doc: Doc{
		Summary: "One eviction fails the whole Job.",
		Symptoms: []string{
			"BackoffLimitExceeded: Job has reached the specified backoff limit, with no error in the logs",
			"a Job fails whenever the autoscaler removes a node",
		},
		Why: "A pod that a drain or a scale-down evicts counts as a failure, and with backoffLimit 0 none is allowed.",
		Fires: "A Job or CronJob has backoffLimit 0. It is a warning if the input shows a node autoscaler that may evict it, or " +
			"rollcast/runtime is 10 minutes or more.",
		Quiet: "Its podFailurePolicy ignores DisruptionTarget, a budget selects it, it is a deploy hook, or it opts out of the autoscaler's evictions.",
		Fix:   "If it is safe to run twice, ignore disruptions. If not, opt out of the autoscaler's evictions.",
		Example: `podFailurePolicy:
  rules:
    - action: Ignore
      onPodConditions: [{type: DisruptionTarget}]`,
	},
}

func checkJobDiesOnEviction(p *pass) {
	const longRun = 600
	for _, w := range p.Cluster.Workloads {
		if !w.IsBatch() || w.Foreign || w.Retries.BackoffLimit.Value != 0 || w.IsHook() || len(w.Budgets) > 0 || !makesPods(w) {
			continue
		}
		ignoresIt := func(rule manifest.FailureRule) bool { return rule.OnDisruption && rule.Action.Value == "Ignore" }
		evictor := p.Cluster.EvictorOf(w)
		if slices.ContainsFunc(w.Retries.Rules, ignoresIt) || evictor == nil && cluster.OptsOutOfEviction(w.Template) {
			continue
		}
		f := p.report(&w.Object, w.Retries.BackoffLimit.Place, "%s fails for good if its pod is evicted", name(&w.Object)).
			label(w.Retries.BackoffLimit.Place, "an eviction counts as a failure").
			help("if it is safe to run twice, add a podFailurePolicy that ignores DisruptionTarget").
			needs("to know whether it is safe to run twice")
		if runtime := p.Cluster.WorkOf(w).Runtime; runtime.Max >= longRun {
			f.label(runtime.Place, "it runs for %s", runtime.Time).Severity = result.Warning
		}
		if evictor != nil {
			f.note("%s may evict it to remove a node", evictor.Name).Severity = result.Warning
			f.Help += "; if not, annotate its pods with " + evictor.OptOut()
		}
	}
}
