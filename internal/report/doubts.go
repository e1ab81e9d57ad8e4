package report

import (
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// DoubtsTitle heads the list of doubts.
const DoubtsTitle = "Cannot tell"

// GroupDoubts gathers the objects that are in doubt for one reason.
func GroupDoubts(doubts []result.Doubt) [][]result.Doubt {
	return GroupBy(doubts, func(d result.Doubt) [3]string { return [3]string{d.Cause, d.Reason, d.Target} })
}

// DoubtSubject names what a group of doubts is about.
func DoubtSubject(group []result.Doubt, mostNamed int) string {
	var names []string
	for _, d := range group {
		if d.Object.Name == "" { // a whole kind
			names = append(names, d.Object.Kind)
		} else {
			names = append(names, FullName(d.Object))
		}
	}
	return words.List(names, mostNamed) + InTarget(group[0].Target, true)
}

// qualified is the outcome of a drain or an upgrade with whatever keeps it from being an all-clear, or a certain block.
func qualified(m result.Maintenance, outcome Span) []Span {
	if lost := lostPods(m); len(lost) > 0 && m.Outcome == result.Complete {
		outcome = Yellow.Of("%s, but %s", outcome.Text, lossPhrase(lost))
	}
	outcome = withPlaceholders(m, outcome)
	switch operators := awaited(m); {
	case len(m.Doubts) == 0 || len(m.Unknown) > 0:
		return []Span{outcome}
	case len(operators) > 0:
		return []Span{Yellow.Of("cannot tell; it waits for the %s (%s)", words.Plural(len(operators), "operator", "operators"), words.List(operators, len(operators)))}
	}
	return append([]Span{Yellow.Is("cannot tell; "), Plain.Is("as far as is known, ")}, withoutGreen([]Span{outcome})...)
}

func lossPhrase(lost []result.Blocker) string {
	fate := "lost"
	if forced := only(lost, func(b result.Blocker) bool { return b.Cause == "forced-out" }); len(forced) == len(lost) {
		fate = "forced out"
	} else if len(forced) > 0 {
		fate = "lost or forced out"
	}
	count := countPods(lost)
	return words.Count(count, "pod") + words.Plural(count, " is ", " are ") + fate
}

// awaited names the operators that are to lift every blocker. It is empty if any blocker is of another sort.
func awaited(m result.Maintenance) []string {
	var operators []string
	for _, b := range m.Blockers {
		if !waits(b) {
			return nil
		}
		operators = append(operators, b.WaitsFor)
	}
	slices.Sort(operators)
	return slices.Compact(operators)
}

// GreenOnlyIfSure takes the green out of a verdict on a drain or an upgrade unless everything was forecast, without a doubt.
func GreenOnlyIfSure(h result.Header, m result.Maintenance, verdict []Span) []Span {
	if len(m.Doubts) > 0 {
		return withoutGreen(verdict)
	}
	return GreenOnlyIfCovered(h, verdict)
}
