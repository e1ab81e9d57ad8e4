package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// BlockerList is what blocks now, what waits for an operator, what would block at the floor, or what is lost.
type BlockerList struct {
	Title    string
	Severity result.Severity
	Blockers []result.Blocker
}

// BlockerLists are in the order that they are shown. Any may be empty. What the provider owns is listed only if it blocks.
func BlockerLists(m result.Maintenance) []BlockerList {
	isWarning := func(b result.Blocker) bool { return !b.ProviderOwned && !waits(b) }
	return []BlockerList{
		{Title: "Blocked now", Severity: result.Error, Blockers: only(m.Blockers, func(b result.Blocker) bool { return !waits(b) })},
		{Title: "Waits for the operator", Severity: result.Warning, Blockers: only(slices.Concat(m.Blockers, m.Lost), waits)},
		{Title: "Blocks once the autoscaler is at its floor", Severity: result.Warning, Blockers: only(m.BlockersAtFloor, isWarning)},
		{Title: "Lost or left behind", Severity: result.Warning, Blockers: only(m.Lost, isWarning)},
	}
}

func waits(b result.Blocker) bool { return b.WaitsFor != "" }

func only[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// GroupBlockers gathers those with one cause, in the order they first appear.
func GroupBlockers(blockers []result.Blocker) [][]result.Blocker {
	type key struct {
		cause, reason, target string
		object                result.Object
	}
	return GroupBy(blockers, func(b result.Blocker) key {
		k := key{cause: b.Cause, reason: b.Reason, target: b.Target}
		// Budgets of one name in two namespaces give the same reason, and are mended apart.
		if b.Object != workloadOf(b) {
			k.object = b.Object
		}
		return k
	})
}

// ByWorkload splits a group into the pods of each workload.
// The bare pods of a namespace count as one.
func ByWorkload(group []result.Blocker) [][]result.Blocker {
	return GroupBy(group, func(b result.Blocker) result.Object {
		if b.WorkloadKind == barePod {
			b.Workload = ""
		}
		return workloadOf(b)
	})
}

const barePod = "Pod"

func workloadOf(b result.Blocker) result.Object {
	return result.Object{Kind: b.WorkloadKind, Namespace: b.Namespace, Name: b.Workload}
}

// PodsOnNodes names the pods that one cause holds, and where they run. Those of one workload are counted.
func PodsOnNodes(group []result.Blocker, mostNamed int) string {
	var parts []string
	for _, alike := range ByWorkload(group) {
		parts = append(parts, alikeOnNodes(alike, mostNamed))
	}
	text := strings.Join(parts[:min(len(parts), mostNamed)], "; ")
	if len(parts) > mostNamed {
		text += "; and " + words.Count(len(parts)-mostNamed, "more workload")
	}
	return strings.TrimSuffix(text+", in "+group[0].Target, ", in ")
}

func alikeOnNodes(alike []result.Blocker, mostNamed int) string {
	first := alike[0]
	pod := strings.TrimPrefix(first.Namespace+"/", "/") + first.Pod
	nodes := words.List(blockedNodes(alike), mostNamed)
	switch count := countPods(alike); {
	case first.Pod == "": // it is the node or its pool that is held
		return cmp.Or(nodes, FullName(first.Object))
	case count > 1 && first.WorkloadKind == barePod:
		return fmt.Sprintf("%d bare pods like %s on %s", count, pod, nodes)
	case count > 1:
		return fmt.Sprintf("%d pods of %s on %s", count, namespacedName(workloadOf(first)), nodes)
	default:
		return pod + " on " + nodes
	}
}

// countPods counts a pod once, though an upgrade can evict it again from the node that it moved to.
func countPods(blockers []result.Blocker) int {
	return len(GroupBy(blockers, func(b result.Blocker) [3]string { return [3]string{b.Target, b.Namespace, b.Pod} }))
}

// lostPods leaves out the pods that lose only their scratch data, and those that an operator is to move in time.
func lostPods(m result.Maintenance) []result.Blocker {
	return only(m.Lost, func(b result.Blocker) bool { return b.Cause != "empty-dir" && !waits(b) })
}

// Setting is the field to edit, after the object that has it. The object may be empty.
func Setting(object string, field *result.Field) string {
	setting := ShortPath(field.Path)
	if field.Value != "" {
		setting += ": " + field.Value
	}
	if object != "" {
		setting = object + ", " + setting
	}
	return setting
}
