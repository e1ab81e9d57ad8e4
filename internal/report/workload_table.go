package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var noValue = faint.is("-")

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
	t := table{header: []string{"  WORKLOAD", "PODS", "BUDGET", "READY", "STEP", "ROLLOUT", "LEAST", "EVICT", "STOP"}}
	for _, group := range groupWorkloads(check.Workloads, p.namesTargets) {
		t.add(bold.is(group.title))
		for _, w := range group.workloads {
			key := rowKey{object: w.Object, target: w.Target}
			if w.Variant {
				key.file = w.File
			}
			row := slices.Concat([]span{nameCell(w, worst[key]), podsCell(w), startBudgetCell(w, noValue), readyCell(w)},
				rolloutCells(w.Rollout), []span{evictCell(w), stopCell(w)})
			t.add(row...)
		}
	}
	p.table(t, 0)
	p.gap()
	p.wrap(0, faint.is("BUDGET: time to start before a probe kills. STEP: pods added/removed at once. LEAST: fewest serving in a rollout. "+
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

func nameCell(w result.Workload, worst result.Severity) span {
	switch {
	case worst == result.Error || blocksDrain(w):
		return red.is("x " + shortName(w.Object))
	case worst == result.Warning:
		return yellow.is("! " + shortName(w.Object))
	default:
		return plain.is("  " + shortName(w.Object))
	}
}

func podsCell(w result.Workload) span {
	if w.Replicas == nil {
		return noValue
	}
	return plain.of("%d%s", *w.Replicas, map[string]string{"autoscaler": "+", "assumed": "?", "placeholder": "?"}[w.ReplicasFrom])
}

// compactRange writes a range in few characters: 20-31s, or 5-6m.
func compactRange(from, to float64) string {
	unit, seconds := "s", 1.0
	switch {
	case to >= 100*3600:
		unit, seconds = "d", 86400
	case to >= 100*60:
		unit, seconds = "h", 3600
	case from >= 100 || to >= 1000:
		unit, seconds = "m", 60
	}
	low, high := plain.of("%.0f", math.Round(from/seconds)).text, plain.of("%.0f", math.Round(to/seconds)).text
	if low == high {
		return low + unit
	}
	return low + "-" + high + unit
}

// startBudgetCell shows the container that is in most danger, and else the one with least time.
func startBudgetCell(w result.Workload, ifUnlimited span) span {
	guarded := slices.DeleteFunc(slices.Clone(w.Containers), func(c result.Container) bool { return c.StartBudget == nil })
	if len(guarded) == 0 {
		return ifUnlimited
	}
	danger := map[result.Survival]int{result.SurvivesNever: 2, result.SurvivesSometimes: 1}
	c := slices.MinFunc(guarded, func(a, b result.Container) int {
		return cmp.Or(danger[b.SurvivesStartup]-danger[a.SurvivesStartup], cmp.Compare(a.StartBudget.Min, b.StartBudget.Min))
	})
	return survivalStyle(c.SurvivesStartup).is(compactRange(c.StartBudget.Min, c.StartBudget.Max))
}

// wholeSeconds leaves out the tenths, which a table has no use for.
func wholeSeconds(seconds float64) string { return words.Seconds(math.Round(seconds)) }

func readyCell(w result.Workload) span {
	if w.ReadyAfter == nil {
		return red.is("never")
	}
	return boundCell(plain, math.Round(w.ReadyAfter.Typical), isBound(w.Rollout))
}

func rolloutCells(r *result.Rollout) []span {
	if r == nil || r.Replicas == 0 {
		return []span{noValue, noValue, noValue}
	}
	return []span{plain.of("+%d/-%d", r.MaxSurge, r.MaxUnavailable), outcomeCell(r.Outcome, r.Seconds, isBound(r)), servingStyle(r).of("%d", r.MinServing)}
}

func outcomeCell(outcome result.Outcome, seconds *result.Window, isBound bool) span {
	switch outcome {
	case result.Complete:
		return boundCell(plain, math.Round(seconds.Typical), isBound)
	case result.Paused:
		return yellow.is("paused")
	case result.DeadlineExceeded:
		return red.is("fails")
	default:
		return red.is(string(outcome))
	}
}

// isEvicted reports whether there is anything to say of a workload's evictions.
func isEvicted(w result.Workload) bool {
	switch {
	case kindOf(w.Object).onEachNode:
		return false
	case w.Replicas == nil:
		return w.DisruptionsAllowed != nil
	default:
		return *w.Replicas != 0
	}
}

// blocksDrain is false without replicas, as such pods end by themselves.
func blocksDrain(w result.Workload) bool {
	return isEvicted(w) && w.Replicas != nil && w.DisruptionsAllowed != nil && *w.DisruptionsAllowed == 0
}

func evictCell(w result.Workload) span {
	switch {
	case !isEvicted(w):
		return noValue
	case w.DisruptionsAllowed == nil:
		return plain.is("all")
	case blocksDrain(w):
		return red.is("0")
	default:
		return plain.of("%d", *w.DisruptionsAllowed)
	}
}

func stopCell(w result.Workload) span {
	i := slices.IndexFunc(w.Containers, func(c result.Container) bool { return c.Main })
	if i < 0 {
		return noValue
	}
	c, s := w.Containers[i], plain
	if killedEarly(c) {
		s = yellow
	}
	return s.is(compactRange(c.SigtermAfter.Typical, c.SigkillAfter.Typical))
}
