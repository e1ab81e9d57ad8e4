package report

import (
	"fmt"
	"strconv"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// LosesRequests reports whether any are lost within the window, or with an unknown start time. The traffic may be nil.
func LosesRequests(t *result.Traffic) bool { return t != nil && len(t.Causes) > 0 }

func lossStyle(t *result.Traffic) Style {
	if t.LostSeconds.Typical > 0 && t.If == "" || t.Lasts {
		return Yellow
	}
	return Plain
}

// TrafficSentence says how many requests are lost on some occasion, such as "a deploy".
func TrafficSentence(t *result.Traffic, occasion string) []Span {
	through := " through " + t.Through
	lost := t.LostSeconds
	var amount string
	switch {
	case t.Lasts:
		return []Span{Red.Is("requests go on failing"), Plain.Is(through)}
	case lost.Max == 0 && t.LowerBound:
		return []Span{Plain.Is("lost" + through + " for as long as a pod takes to start, as no probe waits for that")}
	case lost.Max == 0:
		return []Span{Plain.Is("none lost" + through)}
	case t.LostRequests != nil:
		amount = fmt.Sprintf("about %s failed %s %s (%s to %s), at %s a second", words.Roughly(t.LostRequests.Typical),
			words.Plural(int(t.LostRequests.Typical), "request", "requests"), occasion,
			words.Roughly(t.LostRequests.Min), words.Roughly(t.LostRequests.Max), strconv.FormatFloat(t.Rate, 'f', -1, 64))
	case lost.Typical == 0:
		amount = fmt.Sprintf("usually none lost, and at most as many as in an outage of %s,", words.Loss(lost.Max))
	default:
		amount = fmt.Sprintf("%s loses as many as an outage of %s (%s to %s),", occasion, words.Loss(lost.Typical), words.Loss(lost.Min), words.Loss(lost.Max))
	}
	if t.If != "" {
		through += ", if " + t.If
	}
	if t.LowerBound {
		through += "; the start time adds to that"
	}
	return []Span{lossStyle(t).Is(amount), Plain.Is(through)}
}

// LossCell is the typical loss in a table: a count if there is a rate. A question mark is a condition.
func LossCell(t *result.Traffic) Span {
	switch {
	case t == nil:
		return NoValue
	case t.Lasts:
		return Red.Is("lasting")
	}
	text := words.Loss(t.LostSeconds.Typical)
	if t.LostRequests != nil {
		text = words.Roughly(t.LostRequests.Typical)
	}
	switch {
	case t.LowerBound:
		text += "+"
	case t.If != "" && t.LostSeconds.Typical > 0:
		text += "?"
	}
	return lossStyle(t).Is(text)
}

// LossLegend explains the cell.
const LossLegend = "LOST: failed requests, as seconds of total outage or at --rate; ? if it stops accepting at SIGTERM."

// LossLine is a cause with its remedy.
func LossLine(c result.LossCause) []Span {
	return []Span{Yellow.Of("[%s] ", c.Cause), Plain.Is(c.Reason + " " + c.Remedy)}
}

// Loser is a workload's traffic, under its name.
type Loser struct {
	Name    string
	Traffic *result.Traffic
}

// LossGroup is the workloads that lose requests in the same way.
type LossGroup struct {
	Names string
	Cause result.LossCause
}

// GroupLosses gives each cause of a typical loss once.
func GroupLosses(losers []Loser) (groups []LossGroup) {
	type loss struct {
		name  string
		cause result.LossCause
	}
	var all []loss
	for _, l := range losers {
		if l.Traffic == nil {
			continue
		}
		for _, c := range l.Traffic.Causes {
			if c.Seconds > 0 {
				c.Seconds = 0
				all = append(all, loss{name: l.Name, cause: c})
			}
		}
	}
	for _, alike := range GroupBy(all, func(l loss) result.LossCause { return l.cause }) {
		var names []string
		for _, l := range alike {
			names = append(names, l.name)
		}
		groups = append(groups, LossGroup{Names: listed(names), Cause: alike[0].cause})
	}
	return groups
}

// Line names the workloads, and then the cause.
func (g LossGroup) Line() []Span {
	line := LossLine(g.Cause)
	return []Span{line[0], Bold.Is(g.Names + ": "), line[1]}
}

// DisruptedLosers leaves out no-endpoints, which has causes of its own in a drain.
func DisruptedLosers(workloads []result.Disruption) []LossGroup {
	var losers []Loser
	for _, w := range workloads {
		if !w.ProviderOwned {
			losers = append(losers, Loser{Name: w.Name, Traffic: w.Traffic})
		}
	}
	var groups []LossGroup
	for _, g := range GroupLosses(losers) {
		if g.Cause.Cause != result.NoEndpoints {
			groups = append(groups, g)
		}
	}
	return groups
}

// SyncLosers are those of a release.
func SyncLosers(s result.Sync) []LossGroup {
	var losers []Loser
	for _, w := range s.Workloads {
		losers = append(losers, Loser{Name: w.Name, Traffic: w.Traffic})
	}
	return GroupLosses(losers)
}
