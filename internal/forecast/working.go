package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// figureList collects the figures of one topic.
type figureList struct {
	topic, container string
	figures          []*result.Figure
}

type figure struct{ *result.Figure }

func (s *figureList) add(name, format string, args ...any) figure {
	made := &result.Figure{
		Topic: s.topic, Container: s.container, Name: name, Value: fmt.Sprintf(format, args...),
		Sums: []string{}, Fields: []result.Field{},
	}
	s.figures = append(s.figures, made)
	return figure{made}
}

func (s *figureList) done() []result.Figure {
	figures := make([]result.Figure, len(s.figures))
	for i, made := range s.figures {
		figures[i] = *made
	}
	return figures
}

func (f figure) sum(format string, args ...any) figure {
	f.Sums = append(f.Sums, fmt.Sprintf(format, args...))
	return f
}

func (f figure) from(fields ...result.Field) figure {
	for _, added := range fields {
		if !slices.Contains(f.Fields, added) {
			f.Fields = append(f.Fields, added)
		}
	}
	return f
}

func of[T any](f document.Field[T]) result.Field { return f.Field(f.Value) }

func window(w *result.Window) string {
	if w == nil {
		return "never"
	}
	if span := words.Between(w.Min, w.Max); span != words.Seconds(w.Typical) {
		return span + ", typically " + words.Tenths(w.Typical)
	}
	return words.Seconds(w.Typical)
}

func (f *Forecaster) working(w *cluster.Workload, figures *result.Workload) []result.Figure {
	pod := f.pod(w.App)
	s := &figureList{}
	f.startWorking(s, pod, figures)
	if figures.Rollout != nil {
		f.rolloutWorking(s, w, whatif.SpecOf(w), figures.Rollout)
		brokenWorking(s, w, figures.BrokenRelease)
	}
	f.drainWorking(s, w, figures)
	shutdownWorking(s, pod, figures)
	return s.done()
}

func (f *Forecaster) drainWorking(s *figureList, w *cluster.Workload, figures *result.Workload) {
	s.topic = "drain"
	s.container = ""
	switch {
	case w.Descriptor().StaysOnDrain:
		s.add("Evictions", "none: a drain leaves %s pods in place", w.Kind)
		return
	case figures.DisruptionsAllowed == nil:
		s.add("Evictions allowed", "any number at once").sum("no PodDisruptionBudget in the input selects these pods")
		return
	}
	allowed := s.add("Evictions allowed", "%d at a time", *figures.DisruptionsAllowed)
	for _, b := range w.Budgets {
		allowed.sum("budget %q: %s", b.Name, b.AtRest().Sum(b.Budget))
		if limit := b.Limit(); limit.Written {
			allowed.from(of(limit))
		}
		const mostListed = 10
		for _, selected := range b.Selected[:min(len(b.Selected), mostListed)] {
			if selected.Rolls() {
				allowed.from(of(selected.Count))
			}
		}
	}
	if first, _ := f.cluster.Overlapping(w); first != nil {
		allowed.sum("a pod under two budgets is never evicted")
	}
	switch {
	case w.IsHeldByKEDA():
		allowed.sum("counted where %s %q is paused", w.Autoscaler.Kind, w.Autoscaler.Name)
	case w.CountFrom == cluster.FromAutoscaler:
		allowed.sum("counted at the floor of %s %q", w.Autoscaler.Kind, w.Autoscaler.Name)
	}
}
