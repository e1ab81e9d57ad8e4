package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// IsPartial reports whether something was unread, not analysed, shown only in part, or withheld by a cluster.
func IsPartial(h result.Header) bool {
	return len(h.Unread)+len(h.NotAnalysed)+h.Input.Partial > 0 ||
		slices.ContainsFunc(h.Input.Omitted, func(o result.Omission) bool { return o.Cause != result.Absent })
}

// CoverageSpan says how much of what runs pods was forecast.
func CoverageSpan(h result.Header) Span {
	c := h.Coverage
	text := fmt.Sprintf("Coverage: %d of %d forecast", c.Forecast, c.Forecast+c.NotAnalysed)
	if c.NotAnalysed > 0 {
		text += fmt.Sprintf(", %d not analysed", c.NotAnalysed)
	}
	if h.Input.Partial > 0 {
		text += fmt.Sprintf(", %d from a part of %s", h.Input.Partial, words.Plural(h.Input.Partial, "its manifest", "their manifests"))
	}
	if len(h.Unread) > 0 {
		text += "; what is unread may hold more"
	}
	if IsPartial(h) {
		return Yellow.Is(text + ".")
	}
	return Faint.Is(text + ".")
}

// GreenOnlyIfCovered takes the green out of a headline unless everything was forecast.
func GreenOnlyIfCovered(h result.Header, headline []Span) []Span {
	if IsPartial(h) {
		return withoutGreen(headline)
	}
	return headline
}

func withoutGreen(spans []Span) []Span {
	spans = slices.Clone(spans)
	for i, s := range spans {
		if s.Style == Green {
			spans[i].Style = Plain
		}
	}
	return spans
}

// ByRemedy gathers what one remedy would bring in, the largest group first.
func ByRemedy(all []result.NotAnalysed) [][]result.NotAnalysed {
	groups := GroupBy(all, func(left result.NotAnalysed) string { return cmp.Or(left.Remedy, left.Reason) })
	slices.SortStableFunc(groups, func(a, b []result.NotAnalysed) int { return len(b) - len(a) })
	return groups
}

// GroupBy keeps the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], item)
	}
	return groups
}

// HasSeveralTargets reports whether objects need their target's name beside them. A file's name says enough for plain ones.
func HasSeveralTargets(h result.Header) bool {
	return len(h.Targets) > 1 && slices.ContainsFunc(h.Targets, func(t result.Target) bool { return t.Kind != "files" })
}

// SharedBy says where else a finding comes out. It is empty if that adds nothing.
func SharedBy(f result.Finding, namesTargets bool, mostNamed int) string {
	var text string
	switch {
	case len(f.Targets) > mostNamed:
		text = words.Count(len(f.Targets), "target") + ": " + words.List(f.Targets, mostNamed)
	case namesTargets || len(f.Targets) > 1:
		text = words.List(f.Targets, mostNamed)
	}
	var others []string
	for _, o := range f.Others {
		if o.Name != f.Name && !slices.Contains(others, o.Name) {
			others = append(others, o.Name)
		}
	}
	if len(others) > 0 {
		text = cmp.Or(text, f.Target, "the cluster") + "; the same for " + words.List(others, mostNamed)
	}
	return text
}

// ReasonAndRemedy says why something is not analysed, and any way to change that.
func ReasonAndRemedy(left result.NotAnalysed) string {
	return strings.TrimSuffix(left.Reason+"; "+left.Remedy, "; ")
}
