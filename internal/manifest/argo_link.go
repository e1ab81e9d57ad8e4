package manifest

import (
	"fmt"
	"slices"
)

// linkRollouts gives each Argo Rollout what it takes from other objects: its template, and the time of its analyses.
// One whose template is not there cannot be forecast, and becomes an Other.
func (s *Set) linkRollouts() {
	var lacking []*Workload
	for _, w := range s.Workloads {
		if w.Argo == nil {
			continue
		}
		for i := range w.Argo.Steps {
			s.timeAnalyses(w, &w.Argo.Steps[i])
		}
		if ref := w.Argo.WorkloadRef; ref.Written && !s.borrowTemplate(w) {
			lacking = append(lacking, w)
			s.Others = append(s.Others, &Other{
				Object:   w.Object,
				RunsPods: true,
				Why:      fmt.Sprintf("its pod template is in %q, and the input has no such Deployment", ref.Value),
				Remedy:   "add that Deployment",
			})
		}
	}
	s.Workloads = slices.DeleteFunc(s.Workloads, func(w *Workload) bool { return slices.Contains(lacking, w) })
}

func (s *Set) borrowTemplate(w *Workload) (found bool) {
	lender, found := nearest(&w.Object, s.Workloads, func(o *Object) bool {
		return o.Kind == Deployment && o.Name == w.Argo.WorkloadRef.Value && o.Namespace == w.Namespace
	})
	if !found {
		return false
	}
	w.Template = lender.Template
	w.TemplateFrom = lender
	if !w.Selector.Written {
		w.Selector = lender.Selector
	}
	lender.OnlyLends = lender.Replicas.Value == 0 || w.Argo.ScalesItDown && lender.UID == ""
	return true
}

// timeAnalyses takes the longest, as they run side by side.
func (s *Set) timeAnalyses(w *Workload, step *Step) {
	refs := slices.Clone(step.Analyses)
	for i := 0; i < len(refs); i++ {
		ref := refs[i]
		template, found := nearest(&w.Object, s.AnalysisTemplates, func(o *Object) bool {
			if ref.ClusterScope {
				return o.Name == ref.Name && o.Kind == ClusterAnalysisTemplateKind
			}
			return o.Name == ref.Name && o.Kind == AnalysisTemplateKind && o.Namespace == w.Namespace
		})
		if !found {
			step.Untimed = true
			continue
		}
		step.Seconds = max(step.Seconds, template.Seconds)
		step.Untimed = step.Untimed || template.Untimed
		for _, included := range template.Includes {
			if !slices.Contains(refs, included) {
				refs = append(refs, included)
			}
		}
	}
	if step.Kind == AnalysisStep && step.NeverEnds() {
		w.Invalidate(step.At, "give the metric a count, or run it as a canary's background analysis",
			"a metric with an interval and no count runs indefinitely")
	}
}

// nearest prefers a match in the same file to one elsewhere in the target. Another target may be another environment.
func nearest[T Typed](from *Object, candidates []T, matches func(*Object) bool) (best T, found bool) {
	for _, candidate := range candidates {
		o := candidate.Meta()
		switch {
		case !matches(o):
		case o.At.File == from.At.File:
			return candidate, true
		case !found && o.At.File.Target == from.At.File.Target:
			best = candidate
			found = true
		}
	}
	return best, found
}
