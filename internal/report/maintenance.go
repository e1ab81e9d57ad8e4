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
	facts = harmFacts(drain.Header, drain.Maintenance)
	if drain.EachNode {
		outcome := Red.Of("%d would block", len(blockedNodes(drain.Blockers)))
		if drain.Seconds != nil {
			outcome = Green.Of("none blocks; the slowest takes %s", maintenanceTime(drain.Maintenance))
		}
		subject := Bold.Of("Each of %s drained on its own: ", words.Count(len(drain.Nodes), "node"))
		return headline(drain.Header, drain.Maintenance, subject, outcome), facts
	}
	const mostNamed = 4
	var nodes []string
	for _, n := range drain.Nodes {
		nodes = append(nodes, n.Name)
	}
	subject := Bold.Of("Drain of %s: ", words.List(nodes, mostNamed))
	facts = slices.Insert(facts, 0, Fact{Label: "evicts", Text: []Span{Plain.Is(evictionsPhrase(drain.Maintenance))}})
	return headline(drain.Header, drain.Maintenance, subject, maintenanceOutcome(drain.Maintenance)), facts
}

func headline(h result.Header, m result.Maintenance, subject, outcome Span) []Span {
	return GreenOnlyIfSure(h, m, append([]Span{subject}, qualified(m, outcome)...))
}

// WithOutage adds to a headline which of the user's workloads drop to zero.
func WithOutage(headline []Span, m result.Maintenance) []Span {
	if !slices.ContainsFunc(m.Workloads, func(w result.Disruption) bool { return w.Down && !w.ProviderOwned }) {
		return headline
	}
	return append(withoutGreen(headline), Plain.Is("; "), servingSummary(m)[0])
}

// harmFacts say what drops to zero. What the provider owns is named apart, and raises no warning.
func harmFacts(h result.Header, m result.Maintenance) []Fact {
	facts := []Fact{{Label: "serving", Text: GreenOnlyIfSure(h, m, servingSummary(m))}}
	var harmed []result.Object
	for _, w := range m.Workloads {
		if w.ProviderOwned && w.Down {
			harmed = append(harmed, w.Object)
		}
	}
	for _, b := range lostPods(m) {
		if b.ProviderOwned && !slices.Contains(harmed, workloadOf(b)) {
			harmed = append(harmed, workloadOf(b))
		}
	}
	if len(harmed) > 0 {
		text := Plain.Of("%s %s", objectNames(harmed), words.Plural(len(harmed), "drops to 0 or loses a pod", "drop to 0 or lose pods"))
		facts = append(facts, Fact{Label: "provider's", Text: []Span{text}})
	}
	return facts
}

// servingSummary is the answer to "which services drop to zero?".
func servingSummary(m result.Maintenance) []Span {
	var down, lucky []result.Object
	whose := ""
	which := ""
	for _, w := range m.Workloads {
		switch {
		case w.ProviderOwned && w.Down:
			whose = " of yours"
		case w.ProviderOwned:
		case w.Down:
			down = append(down, w.Object)
		case w.Luck:
			lucky = append(lucky, w.Object)
		case w.MinServing == 0 && w.MinServingFor != nil && *w.MinServingFor == 0: // it never fell, as it began at 0
			which = " that serves now"
		}
	}
	text := []Span{Green.Of("every workload%s%s keeps serving", whose, which)}
	if m.Outcome == result.Blocked {
		text = []Span{Plain.Of("no workload%s drops to 0 up to the block", whose)}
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

// WorstFirst keeps the workloads that lose pods. One that is preempted goes down without an eviction.
func WorstFirst(workloads []result.Disruption) []result.Disruption {
	hit := slices.DeleteFunc(slices.Clone(workloads), func(w result.Disruption) bool { return w.Evictions == 0 && !w.Down })
	harm := func(w result.Disruption) int {
		isOwn := !w.ProviderOwned
		return slices.Index([]bool{isOwn && w.Down && w.Replicas > 1, isOwn && w.Down, isOwn && len(w.Causes) > 0, true}, true)
	}
	slices.SortStableFunc(hit, func(a, b result.Disruption) int { return cmp.Or(harm(a)-harm(b), cmp.Compare(b.HoldsFor, a.HoldsFor)) })
	return hit
}

// DisruptionTable has a row for each workload, with its least counts.
func DisruptionTable(workloads []result.Disruption) Table {
	t := Table{Header: []string{"WORKLOAD", "PODS", "EVICTED", "LEAST READY", "AVAILABLE", "SERVING", "LOST"}}
	for _, w := range workloads {
		warning := Yellow
		alarm := Red
		if w.ProviderOwned {
			warning = Plain
			alarm = Plain
		}
		t.Add(Plain.Is(strings.TrimSuffix(namespacedName(w.Object)+" in "+w.Target, " in ")), Plain.Of("%d", w.Replicas), Plain.Of("%d", w.Evictions),
			leastCell(w.MinReady, w.MinReadyFor, warning), leastCell(w.MinAvailable, w.MinAvailableFor, warning), leastCell(w.MinServing, w.MinServingFor, alarm), LossCell(w.Traffic))
	}
	t.DropIfEmpty("LOST")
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

// FullSubject names every one, with its namespace.
func (g *CauseGroup) FullSubject() string {
	var names []string
	for _, w := range g.Workloads {
		names = append(names, namespacedName(w))
	}
	return words.List(names, len(names)) + ": " + g.effect
}

// FieldOwner says whose field the cause shows, if there are several workloads.
func (g *CauseGroup) FieldOwner() string {
	if len(g.Workloads) > 1 {
		return "of " + g.Workloads[0].Name
	}
	return ""
}

// GroupCauses gathers the user's own workloads that suffer the same effect for the same reason.
func GroupCauses(workloads []result.Disruption) (groups []*CauseGroup) {
	index := map[[2]string]*CauseGroup{}
	for _, w := range only(workloads, func(w result.Disruption) bool { return !w.ProviderOwned }) {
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
