package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// mostRows is how many rows of a list are shown unless the output is verbose.
const mostRows = 12

// truncate cuts a list short, and returns a function that says so.
func truncate[T any](p *printer, items []T, noun string) ([]T, func()) {
	if p.options.Verbose || len(items) <= mostRows+1 {
		return items, func() {}
	}
	return items[:mostRows], func() { p.line(faint.of("  and %s (-v shows all)", words.Count(len(items)-mostRows, "more "+noun))) }
}

func namespacedName(o result.Object) string {
	if o.Namespace == "" {
		return shortName(o)
	}
	return o.Namespace + "/" + shortName(o)
}

func objectNames(objects []result.Object) string {
	const mostNamed = 3
	var all []string
	for _, o := range objects {
		all = append(all, o.Name)
	}
	return words.List(all, mostNamed)
}

// servingSummary is the answer to "which services drop to zero?".
func servingSummary(m result.Maintenance) []span {
	var down, lucky []result.Object
	for _, w := range m.Workloads {
		if w.Down {
			down = append(down, w.Object)
		} else if w.Luck {
			lucky = append(lucky, w.Object)
		}
	}
	text := []span{green.is("every workload keeps serving")}
	if m.Outcome == result.Blocked {
		text = []span{plain.is("no workload drops to 0 up to the block")}
	}
	if len(down) > 0 {
		text = []span{red.of("%s %s to 0", objectNames(down), words.Plural(len(down), "drops", "drop"))}
	}
	if len(lucky) > 0 {
		text = append(text, plain.is("; "), yellow.of("%s only %s up by luck of placement", objectNames(lucky), words.Plural(len(lucky), "stays", "stay")))
	}
	return text
}

func notForecastSentence(m result.Maintenance) []span {
	return []span{yellow.is("Not forecast: "), plain.is(m.Reason + ".")}
}

func (p *printer) notForecast(m result.Maintenance) {
	if m.Outcome == result.NotForecast {
		p.wrap(2, notForecastSentence(m)...)
	}
}

// fact is one line of an answer.
type fact struct {
	label string
	text  []span
}

func (p *printer) answer(title []span, facts []fact) {
	p.gap()
	p.wrap(4, title...)
	p.facts(facts)
}

func (p *printer) facts(facts []fact) {
	const column = 13
	for _, f := range facts {
		p.labelled(2, column, faint.is(f.label), f.text...)
	}
}

func (p *printer) explanation(reason, object string, field *result.Field, remedy string) {
	p.wrap(4, spaces(4), plain.is(reason))
	if field != nil {
		setting := shortPath(field.Path)
		if field.Value != "" {
			setting += ": " + field.Value
		}
		if object != "" {
			setting = object + ", " + setting
		}
		p.wrap(13, cyan.is("    = field: "), plain.is(setting+" "), faint.of("(%s)", fileLine(field.File, field.Line)))
	}
	p.wrap(12, cyan.is("    = help: "), plain.is(remedy))
}

// worstFirst keeps the workloads that lose pods.
func worstFirst(workloads []result.Disruption) []result.Disruption {
	hit := slices.DeleteFunc(slices.Clone(workloads), func(w result.Disruption) bool { return w.Evictions == 0 })
	harm := func(w result.Disruption) int {
		return slices.Index([]bool{w.Down && w.Replicas > 1, w.Down, len(w.Causes) > 0, true}, true)
	}
	slices.SortStableFunc(hit, func(a, b result.Disruption) int { return cmp.Or(harm(a)-harm(b), cmp.Compare(b.HoldsFor, a.HoldsFor)) })
	return hit
}

func disruptionTable(workloads []result.Disruption) table {
	t := table{header: []string{"WORKLOAD", "PODS", "EVICTED", "LEAST READY", "AVAILABLE", "SERVING"}}
	for _, w := range workloads {
		t.add(plain.is(strings.TrimSuffix(namespacedName(w.Object)+" in "+w.Target, " in ")), plain.of("%d", w.Replicas), plain.of("%d", w.Evictions),
			leastCell(w.MinReady, w.MinReadyFor, yellow), leastCell(w.MinAvailable, w.MinAvailableFor, yellow), leastCell(w.MinServing, w.MinServingFor, red))
	}
	return t
}

// disruptions writes what happens to each workload, and why any goes down.
func (p *printer) disruptions(workloads []result.Disruption) {
	hit := worstFirst(workloads)
	if len(hit) == 0 {
		return
	}
	shown, more := truncate(p, hit, "workload")
	p.gap()
	p.table(disruptionTable(shown), 2)
	more()
	causes, more := truncate(p, groupCauses(hit), "cause")
	for _, g := range causes {
		p.gap()
		p.wrap(4, spaces(2), yellow.of("[%s] ", g.cause.Cause), bold.is(g.subject()))
		owner := ""
		if len(g.workloads) > 1 {
			owner = "of " + g.workloads[0].Name
		}
		p.explanation(g.cause.Reason, owner, g.cause.Field, g.cause.Remedy)
	}
	more()
}

func leastCell(count int, seconds *float64, atZero style) span {
	if count > 0 {
		atZero = plain
	}
	switch {
	case seconds == nil:
		return atZero.of("%d for good", count)
	case *seconds == 0:
		return atZero.of("%d", count)
	default:
		return atZero.of("%d for %s", count, words.Seconds(*seconds))
	}
}

// causeGroup is one explanation, with the workloads that it applies to.
type causeGroup struct {
	cause     result.Cause
	effect    string
	workloads []result.Object
}

func (g *causeGroup) subject() string { return objectNames(g.workloads) + ": " + g.effect }

func groupCauses(workloads []result.Disruption) (groups []*causeGroup) {
	index := map[[2]string]*causeGroup{}
	for _, w := range workloads {
		for _, cause := range w.Causes {
			effect := "nothing serving"
			if cause.Cause == "min-ready-seconds" {
				effect = "nothing available"
			} else if w.Luck {
				effect = "up only by luck of placement"
			}
			key := [2]string{effect, cause.Reason}
			if index[key] == nil {
				index[key] = &causeGroup{cause: cause, effect: effect}
				groups = append(groups, index[key])
			}
			index[key].workloads = append(index[key].workloads, w.Object)
		}
	}
	return groups
}

// nodeLog writes the steps; a long one keeps only those about nodes and trouble.
func (p *printer) nodeLog(steps []result.NodeStep) {
	if len(steps) == 0 {
		return
	}
	shown := steps
	if !p.options.Verbose && len(steps) > longestLog {
		shown = slices.DeleteFunc(slices.Clone(steps), func(s result.NodeStep) bool {
			return s.Action == "evict" || s.Action == "ready" || s.Action == "launch" || s.Action == "remove"
		})
	}
	p.gap()
	p.line(faint.is("     TIME"))
	p.abridged(len(shown), func(i int) bool { return shown[i].Action == "blocked" }, func(i int) {
		step := shown[i]
		s := map[string]style{"refuse": yellow, "pending": yellow, "force": red, "blocked": red, "drained": green}[step.Action]
		p.logLine(plain.of("  %7s  ", words.Tenths(step.At)), s.is(step.Message), step.Reason)
	})
	if len(shown) < len(steps) {
		p.line(faint.of("  -v shows all %d steps.", len(steps)))
	}
}

func blockedNodes(blockers []result.Blocker) []string {
	var nodes []string
	for _, b := range blockers {
		nodes = append(nodes, b.Node)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func evictionsPhrase(m result.Maintenance) string {
	if m.Outcome == result.Blocked {
		return fmt.Sprintf("%s before that", words.Count(m.Evictions, "pod"))
	}
	return words.Count(m.Evictions, "pod")
}
