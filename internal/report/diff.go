package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// NoFigureChanges stands in for a diff's empty list of changes.
const NoFigureChanges = "No figure changes."

// DiffTally counts the new, fixed and unchanged findings.
func DiffTally(diff *result.Diff) string {
	return fmt.Sprintf("%s, %d fixed, %d unchanged", words.Count(len(diff.NewFindings), "new finding"), len(diff.FixedFindings), diff.UnchangedFindings)
}

// WithOldTargets also lists those that have gone, which their workloads have to be told apart by.
func WithOldTargets(diff *result.Diff) result.Header {
	h := diff.Header
	for _, change := range diff.Changes {
		if !slices.ContainsFunc(h.Targets, func(t result.Target) bool { return t.Name == change.Target }) {
			h.Targets = append(slices.Clone(h.Targets), result.Target{Name: change.Target, Kind: "files"})
		}
	}
	return h
}

// GroupChanges gathers the workloads that change in the same way, as they do when a shared template changes.
func GroupChanges(changes []result.Change) [][][]result.Change {
	return GroupBy(byWorkload(changes), ChangesText)
}

// ChangedSubject names the workloads of one group of GroupChanges.
func ChangedSubject(alike [][]result.Change, namesTargets bool) string {
	const mostNamed = 3
	var subjects []string
	for _, changes := range alike {
		subject := strings.TrimSpace(FullName(changes[0].Object))
		if namesTargets {
			subject += " in " + changes[0].Target
		}
		subjects = append(subjects, subject)
	}
	return words.List(subjects, mostNamed)
}

func byWorkload(changes []result.Change) (groups [][]result.Change) {
	for i, change := range changes {
		if i == 0 || change.Object != changes[i-1].Object || change.Target != changes[i-1].Target {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], change)
	}
	return groups
}

// ChangesText lists some changes on one line.
func ChangesText(changes []result.Change) string {
	texts := make([]string, len(changes))
	for i, change := range changes {
		texts[i] = change.Text
	}
	return strings.Join(texts, ", ")
}
