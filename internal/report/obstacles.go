package report

import (
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// blockerList is what blocks now, what would at the floor, or what is lost.
type blockerList struct {
	title    string
	severity result.Severity
	blockers []result.Blocker
}

func blockerLists(m result.Maintenance) []blockerList {
	return []blockerList{
		{title: "Blocked now", severity: result.Error, blockers: m.Blockers},
		{title: "Blocks once the autoscaler is at its floor", severity: result.Warning, blockers: m.BlockersAtFloor},
		{title: "Lost or left behind", severity: result.Warning, blockers: m.Lost},
	}
}

// groupBlockers gathers those with one cause, in the order they first appear.
func groupBlockers(blockers []result.Blocker) [][]result.Blocker {
	return groupBy(blockers, func(b result.Blocker) [3]string { return [3]string{b.Cause, b.Reason, b.Target} })
}

func podsOnNodes(group []result.Blocker, mostNamed int) string {
	var pods []string
	for _, b := range group {
		pods = append(pods, b.Pod+" on "+b.Node)
	}
	return strings.TrimSuffix(words.List(pods, mostNamed)+", in "+group[0].Target, ", in ")
}

// blockers writes each cause once, with the pods that it holds.
func (p *printer) blockers(m result.Maintenance) {
	for _, list := range blockerLists(m) {
		if len(list.blockers) == 0 {
			continue
		}
		p.gap()
		s := severityStyle(list.severity)
		p.line(s.is(list.title))
		shown, more := truncate(p, groupBlockers(list.blockers), "cause")
		for _, group := range shown {
			first, mostNamed := group[0], 3
			if p.options.Verbose {
				mostNamed = len(group)
			}
			p.wrap(4, spaces(2), s.of("[%s] ", first.Cause), bold.is(podsOnNodes(group, mostNamed)))
			p.explanation(first.Reason, fullName(first.Object), first.Field, first.Remedy)
		}
		more()
	}
}
