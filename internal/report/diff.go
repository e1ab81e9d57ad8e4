package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Diff writes what a change does to the figures, and the findings that it brings and clears.
func Diff(w io.Writer, diff *result.Diff, options Options) error {
	p := printerFor(withOldTargets(diff), options)
	changed, more := truncate(p, groupChanges(diff.Changes), "change")
	for _, alike := range changed {
		p.wrap(2, bold.is(changedSubject(alike, p.namesTargets)+": "), plain.is(changesText(alike[0])))
	}
	more()
	if len(diff.Changes) == 0 {
		p.line(plain.is(noFigureChanges))
	}
	for _, note := range diff.Notes {
		p.gap()
		p.wrap(2, yellow.is("Note: "), plain.is(note))
	}
	p.findings(diff.NewFindings, true)
	p.gap()
	for _, f := range diff.FixedFindings {
		p.wrap(2, green.of("fixed[%s]: ", f.Rule), plain.is(f.Message))
	}
	p.caveats(diff.Header)
	p.gap()
	p.line(bold.is(diffTally(diff)))
	return p.writeTo(w)
}

const noFigureChanges = "No figure changes."

func diffTally(diff *result.Diff) string {
	return fmt.Sprintf("%s, %d fixed, %d unchanged", words.Count(len(diff.NewFindings), "new finding"), len(diff.FixedFindings), diff.UnchangedFindings)
}

// withOldTargets also lists those that have gone, which their workloads have to be told apart by.
func withOldTargets(diff *result.Diff) result.Header {
	h := diff.Header
	for _, change := range diff.Changes {
		if !slices.ContainsFunc(h.Targets, func(t result.Target) bool { return t.Name == change.Target }) {
			h.Targets = append(slices.Clone(h.Targets), result.Target{Name: change.Target, Kind: "files"})
		}
	}
	return h
}

// groupChanges gathers the workloads that change in the same way, as they do when a shared template changes.
func groupChanges(changes []result.Change) [][][]result.Change {
	return groupBy(byWorkload(changes), changesText)
}

func changedSubject(alike [][]result.Change, namesTargets bool) string {
	const mostNamed = 3
	var subjects []string
	for _, changes := range alike {
		subject := strings.TrimSpace(fullName(changes[0].Object))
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
