package forecast

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/result"
)

// Grouping is result.ByNamespace or the key of a label. The zero value groups nothing.
type Grouping string

// ParseGrouping refuses what can be no label's key.
func ParseGrouping(text string) (Grouping, error) {
	if _, err := labels.NewRequirement(text, selection.Exists, nil); err != nil {
		return "", fmt.Errorf("%q is not the key of a label; give namespace, or one key such as team or app.kubernetes.io/part-of", text)
	}
	return Grouping(text), nil
}

// Group says whose each blocker, doubt and workload is.
func (f *Forecaster) Group(m *result.Maintenance, by Grouping) {
	if by == "" {
		return
	}
	m.GroupBy = string(by)
	workloads := workloadsByRef(f.cluster)
	eachBlocker(m, func(b *result.Blocker) { b.Group = f.groupOf(workloads[workloadOf(*b)], by) })
	for i, w := range m.Workloads {
		m.Workloads[i].Group = f.groupOf(workloads[w.Object], by)
	}
	under := f.workloadsUnderBudgets()
	for i, doubt := range m.Doubts {
		switch doubt.Cause {
		case autoscalerMayAdd: // its object is only the sign of an autoscaler
		case operatorManagesBudget:
			m.Doubts[i].Group = f.groupOf(under[doubt.Object], by)
		default:
			m.Doubts[i].Group = f.groupOf(workloads[doubt.Object], by)
		}
	}
}

// groupOf looks a label up on the workload, then on its pods, then on its Namespace. The workload may be nil.
func (f *Forecaster) groupOf(w *cluster.Workload, by Grouping) string {
	if w == nil {
		return ""
	}
	if by == result.ByNamespace {
		return w.Namespace
	}
	key := string(by)
	ofNamespace, _ := f.cluster.NamespaceLabels(w.Namespace)
	return cmp.Or(w.Labels[key], w.Template.Labels.Value[key], ofNamespace[key])
}

// workloadsUnderBudgets gives each budget a workload that it selects a pod of.
func (f *Forecaster) workloadsUnderBudgets() map[result.Object]*cluster.Workload {
	under := map[result.Object]*cluster.Workload{}
	var budgets cluster.Selectors[*cluster.Budget]
	for _, b := range f.cluster.Budgets {
		if len(b.Selected) > 0 {
			under[b.Ref()] = b.Selected[0]
		} else {
			budgets.Add(b.Namespace, b.Selector, b)
		}
	}
	for _, w := range slices.Concat(f.cluster.Workloads, f.cluster.Foreign) {
		for _, pod := range w.Pods {
			for _, b := range budgets.Matching(pod.Namespace, pod.Labels) {
				under[b.Ref()] = w
			}
		}
	}
	return under
}

func (r *reach) markProviderOwned() {
	isProviders := func(ref result.Object) bool { return r.workloads[ref] != nil && r.workloads[ref].ProviderOwned() }
	eachBlocker(r.played, func(b *result.Blocker) { b.ProviderOwned = isProviders(workloadOf(*b)) })
	for i, w := range r.played.Workloads {
		r.played.Workloads[i].ProviderOwned = isProviders(w.Object)
	}
}
