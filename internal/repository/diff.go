package repository

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/result"
)

// Diff says what has changed since an older version. Without one, it says what applying this to the cluster changes.
func (r *Repository) Diff(ctx context.Context, old *Repository, options rollcast.ReleaseOptions) (*result.Diff, error) {
	if old == nil {
		old = &Repository{found: &targets.Found{}}
	}
	earlier, gone := pairUnits(old.units, r.units)
	answers, err := matching(r, askEach(r, r.units, func(u *unit, m *rollcast.Manifests) (*result.Diff, error) {
		if earlier[u] == nil {
			return m.Diff(ctx, nil)
		}
		return m.Diff(ctx, earlier[u].files)
	}))
	if err != nil {
		return nil, err
	}
	out := &result.Diff{Header: headerOf(r, answers, func(d *result.Diff) result.Header { return d.Header }), Changes: []result.Change{}, Notes: []string{}}
	var added, fixed []occurrence
	for _, a := range answers {
		out.Changes = append(out.Changes, a.document.Changes...)
		out.Notes = appendNew(out.Notes, a.document.Notes...)
		out.UnchangedFindings += a.document.UnchangedFindings
		added = append(added, occurrences(a.unit, a.unit.certain(a.document.NewFindings))...)
		if before := earlier[a.unit]; before != nil {
			fixed = append(fixed, occurrences(before, before.certain(a.document.FixedFindings))...)
		} else {
			fixed = append(fixed, occurrences(&unit{}, a.document.FixedFindings)...)
		}
	}
	// What is in a target that no longer renders is not known to have gone.
	gone = slices.DeleteFunc(gone, func(u *unit) bool { return r.failed(u) != nil })
	for _, a := range askEach(old, gone, func(u *unit, m *rollcast.Manifests) (*result.Check, error) {
		return u.check(ctx, m, rollcast.CheckOptions{})
	}) {
		if err := UnlessNoMatch(a.err); err != nil {
			return nil, err
		}
		if a.err == nil {
			out.Changes = append(out.Changes, compare.Workloads(a.document.Workloads, nil)...)
			fixed = append(fixed, occurrences(a.unit, a.document.Findings)...)
		}
	}
	added, fixed, moved := withoutMoved(added, fixed, func(was, now *unit) bool { return slices.Contains(gone, was) || earlier[now] == nil })
	out.UnchangedFindings += moved
	var released []answer[result.Release]
	out.Releases, released, err = r.verdicts(ctx, old, options)
	if err != nil {
		return nil, err
	}
	added = withThoseOfReleases(added, released)
	addOwnOfReleases(r, &out.Header, released)
	out.NewFindings = findingsOf(r.causes(added))
	out.FixedFindings = findingsOf(old.causes(fixed))
	r.addOldTroubles(out, old)
	return out, nil
}

// withThoseOfReleases adds the findings that only a release shows.
func withThoseOfReleases(added []occurrence, released []answer[result.Release]) []occurrence {
	for _, o := range findingsIn(released, func(d *result.Release) []result.Finding { return d.Findings }) {
		// An error that a check finds in the same object is the cause, and says more.
		isExplained := slices.ContainsFunc(added, func(known occurrence) bool {
			return known.Object == o.Object && known.Target == o.Target && (known.Rule == o.Rule || known.Severity == result.Error)
		})
		if !isExplained && !rules.IsAboutOneVersion(o.Rule) {
			added = append(added, o)
		}
	}
	slices.SortStableFunc(added, func(a, b occurrence) int { return rank[a.Severity] - rank[b.Severity] })
	return added
}

// addOwnOfReleases adds the needs that could not be followed, and what was assumed of the tools and the Jobs.
func addOwnOfReleases(r *Repository, h *result.Header, released []answer[result.Release]) {
	own := headerOf(r, released, func(d *result.Release) result.Header { return d.Header })
	h.Unread = appendNew(h.Unread, own.Unread...)
	h.Assumptions = append(slices.DeleteFunc(own.Assumptions, func(text string) bool { return !forecast.IsAboutRelease(text) }), h.Assumptions...)
}

func occurrences(u *unit, findings []result.Finding) (all []occurrence) {
	for _, f := range findings {
		all = append(all, occurrence{unit: u, Finding: f})
	}
	return all
}

// failed finds the target that stands for a unit of the other side, if that did not render.
func (r *Repository) failed(other *unit) *targets.Target {
	i := slices.IndexFunc(r.found.Targets, func(t *targets.Target) bool {
		return t.Err != nil && other.target != nil && t.Name == other.target.Name && t.Kind == other.target.Kind
	})
	if i < 0 {
		return nil
	}
	return r.found.Targets[i]
}

// addOldTroubles says where the old side gives nothing to compare with, and where the change breaks a target.
func (r *Repository) addOldTroubles(out *result.Diff, old *Repository) {
	for i, unread := range out.Unread {
		out.Unread[i] = old.tracedUnread(unread)
	}
	for _, u := range r.units {
		if old.failed(u) != nil && u.target.Err == nil {
			out.Notes = append(out.Notes, fmt.Sprintf("The old version of %s does not render, so all that it has counts as new.", u.target.Name))
		}
	}
	for _, t := range old.found.Targets {
		if isUnread(t) && !old.tree.IsPast() {
			reason, remedy := t.Failure()
			out.Unread = append(out.Unread, result.Unread{File: old.anchorOf(t).File, Reason: reason, Remedy: remedy})
		}
	}
	for _, u := range old.units {
		if t := r.failed(u); t != nil && u.target.Err == nil && !isUnread(t) && !t.IsRemote() {
			reason, remedy := t.Failure()
			at := r.anchorOf(t)
			out.Unread = append(out.Unread, result.Unread{File: at.File, Line: at.Line, Reason: t.Name + " used to render, and now " + reason, Remedy: remedy})
			out.NotAnalysed = slices.DeleteFunc(out.NotAnalysed, func(left result.NotAnalysed) bool { return left.Target == t.Name && left.Object == t.Object })
		}
	}
}

// withoutMoved drops a finding that has only gone from one target to another, with its object.
func withoutMoved(added, fixed []occurrence, isUnpaired func(was, now *unit) bool) (_, _ []occurrence, moved int) {
	added = slices.DeleteFunc(added, func(now occurrence) bool {
		i := slices.IndexFunc(fixed, func(was occurrence) bool {
			return was.Rule == now.Rule && was.Severity == now.Severity && was.Object == now.Object && was.Field == now.Field && isUnpaired(was.unit, now.unit)
		})
		if i >= 0 {
			fixed = slices.Delete(fixed, i, i+1)
			moved++
		}
		return i >= 0
	})
	return added, fixed, moved
}

// pairUnits finds the old version of each unit: by its name, and else by the objects that they have in common.
func pairUnits(old, now []*unit) (earlier map[*unit]*unit, gone []*unit) {
	earlier = map[*unit]*unit{}
	if len(old) == 1 && len(now) == 1 {
		return map[*unit]*unit{now[0]: old[0]}, nil
	}
	gone = slices.Clone(old)
	pair := func(likeness func(was, u *unit) int) {
		for _, u := range now {
			best := -1
			most := 0
			for i, was := range gone {
				if earlier[u] != nil {
					break
				}
				if score := likeness(was, u); score > most {
					best = i
					most = score
				}
			}
			if best >= 0 {
				earlier[u] = gone[best]
				gone = slices.Delete(gone, best, best+1)
			}
		}
	}
	pair(func(was, u *unit) int { return map[bool]int{true: 1}[was.key() == u.key()] })
	ids := map[*unit]map[string]bool{}
	idsOf := func(u *unit) map[string]bool {
		if ids[u] == nil {
			ids[u] = map[string]bool{}
			for _, w := range setOf(u.files...).Workloads {
				ids[u][w.ID()] = true
			}
		}
		return ids[u]
	}
	pair(func(was, u *unit) (score int) {
		const perObject = 1 << 10 // over the length of any name
		for id := range idsOf(u) {
			if idsOf(was)[id] {
				score += perObject
			}
		}
		if score > 0 {
			score += sharedEnding(was.name(), u.name())
		}
		return score
	})
	return earlier, gone
}

// sharedEnding tells old/prod from old/test as the match of new/prod.
func sharedEnding(a, b string) int {
	for length := min(len(a), len(b)); ; length-- {
		if strings.HasSuffix(a, b[len(b)-length:]) {
			return length
		}
	}
}
