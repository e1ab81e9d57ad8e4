package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// isPartial reports whether something was unread, not analysed, or withheld by a cluster.
func isPartial(h result.Header) bool {
	return len(h.Unread)+len(h.NotAnalysed) > 0 ||
		slices.ContainsFunc(h.Input.Omitted, func(o result.Omission) bool { return o.Cause != result.Absent })
}

// coverageSpan says how much of what runs pods was forecast.
func coverageSpan(h result.Header) span {
	c := h.Coverage
	text := fmt.Sprintf("Coverage: %d of %d forecast", c.Forecast, c.Forecast+c.NotAnalysed)
	if c.NotAnalysed > 0 {
		text += fmt.Sprintf(", %d not analysed", c.NotAnalysed)
	}
	if len(h.Unread) > 0 {
		text += "; what is unread may hold more"
	}
	if isPartial(h) {
		return yellow.is(text + ".")
	}
	return faint.is(text + ".")
}

// greenOnlyIfCovered takes the green out of a headline unless everything was forecast.
func greenOnlyIfCovered(h result.Header, headline []span) []span {
	headline = slices.Clone(headline)
	for i, s := range headline {
		if s.style == green && isPartial(h) {
			headline[i].style = plain
		}
	}
	return headline
}

// caveats lists what a forecast assumed, left out, or could not read, and ends with its coverage.
func (p *printer) caveats(h result.Header) {
	p.assumed(h)
	p.notAnalysed(h)
	p.gap()
	p.wrap(2, coverageSpan(h))
}

func (p *printer) assumed(h result.Header) {
	if len(h.Assumptions) > 0 {
		p.gap()
		p.line(bold.is("Assumed"))
		p.bullets(h.Assumptions, faint)
	}
}

// byRemedy gathers what one remedy would bring in, the largest group first.
func byRemedy(all []result.NotAnalysed) [][]result.NotAnalysed {
	groups := groupBy(all, func(left result.NotAnalysed) string { return cmp.Or(left.Remedy, left.Reason) })
	slices.SortStableFunc(groups, func(a, b []result.NotAnalysed) int { return len(b) - len(a) })
	return groups
}

// groupBy keeps the order in which the keys first appear.
func groupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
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

// notAnalysed names each reason once, with all that it applies to, and each remedy once.
func (p *printer) notAnalysed(h result.Header) {
	if len(h.NotAnalysed) > 0 {
		p.gap()
		p.line(bold.is("Not analysed"))
	}
	mostReasons := 5
	if p.isBrief {
		mostReasons = 2
	}
	for _, group := range byRemedy(h.NotAnalysed) {
		more := len(group)
		for i, alike := range groupBy(group, func(left result.NotAnalysed) string { return left.Reason }) {
			if i == mostReasons && !p.options.Verbose {
				p.line(faint.of("  - and %d more (-v lists them)", more))
				break
			}
			p.sameReason(alike)
			more -= len(alike)
		}
		if group[0].Remedy != "" {
			p.wrap(12, cyan.is("    = help: "), plain.is(group[0].Remedy))
		}
	}
	for _, unread := range h.Unread {
		p.gap()
		p.headline(fileLine(unread.File, unread.Line), red.is("unread"), unread.Reason)
		p.wrap(12, cyan.is("    = help: "), plain.is(unread.Remedy))
	}
}

func (p *printer) sameReason(alike []result.NotAnalysed) {
	const mostNamed, longestReason = 3, 300
	reason := []rune(alike[0].Reason)
	if len(reason) > longestReason && !p.options.Verbose {
		reason = append(reason[:longestReason], []rune("... (-v has the rest)")...)
	}
	if len(alike) > 1 && !p.options.Verbose {
		var names []string
		for _, left := range alike {
			names = append(names, fullName(left.Object))
		}
		p.wrap(4, plain.of("  - %s: %s ", words.List(slices.Compact(names), mostNamed), string(reason)), faint.of("(%s and others)", fileLine(alike[0].File, alike[0].Line)))
		return
	}
	for _, left := range alike {
		p.wrap(4, plain.of("  - %s: %s ", fullName(left.Object), string(reason)), faint.of("(%s)", fileLine(left.File, left.Line)))
	}
}

// hasSeveralTargets reports whether objects need their target's name beside them. A file's name says enough for plain ones.
func hasSeveralTargets(h result.Header) bool {
	return len(h.Targets) > 1 && slices.ContainsFunc(h.Targets, func(t result.Target) bool { return t.Kind != "files" })
}

// sharedBy says where else a finding comes out. It is empty if that adds nothing.
func sharedBy(f result.Finding, namesTargets bool, mostNamed int) string {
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

func reasonAndRemedy(left result.NotAnalysed) string {
	return strings.TrimSuffix(left.Reason+"; "+left.Remedy, "; ")
}
