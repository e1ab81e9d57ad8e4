package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Part is the share of a drain's or an upgrade's lists that is shown together. The first has no title.
type Part struct {
	Title string
	result.Maintenance
}

// Parts splits the lists by group, if that was asked for: first what is the cluster's and no team's to mend, then the groups that
// block, then the others that have something to mend. Quiet names the remaining groups that have pods evicted.
func Parts(m result.Maintenance) (parts []Part, quiet string) {
	if m.GroupBy == "" {
		return []Part{{Maintenance: m}}, ""
	}
	shared := Part{}
	groups := map[string]*Part{}
	of := func(group string) *Part {
		if groups[group] == nil {
			groups[group] = &Part{Title: groupTitle(m.GroupBy, group)}
		}
		return groups[group]
	}
	for _, d := range m.Doubts {
		part := &shared
		if d.Group != "" {
			part = of(d.Group)
		}
		part.Doubts = append(part.Doubts, d)
	}
	for _, b := range m.Blockers {
		part := &shared
		if b.Object.Kind != "NodePool" && b.Object.Kind != "Node" {
			part = of(b.Group)
		}
		part.Blockers = append(part.Blockers, b)
	}
	for _, b := range m.BlockersAtFloor {
		of(b.Group).BlockersAtFloor = append(of(b.Group).BlockersAtFloor, b)
	}
	for _, b := range m.Lost {
		of(b.Group).Lost = append(of(b.Group).Lost, b)
	}
	for _, w := range WorstFirst(m.Workloads) {
		of(w.Group).Workloads = append(of(w.Group).Workloads, w)
	}
	var untroubled []string
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		if part := groups[group]; part.needsAction() {
			parts = append(parts, *part)
		} else if group != "" {
			untroubled = append(untroubled, group)
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(min(len(b.Blockers), 1), min(len(a.Blockers), 1)) })
	if len(untroubled) > 0 {
		scope := ""
		if m.Outcome == result.Blocked {
			scope = " up to the block"
		}
		quiet = fmt.Sprintf("Pods move, with nothing to mend%s, for %s %s.", scope, m.GroupBy, words.List(untroubled, len(untroubled)))
	}
	return slices.Insert(parts, 0, shared), quiet
}

func groupTitle(by, group string) string {
	switch {
	case group != "":
		return by + ": " + group
	case by == result.ByNamespace:
		return "In no namespace"
	}
	return "Without the label " + by
}

func (p *Part) needsAction() bool {
	hasEntries := func(list BlockerList) bool { return len(list.Blockers) > 0 }
	isHarmed := func(w result.Disruption) bool { return !w.ProviderOwned && (w.Down || len(w.Causes) > 0) }
	return len(p.Doubts) > 0 || slices.ContainsFunc(BlockerLists(p.Maintenance), hasEntries) || slices.ContainsFunc(p.Workloads, isHarmed)
}
