package report

import (
	"slices"

	"github.com/rollcast/rollcast/result"
)

// Kind is how one kind of object is worded. A kind that is not in the table reads as the zero value.
type Kind struct {
	name string
	// short is kubectl's abbreviation.
	short string
	// onEachNode is set if its pods are counted in nodes, and a drain leaves them in place.
	onEachNode bool
	// KeepsPodNames is set if a new pod takes the name of the one that it replaces.
	KeepsPodNames bool
	// countedApart is set if it has no replicas, so that a verdict counts it under its own name.
	countedApart bool
	// IsNode is set if it holds pods, and has none of its own to update.
	IsNode bool
}

// kinds is the only place where a report names a kind. Its order is that of a verdict.
var kinds = []Kind{
	{name: "Deployment", short: "deploy"},
	{name: "StatefulSet", short: "sts", KeepsPodNames: true},
	{name: "DaemonSet", short: "ds", onEachNode: true},
	{name: "Rollout", short: "rollout"},
	{name: "Job", countedApart: true},
	{name: "CronJob", countedApart: true},
	{name: "Pod", countedApart: true},
	{name: "Node", IsNode: true},
}

// KindOf looks up how an object is worded.
func KindOf(o result.Object) Kind {
	i := slices.IndexFunc(kinds, func(k Kind) bool { return k.name == o.Kind })
	if i < 0 {
		return Kind{}
	}
	return kinds[i]
}

// BudgetObject identifies one of the budgets that a workload lists by name.
func BudgetObject(w result.Workload, name string) result.Object {
	return result.Object{Kind: "PodDisruptionBudget", Namespace: w.Namespace, Name: name}
}
