package report

import (
	"slices"

	"github.com/rollcast/rollcast/result"
)

// kind is how one kind of object is worded. A kind that is not in the table reads as the zero value.
type kind struct {
	name string
	// short is kubectl's abbreviation.
	short string
	// onEachNode is set if its pods are counted in nodes, and a drain leaves them in place.
	onEachNode bool
	// keepsPodNames is set if a new pod takes the name of the one that it replaces.
	keepsPodNames bool
	// countedApart is set if it has no replicas, so that a verdict counts it under its own name.
	countedApart bool
	// isNode is set if it holds pods, and has none of its own to update.
	isNode bool
}

// kinds is the only place where a report names a kind. Its order is that of a verdict.
var kinds = []kind{
	{name: "Deployment", short: "deploy"},
	{name: "StatefulSet", short: "sts", keepsPodNames: true},
	{name: "DaemonSet", short: "ds", onEachNode: true},
	{name: "Job", countedApart: true},
	{name: "CronJob", countedApart: true},
	{name: "Pod", countedApart: true},
	{name: "Node", isNode: true},
}

func kindOf(o result.Object) kind {
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == o.Kind })
	if i < 0 {
		return kind{}
	}
	return kinds[i]
}

// budgetObject identifies one of the budgets that a workload lists by name.
func budgetObject(w result.Workload, name string) result.Object {
	return result.Object{Kind: "PodDisruptionBudget", Namespace: w.Namespace, Name: name}
}
