package repository

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

// fixer clears the findings of rendered targets in rounds, as the library does those of plain files.
type fixer struct {
	choice fix.Choice
	now    *state
	out    *result.Fix
	// refused says why a fix was not kept, and tried counts the times that one was.
	refused map[identity]string
	tried   map[identity]int
}

// identity stays the same while lines move.
type identity struct {
	target      result.Target
	rule, field string
	object      result.Object
}

func (o occurrence) identity() identity {
	return identity{target: o.unit.key(), rule: o.Rule, field: o.Field, object: o.Object}
}

// fixJob is one cause's fix, as the library makes it for one of its occurrences.
type fixJob struct {
	*job
	cause *cause
	fixed result.Fixed
}

// Fix edits copies of the files so that findings clear. An edit for a rendered object is made where the value
// was written, and kept only if the finding has gone once that is rendered, and no target is worse.
func (r *Repository) Fix(ctx context.Context, options rollcast.FixOptions) (*result.Fix, error) {
	f := fixer{choice: fix.Choose(options.Rules, options.Only), refused: map[identity]string{}, tried: map[identity]int{}}
	plain := r.units[0]
	if plain.target != nil {
		plain = &unit{}
	}
	own := askEach(r, []*unit{plain}, func(_ *unit, m *rollcast.Manifests) (*result.Fix, error) { return m.Fix(ctx, options) })
	if r.isPlain() {
		answers, err := matching(r, own)
		out := cmp.Or(own[0].document, &result.Fix{Fixes: []result.Fixed{}, Unfixed: []result.Finding{}, Edits: result.Edits{Files: []result.EditedFile{}}})
		out.Header = headerOf(r, answers, func(d *result.Fix) result.Header { return d.Header })
		forGit(out.Files)
		return out, err
	}
	f.out = cmp.Or(own[0].document, &result.Fix{Fixes: []result.Fixed{}, Unfixed: []result.Finding{}})
	first, err := r.checked(ctx, &state{})
	if err != nil {
		return nil, err
	}
	answers, err := matching(r, first.answers())
	err = cmp.Or(UnlessNoMatch(own[0].err), err)
	if err != nil {
		return nil, err
	}
	f.out.Header = headerOf(r, answers, checkHeader)
	tree, notOnDisk := r.withPlainEdits(f.out.Files)
	f.now, err = first.on(ctx, tree)
	if err != nil {
		return nil, err
	}
	for more := true; more; {
		more, err = f.round(ctx)
		if err != nil {
			return nil, err
		}
	}
	f.finish()
	f.out.Files = append(r.editedFiles(f.now.repository.tree), notOnDisk...)
	forGit(f.out.Files)
	return f.out, nil
}

// overrideFile is the finding's file if that is values of a target's own, and is else empty.
func (c *cause) overrideFile() string {
	if c.HelmSource == "" || strings.Contains("/"+c.File, "/templates/") {
		return ""
	}
	return c.File
}

func (f *fixer) causes() []*cause {
	rendered := slices.DeleteFunc(f.now.answers(), func(a answer[result.Check]) bool { return a.unit.target == nil || a.document == nil })
	return f.now.repository.causes(findingsIn(rendered, func(c *result.Check) []result.Finding { return c.Findings }))
}

// round makes at most one fix for each workload, and reports whether there was any to try.
func (f *fixer) round(ctx context.Context) (bool, error) {
	jobs, err := f.nextJobs(ctx)
	if err != nil || len(jobs) == 0 {
		return false, err
	}
	t := trial{before: f.now, after: f.now, harm: func(target string, before, after result.Workload) string {
		if outage := fix.Outage(before, after); outage != "" && !f.choice.Asked {
			return "your consent, as in " + target + " " + outage + "; to make the fix all the same, give its rule with --rule"
		}
		return ""
	}}
	all := make([]*job, len(jobs))
	for i, j := range jobs {
		all[i] = j.job
	}
	if err := t.run(ctx, all); err != nil {
		return false, err
	}
	for _, j := range jobs {
		switch {
		case slices.Contains(t.kept, j.job):
			f.out.Fixes = append(f.out.Fixes, j.described(t.after))
		case j.isByHand:
			f.out.ByHand = append(f.out.ByHand, j.byHand())
			f.refuse(j.cause, "an edit by hand, as "+j.refusal)
		default:
			f.refuse(j.cause, j.refusal)
		}
	}
	f.now = t.after
	return true, nil
}

func (f *fixer) refuse(c *cause, why string) {
	for _, o := range c.occurrences {
		f.refused[o.identity()] = why
	}
}

func (f *fixer) nextJobs(ctx context.Context) (jobs []fixJob, err error) {
	const mostTries = 3 // against two fixes that undo each other
	taken := map[identity]bool{}
	objectOf := func(o occurrence) identity { return identity{target: o.unit.key(), object: o.Object} }
	for _, c := range f.causes() {
		i := slices.IndexFunc(c.occurrences, func(o occurrence) bool {
			return f.choice.Takes(o.Finding) && f.refused[o.identity()] == "" && f.tried[o.identity()] < mostTries
		})
		if i < 0 || slices.ContainsFunc(c.occurrences, func(o occurrence) bool { return taken[objectOf(o)] }) {
			continue
		}
		j, err := f.jobFor(ctx, c, c.occurrences[i])
		if err != nil {
			return nil, err
		}
		if j.job == nil {
			continue
		}
		for _, o := range c.occurrences {
			taken[objectOf(o)] = true
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// jobFor has the library fix the rendered object. There is no job if it will not.
func (f *fixer) jobFor(ctx context.Context, c *cause, o occurrence) (fixJob, error) {
	f.tried[o.identity()]++
	isIt := func(other result.Finding) bool { return occurrence{o.unit, other}.identity() == o.identity() }
	a := askEach(f.now.repository, []*unit{o.unit}, func(_ *unit, m *rollcast.Manifests) (*result.Fix, error) {
		return m.Fix(ctx, rollcast.FixOptions{Only: isIt})
	})[0]
	if a.err != nil {
		return fixJob{}, a.err
	}
	objects := o.unit.objectsIn(a.document.Files)
	if len(objects) == 0 {
		f.refused[o.identity()] = cmp.Or(append(a.document.Unfixed, o.Finding)[0].Needs, o.Help)
		return fixJob{}, nil
	}
	j := fixJob{job: newJob(o.unit, objects[0], c.overrideFile()), cause: c, fixed: a.document.Fixes[0]}
	j.mends = o.Severity
	j.done = func(after answer[result.Check]) string {
		if slices.ContainsFunc(after.document.Findings, isIt) {
			return "its fix would not be enough: " + o.Help
		}
		return ""
	}
	return j, nil
}

func (j fixJob) described(after *state) result.Fixed {
	fixed := j.fixed
	fixed.File = j.plans[0][0].Text.Name
	fixed.Targets = nil
	for _, o := range j.cause.occurrences {
		_, cleared, _ := compare.Findings([]result.Finding{o.Finding}, after.checks[o.unit.key()].document.Findings)
		if len(cleared) > 0 {
			fixed.Targets = appendNew(fixed.Targets, o.Target)
		}
	}
	return fixed
}

func (f *fixer) finish() {
	for _, c := range f.causes() {
		if f.choice.Wanted(c.Finding) {
			f.out.Unfixed = append(f.out.Unfixed, f.choice.Unfixed(c.Finding, f.refused[c.occurrences[0].identity()]))
		}
	}
	slices.SortStableFunc(f.out.Unfixed, func(a, b result.Finding) int { return rank[a.Severity] - rank[b.Severity] })
	about := func(topic string) bool {
		return slices.ContainsFunc(f.out.Fixes, func(fixed result.Fixed) bool { return fixed.Topic == topic })
	}
	f.out.ShipApart = about(rules.Probes) && about(rules.Strategy)
}
