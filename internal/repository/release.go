package repository

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/result"
)

// Release forecasts deploying each target over its older version. Without one, that is the cluster, or nothing.
func (r *Repository) Release(ctx context.Context, old *Repository, options rollcast.ReleaseOptions) (*result.Release, error) {
	pairs := r.pairForRelease(old)
	if err := pairs.checkShared(); err != nil {
		return nil, err
	}
	all := pairs.release(ctx, options)
	answers, err := matching(r, withoutUnshared(all))
	if err != nil {
		return nil, err
	}
	out := &result.Release{Header: headerOf(r, answers, func(d *result.Release) result.Header { return d.Header })}
	out.Findings = findingsOf(r.causes(findingsIn(answers, func(d *result.Release) []result.Finding { return d.Findings })))
	syncs := pairs.syncsOf(answers)
	for _, a := range all {
		if a.err != nil && r.Options.Workload == "" && r.Options.Selector == "" {
			leaveOut(&out.Header, a.unit, r.tracedError(a.err).Error())
		}
	}
	for _, u := range pairs.unknown {
		leaveOut(&out.Header, u, "its old version does not render, so there is nothing to release it over")
	}
	pairs.addOldUnread(&out.Header)
	out.Sync = notForecast()
	if len(syncs) > 0 {
		out.Sync = syncs[0]
	}
	if len(syncs) > 1 {
		out.Releases = syncs
	}
	return out, nil
}

// withoutUnshared makes one target's lack of a common object no reason to give up on the others.
func withoutUnshared(answers []answer[result.Release]) []answer[result.Release] {
	kept := slices.DeleteFunc(slices.Clone(answers), func(a answer[result.Release]) bool { return sharesNothing(a.err) })
	if len(kept) == 0 {
		return answers
	}
	return kept
}

func sharesNothing(err error) bool {
	_, is := errors.AsType[forecast.NothingShared](err)
	return is
}

func leaveOut(h *result.Header, u *unit, reason string) {
	name := u.name()
	h.NotAnalysed = append(h.NotAnalysed, result.NotAnalysed{
		Object: result.Object{Kind: "Target", Name: name}, Position: result.Position{File: name}, Reason: reason, Target: name,
	})
	h.Coverage.NotAnalysed++
}

func notForecast() result.Sync {
	return result.Sync{
		Outcome: result.NotForecast, Reason: new("No target could be forecast."), BreakEvens: []result.BreakEven{},
		Workloads: []result.SyncedWorkload{}, Jobs: []result.SyncedJob{}, Services: []result.SyncedService{},
		Refused: []result.Object{}, Timeline: []result.SyncEvent{}, Notes: []string{},
	}
}

// releasePairs are the units of a new side, each with its old version if it has one.
type releasePairs struct {
	now, old *Repository
	units    []*unit
	earlier  map[*unit]*unit
	// unknown are those whose old version does not render.
	unknown []*unit
}

func (r *Repository) pairForRelease(old *Repository) releasePairs {
	p := releasePairs{now: r, old: cmp.Or(old, &Repository{found: &targets.Found{}})}
	// A part of a target would look like a release that deletes the rest.
	rendered := func(side *Repository) (units []*unit) {
		for _, u := range side.units {
			switch {
			case u.target == nil:
				units = append(units, u.environments()...)
			case u.target.Err == nil:
				units = append(units, u)
			}
		}
		return units
	}
	for _, u := range rendered(r) {
		if p.old.failed(u) != nil {
			p.unknown = append(p.unknown, u)
		} else {
			p.units = append(p.units, u)
		}
	}
	p.earlier, _ = pairUnits(rendered(p.old), p.units)
	return p
}

// checkShared refuses two sides of which no target pairs up, unless the old one is simply from before they existed.
func (p releasePairs) checkShared() error {
	if len(p.earlier) > 0 || len(p.units) == 0 || len(p.old.units) == 0 || p.old.tree.IsPast() {
		return nil
	}
	return errors.New("the two sides share no target and no workload; use --install for a first install")
}

func (p releasePairs) release(ctx context.Context, options rollcast.ReleaseOptions) []answer[result.Release] {
	if len(p.units) == 0 {
		return askEach(p.now, []*unit{{}}, func(*unit, *rollcast.Manifests) (*result.Release, error) { return &result.Release{}, nil })
	}
	return askEach(p.now, p.units, func(u *unit, m *rollcast.Manifests) (*result.Release, error) {
		own := options
		if u.target != nil {
			own.Declaration = u.target.Declaration()
		}
		var old []rollcast.File
		if before := p.earlier[u]; before != nil {
			old = before.files
		}
		release, err := m.Release(ctx, old, own)
		if err != nil {
			return nil, err
		}
		release.Findings = u.certain(release.Findings)
		release.Target = u.name()
		if u.target != nil && u.target.LacksValues && release.Outcome != result.Complete {
			release.Unknown = append(release.Unknown, u.target.Object)
		}
		return release, nil
	})
}

// syncsOf puts the worst first. Beside others, it leaves out a target that has nothing that runs pods or is refused.
func (p releasePairs) syncsOf(answers []answer[result.Release]) (syncs []result.Sync) {
	for _, a := range answers {
		s := a.document.Sync
		if s.Outcome != "" && (len(answers) == 1 || len(s.Workloads)+len(s.Jobs)+len(s.Refused) > 0) {
			syncs = append(syncs, s)
		}
	}
	p.now.traceAll(&syncs)
	if len(p.old.units) > 0 {
		p.old.traceAll(&syncs) // what has left is in the old files
	}
	slices.SortStableFunc(syncs, func(a, b result.Sync) int { return slices.Compare(syncBadness(b), syncBadness(a)) })
	return syncs
}

func syncBadness(s result.Sync) []float64 {
	one := map[bool]float64{true: 1}
	isDown := slices.ContainsFunc(s.Workloads, func(w result.SyncedWorkload) bool { return w.Down }) ||
		slices.ContainsFunc(s.Services, func(service result.SyncedService) bool { return service.Down })
	isActive := slices.ContainsFunc(s.Workloads, func(w result.SyncedWorkload) bool { return w.From != nil })
	hasFailed := s.Outcome != result.Complete
	return []float64{one[hasFailed && s.Unknown == nil], one[hasFailed], one[isDown], one[isActive], cmp.Or(s.Seconds, &result.Window{}).Typical}
}

func (p releasePairs) addOldUnread(h *result.Header) {
	for i, unread := range h.Unread {
		h.Unread[i] = p.old.tracedUnread(unread)
	}
	for _, t := range p.old.found.Targets {
		if isUnread(t) && !p.old.tree.IsPast() {
			reason, remedy := t.Failure()
			h.Unread = append(h.Unread, result.Unread{File: p.old.anchorOf(t).File, Reason: reason, Remedy: remedy})
		}
	}
}

// verdicts forecasts the release of each target that has changed, and gives the findings that are new with it.
func (r *Repository) verdicts(ctx context.Context, old *Repository, options rollcast.ReleaseOptions) ([]result.Sync, []answer[result.Release], error) {
	pairs := r.pairForRelease(old)
	pairs.units = slices.DeleteFunc(pairs.units, func(u *unit) bool { return u.isSameAs(pairs.earlier[u]) })
	if len(pairs.units) == 0 || r.Options.Workload != "" || r.Options.Selector != "" {
		return nil, nil, nil
	}
	options.OnlyNewFindings = true
	var answers []answer[result.Release]
	for _, a := range pairs.release(ctx, options) {
		switch {
		case a.err == nil:
			answers = append(answers, a)
		case UnlessNoMatch(a.err) != nil && !sharesNothing(a.err):
			return nil, nil, a.err
		}
	}
	return pairs.syncsOf(answers), answers, nil
}

func (u *unit) isSameAs(other *unit) bool {
	return other != nil && slices.EqualFunc(u.files, other.files, func(a, b rollcast.File) bool {
		return a.Namespace == b.Namespace && bytes.Equal(a.Data, b.Data)
	})
}
