package cluster

import (
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Budget is a PodDisruptionBudget in one environment. One that meets several variants of a workload,
// or several namespaces, is listed once for each, so that they are never summed.
type Budget struct {
	*manifest.Budget
	// Selected are the workloads whose pod template it matches.
	Selected []*Workload
	// OtherPods counts the Pods in the input that it matches though their workload's template does not.
	OtherPods int
	// Operator is the known operator that keeps it, or nil. Stance is what that does when the budget refuses an eviction.
	Operator *Operator
	Stance   Stance
}

func (c *Cluster) joinBudgets() {
	selectors := newNearbySelectors[*manifest.Budget](c)
	for _, b := range c.Set.Budgets {
		selectors.add(b, b.Selector)
	}
	selected := map[*manifest.Budget][]*Workload{}
	otherPods := map[*manifest.Budget]int{}
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		var own []*manifest.Budget
		if !w.Foreign {
			own = selectors.matching(&w.Object, w.Template.Labels.Value)
		}
		for _, b := range own {
			selected[b] = append(selected[b], w)
		}
		for _, pod := range w.ActivePods() {
			for _, b := range selectors.matching(&pod.Object, pod.Labels) {
				if !slices.Contains(own, b) {
					otherPods[b]++
				}
			}
		}
	}
	for _, b := range c.Set.Budgets {
		for _, workloads := range c.environments(selected[b]) {
			budget := &Budget{Budget: b, Selected: workloads, OtherPods: otherPods[b]}
			c.Budgets = append(c.Budgets, budget)
			for _, w := range workloads {
				if !slices.ContainsFunc(w.Budgets, func(known *Budget) bool { return known.Budget == b }) {
					w.Budgets = append(w.Budgets, budget)
				}
			}
		}
	}
	for _, w := range c.Workloads {
		slices.SortStableFunc(w.Budgets, BudgetsByName)
	}
}

// BudgetsByName is the order in which they are asked, so that that of the input decides nothing.
func BudgetsByName(a, b *Budget) int { return manifest.ByName(&a.Object, &b.Object) }

// environments divides workloads into groups that could run together. There is always at least one.
func (c *Cluster) environments(workloads []*Workload) [][]*Workload {
	var groups [][]*Workload
	grouped := map[*Workload]bool{}
	for _, anchor := range workloads {
		if grouped[anchor] {
			continue
		}
		namespace := anchor.Namespace
		var group []*Workload
		for _, w := range Environment(c, &anchor.Object, workloads) {
			if SameNamespace(namespace, w.Namespace) {
				namespace = max(namespace, w.Namespace)
				group = append(group, w)
				grouped[w] = true
			}
		}
		groups = append(groups, group)
	}
	if groups == nil {
		return [][]*Workload{nil}
	}
	return groups
}

// Overlapping finds two budgets that select the workload in one environment. Both are nil if there are none.
func (c *Cluster) Overlapping(w *Workload) (first, second *Budget) {
	for i, a := range w.Budgets {
		for _, b := range w.Budgets[i+1:] {
			if SameNamespace(a.Namespace, b.Namespace) && a.Name != b.Name && c.joins(&a.Object, &b.Object) {
				return a, b
			}
		}
	}
	return nil, nil
}

// NearestTo finds the workload that a selector misses most narrowly, and says how it misses.
func (c *Cluster) NearestTo(b *Budget) (nearest *Workload, differing []string) {
	const mostCompared = 200
	candidates := c.InNamespace(b.Namespace)
	candidates = slices.Concat(c.named(&b.Object, manifest.Deployment, b.Name), candidates[:min(len(candidates), mostCompared)])
	for _, w := range candidates {
		if !w.Rolls() {
			continue
		}
		if misses := b.Selector.Misses(w.Template.Labels.Value); nearest == nil || len(misses) < len(differing) {
			nearest = w
			differing = misses
		}
	}
	return nearest, differing
}
