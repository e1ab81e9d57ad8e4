package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// DrainAnswer is the headline of a drain, and the lines below it.
func DrainAnswer(drain *result.Drain) (title []Span, facts []Fact) {
	serving := Fact{"serving", GreenOnlyIfCovered(drain.Header, servingSummary(drain.Maintenance))}
	if !drain.EachNode {
		const mostNamed = 4
		var nodes []string
		for _, n := range drain.Nodes {
			nodes = append(nodes, n.Name)
		}
		return GreenOnlyIfCovered(drain.Header, []Span{Bold.Of("Drain of %s: ", words.List(nodes, mostNamed)), withPlaceholders(drain.Maintenance, maintenanceOutcome(drain.Maintenance))}),
			[]Fact{{"evicts", []Span{Plain.Is(evictionsPhrase(drain.Maintenance))}}, serving}
	}
	outcome := Red.Of("%d would block", len(blockedNodes(drain.Blockers)))
	if drain.Seconds != nil {
		outcome = Green.Of("none blocks; the slowest takes %s", maintenanceTime(drain.Maintenance))
	}
	return GreenOnlyIfCovered(drain.Header, []Span{Bold.Of("Each of %s drained on its own: ", words.Count(len(drain.Nodes), "node")), withPlaceholders(drain.Maintenance, outcome)}), []Fact{serving}
}

// servingSummary is the answer to "which services drop to zero?".
func servingSummary(m result.Maintenance) []Span {
	var down, lucky []result.Object
	for _, w := range m.Workloads {
		if w.Down {
			down = append(down, w.Object)
		} else if w.Luck {
			lucky = append(lucky, w.Object)
		}
	}
	text := []Span{Green.Is("every workload keeps serving")}
	if m.Outcome == result.Blocked {
		text = []Span{Plain.Is("no workload drops to 0 up to the block")}
	}
	if len(down) > 0 {
		text = []Span{Red.Of("%s %s to 0", objectNames(down), words.Plural(len(down), "drops", "drop"))}
	}
	if len(lucky) > 0 {
		text = append(text, Plain.Is("; "), Yellow.Of("%s only %s up by luck of placement", objectNames(lucky), words.Plural(len(lucky), "stays", "stay")))
	}
	return text
}

// NotForecastSentence says why a drain or an upgrade was not simulated.
func NotForecastSentence(m result.Maintenance) []Span {
	return []Span{Yellow.Is("Not forecast: "), Plain.Is(m.Reason + ".")}
}

// Fact is one line of an answer.
type Fact struct {
	Label string
	Text  []Span
}

// WorstFirst keeps the workloads that lose pods.
func WorstFirst(workloads []result.Disruption) []result.Disruption {
	hit := slices.DeleteFunc(slices.Clone(workloads), func(w result.Disruption) bool { return w.Evictions == 0 })
	harm := func(w result.Disruption) int {
		return slices.Index([]bool{w.Down && w.Replicas > 1, w.Down, len(w.Causes) > 0, true}, true)
	}
	slices.SortStableFunc(hit, func(a, b result.Disruption) int { return cmp.Or(harm(a)-harm(b), cmp.Compare(b.HoldsFor, a.HoldsFor)) })
	return hit
}

// DisruptionTable has a row for each workload, with its least counts.
func DisruptionTable(workloads []result.Disruption) Table {
	t := Table{Header: []string{"WORKLOAD", "PODS", "EVICTED", "LEAST READY", "AVAILABLE", "SERVING"}}
	for _, w := range workloads {
		t.Add(Plain.Is(strings.TrimSuffix(namespacedName(w.Object)+" in "+w.Target, " in ")), Plain.Of("%d", w.Replicas), Plain.Of("%d", w.Evictions),
			leastCell(w.MinReady, w.MinReadyFor, Yellow), leastCell(w.MinAvailable, w.MinAvailableFor, Yellow), leastCell(w.MinServing, w.MinServingFor, Red))
	}
	return t
}

func leastCell(count int, seconds *float64, atZero Style) Span {
	if count > 0 {
		atZero = Plain
	}
	switch {
	case seconds == nil:
		return atZero.Of("%d for good", count)
	case *seconds == 0:
		return atZero.Of("%d", count)
	default:
		return atZero.Of("%d for %s", count, words.Seconds(*seconds))
	}
}

// CauseGroup is one explanation, with the workloads that it applies to.
type CauseGroup struct {
	Cause     result.Cause
	effect    string
	Workloads []result.Object
}

// Subject names the workloads, and what happens to them.
func (g *CauseGroup) Subject() string { return objectNames(g.Workloads) + ": " + g.effect }

// GroupCauses gathers the workloads that suffer the same effect for the same reason.
func GroupCauses(workloads []result.Disruption) (groups []*CauseGroup) {
	index := map[[2]string]*CauseGroup{}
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
				index[key] = &CauseGroup{Cause: cause, effect: effect}
				groups = append(groups, index[key])
			}
			index[key].Workloads = append(index[key].Workloads, w.Object)
		}
	}
	return groups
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
