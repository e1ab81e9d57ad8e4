package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var pdbBlocksDrain = Rule{
	ID: "pdb-blocks-drain", Severity: result.Error, check: checkPdbBlocksDrain,
	Doc: Doc{
		Summary: "A budget allows no eviction, so a drain never ends.",
		Symptoms: []string{
			"Cannot evict pod as it would violate the pod's disruption budget",
			"ALLOWED DISRUPTIONS is 0",
			"PodEvictionFailure or PodDrainFailure during a node upgrade",
		},
		Why: "An eviction must leave the required pods healthy, and a drain never adds a pod first. Percentages round up, " +
			"so minAvailable: 80% needs every pod up to 4 replicas. Under an autoscaler, what counts is the floor.",
		Fires: "A budget over a Deployment or StatefulSet allows no eviction with every replica healthy. It is a warning if " +
			"an operator manages the budget, and a note if that operator is known to move the pod itself.",
		Quiet: "At least one eviction is allowed at the autoscaler's floor, or the budget selects nothing, or only Job or " +
			"DaemonSet pods.",
		Fix: "Allow one pod to go. If every pod is needed, add a replica or raise the autoscaler's floor.",
		Example: `spec:
  maxUnavailable: 1`,
	},
}

func checkPdbBlocksDrain(p *pass) {
	for b, workloads := range p.budgets() {
		status := b.AtRest()
		limit := b.Limit()
		scaled := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return !w.Scales() })
		if pods := b.DescribedPods(); pods > 0 && status.Allowed == 0 {
			p.report(&b.Object, limit.Place, "budget %q allows no eviction of its %s, so a drain never ends", b.Name, words.Count(pods, "pod")).
				note("%s", status.Sum(b.Budget)).help("set maxUnavailable: 1, unless an operator moves these pods itself").Severity = result.Warning
		}
		if status.Allowed > 0 || len(scaled) == 0 {
			continue
		}
		if b.Operator != nil || b.Owner != nil {
			p.reportManagedBudget(b, scaled)
			continue
		}
		when := "so a drain never ends"
		switch w := scaled[0]; {
		case w.IsHeldByKEDA():
			when = "so a drain hangs while KEDA is paused"
		case w.CountFrom == cluster.FromAutoscaler:
			when = "so a drain hangs whenever the autoscaler is at its floor"
		}
		f := p.report(&b.Object, limit.Place, "budget %q allows no eviction of %s, %s", b.Name, names(scaled), when).involves(scaled...)
		for _, w := range scaled[:min(len(scaled), mostLabelled)] {
			if w.CountFrom != cluster.FromPlaceholder { // its stand-in is blocked only if every count is
				f.count(w)
			}
		}
		f.note("%s", status.Sum(b.Budget))
		edits := []manifest.Edit{b.Set(b.Spec.Child("maxUnavailable"), 1)}
		if b.MinAvailable.Written {
			edits = []manifest.Edit{{Object: &b.Object, Path: b.MinAvailable.Path, RenameTo: "maxUnavailable"}, edits[0]}
		}
		if !status.Unscalable {
			f.fix("", "let one pod go at a time, with maxUnavailable: 1", fmt.Sprintf("a drain leaves %d of %d pods serving", status.Pods-1, status.Pods), edits...)
		}
		switch {
		case status.Failed:
			f.help("narrow the selector so that it leaves out the DaemonSet's pods")
		case !limit.Written || b.MaxUnavailable.Written:
			f.help("set maxUnavailable: 1")
		case status.Pods == 1:
			f.help("replace minAvailable with `maxUnavailable: 1`; also run 2 pods if a drain must not interrupt it")
		default:
			f.help("replace minAvailable with `maxUnavailable: 1`, and add a pod if all %d are needed", status.Pods)
		}
	}
}

// reportManagedBudget raises no error and offers no edit: the operator may move the pod itself, and writes an edit back.
func (p *pass) reportManagedBudget(b *cluster.Budget, selected []*cluster.Workload) {
	f := p.report(&b.Object, b.Limit().Place, "budget %q allows no eviction of %s, so a drain depends on its operator", b.Name, names(selected)).
		involves(selected...).note("%s", b.AtRest().Sum(b.Budget))
	f.Severity = result.Warning
	switch b.Stance.Answer {
	case cluster.Lifts:
		f.Severity = result.Note
		fallthrough
	case cluster.MayLift:
		f.note("%s %s", b.Operator.Name, b.Operator.OnDrain).help("%s", b.Operator.Check)
	case cluster.Holds:
		f.note("%s", b.Stance.Why).help("%s", strings.TrimSuffix(strings.ToLower(b.Stance.Remedy[:1])+b.Stance.Remedy[1:], "."))
	case cluster.Leaves:
		source := "the resource that it was made from"
		if b.Owner != nil {
			source = fmt.Sprintf("%s %q, which owns it", b.Owner.Kind, b.Owner.Name)
		}
		f.help("unless the operator moves pods off a cordoned node, allow one eviction or add a replica in %s", source)
	}
}

// mostLabelled is how many of a budget's workloads a finding points at.
const mostLabelled = 4
