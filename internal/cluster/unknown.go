package cluster

import "github.com/rollcast/rollcast/internal/document"

// standInForCount replaces a count that is a placeholder with the least one that is in no trouble for being small.
// A budget that still allows no eviction then allows none at any count.
func (w *Workload) standInForCount() {
	if !w.Count.Unknown || !w.Scales() {
		return
	}
	count := 2
	for _, b := range w.Budgets {
		switch least := b.MinAvailable.Value; {
		case !least.Percent:
			count = max(count, least.Number+1)
		case least.Number < 100:
			spare := 100 - least.Number
			count = max(count, (100+spare-1)/spare)
		}
	}
	w.Count.Value = count
	w.CountFrom = FromPlaceholder
	w.DeclaredCount = count
	w.Running = count
}

// Placeholders are those of the workload, its autoscaler and its budgets that its figures depend on.
func (w *Workload) Placeholders() []document.Field[string] {
	var all []document.Field[string]
	for _, p := range w.UnknownFigures() {
		if p.Path != w.Replicas.Path || w.Count.Place == w.Replicas.Place { // else a flag or an autoscaler gives the count
			all = append(all, p)
		}
	}
	all = append(all, w.unshownFigures()...)
	if w.CountFrom == FromPlaceholder && w.Autoscaler != nil {
		all = append(all, w.Autoscaler.UnknownFigures()...)
	}
	for _, b := range w.Budgets {
		all = append(all, b.UnknownFigures()...)
	}
	return all
}

// unshownFigures are the fields, of those that the input does not show, without which a rollout is only an example.
func (w *Workload) unshownFigures() (all []document.Field[string]) {
	if w.Partial == nil {
		return nil
	}
	for _, at := range w.Partial.Unshown {
		key := at.Key()
		if key == "replicas" && w.CountFrom == FromPlaceholder || key == "strategy" || key == "updateStrategy" || key == "readinessProbe" {
			all = append(all, document.Field[string]{Place: at})
		}
	}
	return all
}

// CountsRequests reports whether it is served, and enough is known of how it stops.
func (w *Workload) CountsRequests() bool { return w.Traffic.Served && !w.Hides("lifecycle") }

// StartUnknown reports whether nothing says how long the application takes to start.
func (a App) StartUnknown() bool { return a.Main != nil && !a.Times(a.Main).Startup.Written }

// Target names the target that the workload belongs to.
func (w *Workload) Target() string { return w.At.File.Target.Name }
