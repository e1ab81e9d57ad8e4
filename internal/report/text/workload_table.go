package text

import (
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

// workloadTable gives a row to each workload, under a heading for each namespace or file.
func (p *printer) workloadTable(check *result.Check) {
	worst := map[rowKey]result.Severity{}
	for _, f := range slices.Backward(check.Findings) { // the most severe come first
		for _, target := range f.Targets {
			for _, o := range append([]result.Object{f.Object}, f.Others...) {
				worst[rowKey{object: o, target: target}] = f.Severity
			}
		}
		worst[rowKey{object: f.Object, target: f.Target, file: f.File}] = f.Severity
	}
	t := report.Table{Header: []string{"  WORKLOAD", "PODS", "BUDGET", "READY", "STEP", "ROLLOUT", "LEAST", "LOST", "EVICT", "STOP"}}
	for _, group := range groupWorkloads(check.Workloads, p.namesTargets) {
		t.Add(report.Bold.Is(group.title))
		for _, w := range group.workloads {
			key := rowKey{object: w.Object, target: w.Target}
			if w.Variant {
				key.file = w.File
			}
			row := slices.Concat([]report.Span{nameCell(w, worst[key]), podsCell(w), report.StartBudgetCell(w, report.NoValue), readyCell(w)},
				rolloutCells(w.Rollout), []report.Span{report.EvictCell(w), report.StopCell(w)})
			t.Add(row...)
		}
	}
	p.table(t, 0)
	p.gap()
	p.wrap(0, report.Faint.Is("BUDGET: time to start before a probe kills. STEP: pods added/removed at once. LEAST: fewest serving in a rollout. "+report.LossLegend+" "+
		"EVICT: evictions allowed at once. STOP: SIGTERM to SIGKILL, from deletion. +: at least; an autoscaler or an unknown start time adds to it. ?: assumed. "+
		"x: error. !: warning. --workload NAME shows the working."))
}

type rowKey struct {
	object       result.Object
	target, file string
}

type workloadGroup struct {
	title     string
	workloads []result.Workload
}

// groupWorkloads goes by target or else by namespace, and also by file for variants and where there is no namespace.
func groupWorkloads(workloads []result.Workload, byTarget bool) []*workloadGroup {
	perFile := map[string]int{}
	for _, w := range workloads {
		perFile[w.File]++
	}
	var groups []*workloadGroup
	byTitle := map[string]*workloadGroup{}
	for _, w := range workloads {
		title := "namespace " + w.Namespace
		switch {
		case byTarget && !w.Variant:
			title = w.Target
		case w.Namespace == "" && (w.Variant || perFile[w.File] > 1 || len(perFile)*2 <= len(workloads)):
			title = w.File
		case w.Namespace == "":
			title = "no namespace"
		case w.Variant:
			title += ", " + w.File
		}
		if byTitle[title] == nil {
			byTitle[title] = &workloadGroup{title: title}
			groups = append(groups, byTitle[title])
		}
		byTitle[title].workloads = append(byTitle[title].workloads, w)
	}
	return groups
}

func nameCell(w result.Workload, worst result.Severity) report.Span {
	switch {
	case worst == result.Error || report.BlocksDrain(w):
		return report.Red.Is("x " + report.ShortName(w.Object))
	case worst == result.Warning:
		return report.Yellow.Is("! " + report.ShortName(w.Object))
	default:
		return report.Plain.Is("  " + report.ShortName(w.Object))
	}
}

func podsCell(w result.Workload) report.Span {
	if w.Replicas == nil {
		return report.NoValue
	}
	return report.Plain.Of("%d%s", *w.Replicas, map[string]string{"autoscaler": "+", "assumed": "?", "placeholder": "?"}[w.ReplicasFrom])
}

func readyCell(w result.Workload) report.Span {
	if w.ReadyAfter == nil {
		return report.Red.Is("never")
	}
	return report.BoundCell(report.Plain, math.Round(w.ReadyAfter.Typical), report.IsBound(w.Rollout))
}

func rolloutCells(r *result.Rollout) []report.Span {
	if r == nil || r.Replicas == 0 {
		return []report.Span{report.NoValue, report.NoValue, report.NoValue, report.NoValue}
	}
	return []report.Span{report.Plain.Of("+%d/-%d", r.MaxSurge, r.MaxUnavailable), report.OutcomeCell(r.Outcome, r.Seconds, report.IsBound(r)), report.ServingStyle(r).Of("%d", r.MinServing), report.LossCell(r.Traffic)}
}
