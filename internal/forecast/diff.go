package forecast

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/result"
)

// Diff says what has changed since an older version of the manifests.
func (f *Forecaster) Diff(ctx context.Context, old *Forecaster) (*result.Diff, error) {
	before, err := old.Check(ctx, false)
	if err != nil {
		return nil, err
	}
	after, _, err := f.checkOver(ctx, cmp.Or(f.cluster.Set.Stored, old.cluster.Set), false)
	if err != nil {
		return nil, err
	}
	out := &result.Diff{Header: after.Header, Changes: compare.Workloads(before.Workloads, after.Workloads), Notes: []string{}}
	for _, unread := range before.Unread {
		if !slices.Contains(out.Unread, unread) {
			out.Unread = append(out.Unread, unread)
		}
	}
	out.NewFindings, out.FixedFindings, out.UnchangedFindings = compare.Findings(before.Findings, after.Findings)
	earlier := map[result.Object][]*cluster.Workload{}
	for _, w := range old.chosen {
		earlier[w.Ref()] = append(earlier[w.Ref()], w)
	}
	both := nameSome(f.chosen, func(w *cluster.Workload) bool {
		was := earlier[w.Ref()]
		if len(was) == 0 {
			return false
		}
		earlier[w.Ref()] = was[1:]
		return probeTimings(was[0]) != probeTimings(w) && rolloutSettings(was[0]) != rolloutSettings(w)
	})
	if both != "" {
		out.Notes = append(out.Notes, "The probe timings and the rollout settings of "+both+
			" change together, so a regression could not be put down to either. Ship them apart, probes first.")
	}
	return out, nil
}

func probeTimings(w *cluster.Workload) (all string) {
	for _, c := range w.Template.Containers {
		for _, p := range c.Probes() {
			all += fmt.Sprintln(c.Name, p.Name, p.Delay.Value, p.Period.Value, p.Timeout.Value, p.Failures.Value, p.Successes.Value)
		}
	}
	return all
}

func rolloutSettings(w *cluster.Workload) string {
	steps := ""
	if w.Argo != nil {
		for _, step := range w.Argo.Steps {
			steps += fmt.Sprintln(step.Kind, step.Size, step.Seconds)
		}
	}
	return steps + fmt.Sprintln(w.Strategy.Value, w.MaxSurge.Value, w.MaxUnavailable.Value, w.MinReady.Value, w.Partition.Value, w.PodManagement.Value)
}
