package repository

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

// Drain rehearses a drain.
func (r *Repository) Drain(ctx context.Context, options rollcast.DrainOptions) (*result.Drain, error) {
	units := r.forMaintenance(&options.Progress)
	answers := askEach(r, units, func(_ *unit, m *rollcast.Manifests) (*result.Drain, error) { return m.Drain(ctx, options) })
	return worstOf(r, answers, func(d *result.Drain) (*result.Header, *result.Maintenance) { return &d.Header, &d.Maintenance })
}

// Upgrade rehearses replacing every node of a pool.
func (r *Repository) Upgrade(ctx context.Context, options rollcast.UpgradeOptions) (*result.Upgrade, error) {
	units := r.forMaintenance(&options.Progress)
	answers := askEach(r, units, func(_ *unit, m *rollcast.Manifests) (*result.Upgrade, error) { return m.Upgrade(ctx, options) })
	return worstOf(r, answers, func(u *result.Upgrade) (*result.Header, *result.Maintenance) { return &u.Header, &u.Maintenance })
}

// forMaintenance keeps targets apart, as they may be for different clusters, unless they are given with a real one.
func (r *Repository) forMaintenance(progress *func(float64)) []*unit {
	isDump := func(file rollcast.File) bool { return !file.InFolder && len(setOf(file).Nodes) > 0 }
	plain := r.units[0]
	if r.Options.Cluster != nil || plain.target == nil && (len(plain.files) == 1 && len(r.units) == 1 || slices.ContainsFunc(plain.files, isDump)) {
		return r.together()
	}
	units := r.units
	if plain.target == nil {
		units = slices.Concat(plain.environments(), units[1:])
	}
	if len(units) > 1 {
		*progress = nil // that of one run says nothing of them all
	}
	return units
}

// environments splits plain files by their folders if two of those have the same workload. Files without any go with each.
func (u *unit) environments() (units []*unit) {
	if !u.spansFolders() {
		return []*unit{u}
	}
	var folders []result.Target
	homes := map[string]result.Target{}
	repeats := false
	for _, w := range setOf(u.files...).Workloads {
		folder := w.At.File.Target
		home, isKnown := homes[w.ID()]
		repeats = repeats || isKnown && home != folder && w.At.File.Found
		homes[w.ID()] = folder
		folders = appendNew(folders, folder)
	}
	if !repeats {
		return []*unit{u}
	}
	for _, folder := range folders {
		units = append(units, &unit{folder: folder.Name, files: slices.DeleteFunc(slices.Clone(u.files), func(file rollcast.File) bool {
			return file.Target != folder && slices.Contains(folders, file.Target)
		})})
	}
	return units
}

// worstOf is the rehearsal that is blocked or slowest, with the blockers and workloads of all.
func worstOf[T any](r *Repository, answers []answer[T], parts func(*T) (*result.Header, *result.Maintenance)) (*T, error) {
	played := slices.DeleteFunc(slices.Clone(answers), func(a answer[T]) bool { return a.err != nil })
	of := func(a answer[T]) *result.Maintenance {
		_, m := parts(a.document)
		return m
	}
	header := headerOf(r, played, func(document *T) result.Header {
		h, _ := parts(document)
		return *h
	})
	if len(played) == 0 && !r.hasUnreadTarget() {
		return nil, r.noMatch(answers[0].err)
	}
	if len(played) == 0 {
		out := new(T)
		h, m := parts(out)
		*h = header
		*m = sim.NotPlayed(answers[0].err.Error())
		return out, nil
	}
	worst := slices.MaxFunc(played, func(a, b answer[T]) int { return cmp.Compare(badness(of(a)), badness(of(b))) })
	h, m := parts(worst.document)
	for _, a := range answers {
		if a.err != nil && len(setOf(a.unit.files...).Workloads) > 0 {
			leaveOut(&header, a.unit, a.err.Error())
		}
	}
	if len(played) > 1 {
		all := sim.NotPlayed("")
		for _, a := range played {
			addRehearsal(&all, of(a), a.unit.name())
		}
		m.Blockers = all.Blockers
		m.BlockersAtFloor = all.BlockersAtFloor
		m.Lost = all.Lost
		m.Doubts = all.Doubts
		m.Workloads = all.Workloads
		m.LowerBound = all.LowerBound
		m.Unknown = all.Unknown
		header.Assumptions = slices.Insert(header.Assumptions, 0, fmt.Sprintf(
			"Each target is rehearsed on nodes of its own. The time, the nodes and the log are those of %s, the worst; --target picks another.", worst.unit.name()))
	}
	*h = header
	r.traceAll(m)
	return worst.document, nil
}

func badness(m *result.Maintenance) float64 {
	const never = 1e18
	switch {
	case m.Outcome == result.Blocked:
		return never
	case m.Seconds == nil:
		return -1
	}
	return m.Seconds.Typical
}

func addRehearsal(all, one *result.Maintenance, target string) {
	add := func(to, from []result.Blocker) []result.Blocker {
		for _, blocker := range from {
			blocker.Target = target
			to = append(to, blocker)
		}
		return to
	}
	all.Blockers = add(all.Blockers, one.Blockers)
	all.BlockersAtFloor = add(all.BlockersAtFloor, one.BlockersAtFloor)
	all.Lost = add(all.Lost, one.Lost)
	all.LowerBound = all.LowerBound || one.LowerBound
	all.Unknown = append(all.Unknown, one.Unknown...)
	for _, doubt := range one.Doubts {
		doubt.Target = target
		all.Doubts = append(all.Doubts, doubt)
	}
	for _, w := range one.Workloads {
		w.Target = target
		all.Workloads = append(all.Workloads, w)
	}
}

// name is a unit's target, or for plain files their folder if there is only one.
func (u *unit) name() string {
	if u.target != nil {
		return u.target.Name
	}
	if u.folder != "" {
		return u.folder
	}
	if len(u.files) == 0 || u.spansFolders() {
		return "the plain files"
	}
	return u.files[0].Target.Name
}

func (u *unit) spansFolders() bool {
	return slices.ContainsFunc(u.files, func(file rollcast.File) bool { return file.Target != u.files[0].Target })
}
