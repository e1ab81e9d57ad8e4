package forecast

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// candidate is a change that people think of when a rollout is slow or stuck.
type candidate struct {
	name   string
	try    []string
	create bool
	remark func(other *result.Rollout) string
}

// alternatives plays the scenario as written if settings were tried, and else the usual remedies.
func (f *Forecaster) alternatives(ctx context.Context, written whatif.Scenario, tried []string, r *result.Rollout) ([]result.Alternative, error) {
	candidates := []candidate{{name: "as written", remark: func(*result.Rollout) string { return "without --try" }}}
	if len(tried) == 0 {
		candidates = remedies(written, r)
	}
	var alternatives []result.Alternative
	for _, c := range candidates {
		scenario, err := written.Try(c.try, f.cluster.Options.Version)
		if err != nil {
			continue // it does not suit this workload
		}
		var flags []string
		for _, setting := range c.try {
			flags = append(flags, "--try "+setting)
		}
		if c.create {
			scenario.Events = []whatif.Event{{Verb: whatif.Create}}
			flags = []string{"--at 0s:create"}
		}
		other, err := f.sim.Rollout(ctx, scenario)
		if err != nil {
			return nil, err
		}
		if len(tried) == 0 && other.Outcome != result.Complete && r.Outcome != result.Complete {
			continue
		}
		alternative := result.Alternative{
			Change: c.name, Flags: strings.Join(flags, " "), Outcome: other.Outcome, Seconds: other.Seconds,
			Waves: other.Waves, MinServing: other.MinServing, PeakPods: other.PeakPods, Remark: c.remark(&other),
		}
		if other.Reason != nil && len(tried) == 0 {
			alternative.Remark = *other.Reason
		}
		alternatives = append(alternatives, alternative)
	}
	return alternatives, nil
}

func remedies(scenario whatif.Scenario, r *result.Rollout) []candidate {
	spec := scenario.Last()
	oneChange := len(scenario.Events) == 0 || len(scenario.Events) == 1 && slices.Contains([]string{whatif.Restart, whatif.Apply}, scenario.Events[0].Verb)
	if !oneChange || !spec.Descriptor().Surges || !spec.HasLimits() || spec.InvalidSpec != nil {
		return nil
	}
	capacity := func(other *result.Rollout) string {
		return fmt.Sprintf("needs no spare room; %d of %d pods serve meanwhile", other.MinServing, other.Replicas)
	}
	switch {
	case r.Outcome.Failed() && r.MaxUnavailable == 0:
		return []candidate{{name: "roll in place", try: []string{"maxSurge=0", "maxUnavailable=1"}, remark: capacity}}
	case r.Outcome != result.Complete || r.Waves < 2:
		return nil
	case spec.Argo != nil && len(spec.Argo.Steps) > 0: // its waves are wanted
		return nil
	case spec.Descriptor().OnEachNode:
		if r.MaxSurge > 0 || (manifest.Count{Number: 10, Percent: true}).Up(r.Replicas) <= r.MaxUnavailable {
			return nil
		}
		return []candidate{{name: "maxUnavailable: 10%", try: []string{"maxUnavailable=10%"}, remark: capacity}}
	}
	candidates := []candidate{{name: "maxSurge: 100%", try: []string{"maxSurge=100%"}, remark: func(other *result.Rollout) string {
		if other.Seconds == nil || other.Waves >= r.Waves {
			return "no faster: the nodes or the quota have no room for more pods"
		}
		return fmt.Sprintf("saves %s; needs room for %s", words.Seconds(r.Seconds.Typical-other.Seconds.Typical),
			words.Count(other.PeakPods-other.Replicas, "extra pod"))
	}}}
	if len(scenario.Events) == 0 || scenario.Events[0].Verb == whatif.Restart {
		candidates = append(candidates, candidate{name: "a first install", create: true, remark: func(*result.Rollout) string {
			return "already starts them all together"
		}})
	}
	if main := spec.App.Main; main != nil && main.Readiness != nil && main.Startup == nil && spec.App.Times(main).Startup.Max > 0 {
		candidates = append(candidates, candidate{name: "no readiness probe", try: []string{"readinessProbe=none"}, remark: func(other *result.Rollout) string {
			switch {
			case other.MinServing == 0:
				return `only "completes" sooner: nothing is serving`
			case other.MinServing < r.MinServing:
				return `only "completes" sooner: fewer pods are serving`
			default:
				return "sends requests to pods that are not up"
			}
		}})
	}
	return candidates
}
