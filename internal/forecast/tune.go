package forecast

import (
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/tune"
	"github.com/rollcast/rollcast/result"
)

// Tune searches each chosen workload's settings, and edits the inputs that they were loaded from.
func (f *Forecaster) Tune(ctx context.Context, goal tune.Goal, inputs []document.Input) (*result.Tune, error) {
	out := &result.Tune{Header: f.header(), Proposals: []result.Proposal{}, Unmet: []result.Unmet{}}
	workloads, err := f.rolling(Script{}, nil)
	if err != nil && len(out.Unread) == 0 {
		return nil, err
	}
	workloads = slices.DeleteFunc(workloads, func(w *cluster.Workload) bool { return w.Count.Value == 0 || !f.cluster.InFocus(&w.Object) })
	var found []tune.Outcome
	for _, w := range workloads {
		if unknown := w.Placeholders(); len(unknown) > 0 {
			leaveOut(&out.Header, w, "it cannot be tuned while "+unknown[0].Key()+" is unknown")
			continue
		}
		outcome, err := tune.Search(ctx, f.sim, w, f.cluster.Options.Version, goal)
		if tooLarge, ok := errors.AsType[sim.TooLarge](err); ok {
			leaveOut(&out.Header, w, tooLarge.Error())
			continue
		} else if err != nil {
			return nil, err
		}
		found = append(found, outcome)
	}
	edited := slices.Clone(inputs)
	editing := slices.DeleteFunc(slices.Clone(found), func(o tune.Outcome) bool { return len(o.Edits) == 0 })
	var groups [][]manifest.Edit
	for _, o := range editing {
		groups = append(groups, o.Edits)
		out.ShipApart = out.ShipApart || o.ChangesProbes && o.ChangesStrategy
	}
	for i, err := range fix.ApplyAll(edited, groups) {
		if err != nil {
			editing[i].Proposal.NotEdited = err.Error()
		}
	}
	for _, o := range found {
		if o.Proposal != nil {
			out.Proposals = append(out.Proposals, *o.Proposal)
		} else {
			out.Unmet = append(out.Unmet, *o.Unmet)
		}
	}
	out.Files = fix.Edited(inputs, edited)
	out.Assumptions = append(out.Assumptions, f.rolloutAssumptions(workloads)...)
	if scaled := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return tune.Ceiling(w) == 0 }); len(scaled) > 0 {
		out.Assumptions = append(out.Assumptions, "For "+named(scaled)+", the limits on available and extra pods also hold at the autoscaler's ceiling. Times are for the count that is shown.")
	}
	if gated := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return !waitsForPromotion(w) }); len(gated) > 0 {
		out.Assumptions = append(out.Assumptions, "The times of "+named(gated)+" leave out the wait for someone to promote.")
	}
	return out, nil
}
