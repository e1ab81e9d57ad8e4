package forecast

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/words"
)

func unknownFields(w *cluster.Workload) (fields []string) {
	for _, p := range w.Placeholders() {
		fields = append(fields, p.Path)
	}
	return slices.Compact(fields)
}

// placeholderAssumptions name the values that a pipeline has yet to fill in, and apart from the rest those that figures depend on.
func (f *Forecaster) placeholderAssumptions() []string {
	const mostNamed = 8
	assumptions := []string{}
	named := map[string]bool{}
	var inFigures, others []string
	for _, w := range f.chosen {
		for _, p := range w.Placeholders() {
			if !named[p.Value] && p.Value != "" { // what is unshown has no text, and a sentence of its own
				inFigures = append(inFigures, fmt.Sprintf("%s (%s of %s)", p.Value, p.Key(), w.Name))
			}
			named[p.Value] = true
		}
	}
	for _, o := range f.cluster.Set.Modelled() {
		for _, p := range o.Placeholders {
			if !named[p.Value] && f.cluster.Shows(o) && f.cluster.InFocus(o) {
				named[p.Value] = true
				others = append(others, p.Value)
			}
		}
	}
	if len(inFigures) > 0 {
		s := standIns
		if slices.ContainsFunc(f.chosen, func(w *cluster.Workload) bool { return w.CountFrom == cluster.FromPlaceholder }) {
			s = standInsWithCount
		}
		assumptions = append(assumptions, s.about(words.List(inFigures, mostNamed)))
	}
	if len(others) > 0 {
		assumptions = append(assumptions, unknownValues.about(strings.TrimSpace(words.List(others, mostNamed))))
	}
	return assumptions
}
