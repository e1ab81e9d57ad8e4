package report

import (
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// BlockerList is what blocks now, what would at the floor, or what is lost.
type BlockerList struct {
	Title    string
	Severity result.Severity
	Blockers []result.Blocker
}

// BlockerLists are in the order that they are shown. Any may be empty.
func BlockerLists(m result.Maintenance) []BlockerList {
	return []BlockerList{
		{Title: "Blocked now", Severity: result.Error, Blockers: m.Blockers},
		{Title: "Blocks once the autoscaler is at its floor", Severity: result.Warning, Blockers: m.BlockersAtFloor},
		{Title: "Lost or left behind", Severity: result.Warning, Blockers: m.Lost},
	}
}

// GroupBlockers gathers those with one cause, in the order they first appear.
func GroupBlockers(blockers []result.Blocker) [][]result.Blocker {
	return GroupBy(blockers, func(b result.Blocker) [3]string { return [3]string{b.Cause, b.Reason, b.Target} })
}

// PodsOnNodes names the pods that one cause holds, and where they run.
func PodsOnNodes(group []result.Blocker, mostNamed int) string {
	var pods []string
	for _, b := range group {
		pods = append(pods, b.Pod+" on "+b.Node)
	}
	return strings.TrimSuffix(words.List(pods, mostNamed)+", in "+group[0].Target, ", in ")
}
