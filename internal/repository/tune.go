package repository

import (
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/result"
)

// Tune searches the settings of each workload of each target. A line that several targets share is edited only if that suits them all.
func (r *Repository) Tune(ctx context.Context, options rollcast.TuneOptions) (*result.Tune, error) {
	answers, err := matching(r, askEach(r, r.units, func(_ *unit, m *rollcast.Manifests) (*result.Tune, error) { return m.Tune(ctx, options) }))
	if err != nil {
		return nil, err
	}
	out := &result.Tune{
		Header:    headerOf(r, answers, func(d *result.Tune) result.Header { return d.Header }),
		Proposals: []result.Proposal{}, Unmet: []result.Unmet{}, Edits: result.Edits{Files: []result.EditedFile{}},
	}
	var jobs []*job
	for _, a := range answers {
		out.Proposals = append(out.Proposals, a.document.Proposals...)
		out.Unmet = append(out.Unmet, a.document.Unmet...)
		out.ShipApart = out.ShipApart || a.document.ShipApart
		if a.unit.target == nil {
			out.Files = a.document.Files
		}
		for _, object := range a.unit.objectsIn(a.document.Files) {
			j := newJob(a.unit, object, "")
			j.done = func(answer[result.Check]) string { return "" }
			jobs = append(jobs, j)
		}
	}
	if len(jobs) > 0 {
		if err := r.carryProposals(ctx, out, jobs); err != nil {
			return nil, err
		}
	}
	forGit(out.Files)
	r.traceAll(&out.Proposals)
	r.traceAll(&out.Unmet)
	return out, nil
}

func (r *Repository) carryProposals(ctx context.Context, out *result.Tune, jobs []*job) error {
	tree, notOnDisk := r.withPlainEdits(out.Files)
	first, err := (&state{repository: r}).on(ctx, tree)
	if err != nil {
		return err
	}
	proposalFor := func(target string, o result.Object) int {
		return slices.IndexFunc(out.Proposals, func(p result.Proposal) bool { return p.Target == target && p.Kind == o.Kind && p.Name == o.Name })
	}
	t := trial{before: first, after: first, harm: func(target string, before, after result.Workload) string {
		// What was asked for is no harm, under whatever name the whole repository has the target.
		isPicked := slices.ContainsFunc(out.Proposals, func(p result.Proposal) bool {
			return p.Kind == after.Kind && p.Name == after.Name && before.Rollout != nil && sameFigures(p.Before, *before.Rollout) && sameFigures(p.After, *after.Rollout)
		})
		if before.Rollout == nil || isPicked || !isWorse(*before.Rollout, *after.Rollout) {
			return ""
		}
		return fmt.Sprintf("the line is shared with %s, where %s would roll out slower, with fewer pods serving or with more in all", target, after.Name)
	}}
	if err := t.run(ctx, jobs); err != nil {
		return err
	}
	for _, j := range jobs {
		if slices.Contains(t.kept, j) || j.HoldsIn(t.after.checks[j.unit.key()].unit.target.Outputs) { // the edit for another may have done it
			continue
		}
		if i := proposalFor(j.unit.name(), j.Ref("")); i >= 0 {
			out.Proposals[i].NotEdited = j.refusal
		}
		out.ByHand = append(out.ByHand, j.byHand())
	}
	out.Files = append(r.editedFiles(t.after.repository.tree), notOnDisk...)
	return nil
}

func sameFigures(a, b result.Rollout) bool {
	return a.Replicas == b.Replicas && a.MaxSurge == b.MaxSurge && a.MaxUnavailable == b.MaxUnavailable && a.Outcome == b.Outcome
}

func isWorse(before, after result.Rollout) bool {
	isSlower := before.Seconds != nil && (after.Seconds == nil || after.Seconds.Typical > before.Seconds.Typical)
	return isSlower || after.MinServing < before.MinServing || after.PeakPods > before.PeakPods || after.Outcome.Failed() && !before.Outcome.Failed()
}
