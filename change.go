package rollcast

import (
	"context"
	"errors"
	"fmt"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/tune"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// FixOptions limit the fixes. The zero value fixes errors and warnings, where that brings no outage.
// A finding that is picked by either field is fixed even if it is a note, or its fix means an outage.
type FixOptions struct {
	// Rules are the ids of the rules whose findings are fixed.
	Rules []string
	// Only, if set, picks among those findings. Their lines move as fixes are made.
	Only func(result.Finding) bool
}

// Fix edits copies of the files so that findings clear. Each fix is checked: it is left out if its
// finding remains, or if it brings another that is as severe.
func (m *Manifests) Fix(ctx context.Context, options FixOptions) (*result.Fix, error) {
	for _, id := range options.Rules {
		if rules.Find(id) == nil {
			reason, remedy := config.UnknownRule(id, rules.IDs())
			return nil, fmt.Errorf("--rule: %s; %s", reason, remedy)
		}
	}
	check := func(ctx context.Context, inputs []document.Input) (*result.Check, []rules.Fix, error) {
		forecaster, err := m.loader.load(inputs)
		if err != nil {
			return nil, nil, err
		}
		return forecaster.CheckWithFixes(ctx, false)
	}
	return fix.Run(ctx, m.inputs, check, fix.Choose(options.Rules, options.Only))
}

// TuneOptions are the limits of the search. The zero value keeps every pod available, at any cost.
type TuneOptions struct {
	// KeepAvailable is a count, or a percentage that rounds up, of pods that must stay available and serving.
	KeepAvailable string
	// MaxExtraPods, if set, limits the surge.
	MaxExtraPods *int
	// Within is a duration. With it, the cheapest settings that meet it are picked, and without it the fastest.
	Within string
	// Only is "probes" or "strategy", to change just those.
	Only string
}

// Tune searches maxSurge, maxUnavailable and the probe periods of each workload, and edits copies of the files.
func (m *Manifests) Tune(ctx context.Context, options TuneOptions) (*result.Tune, error) {
	goal := tune.Goal{
		KeepAvailable: manifest.Count{Number: 100, Percent: true}, MaxExtraPods: options.MaxExtraPods,
		Probes: options.Only != rules.Strategy, Strategy: options.Only != rules.Probes,
	}
	err := errors.Join(
		parseFlag("--keep-available", options.KeepAvailable, &goal.KeepAvailable, plain(manifest.ParseCount)),
		parseFlag("--within", options.Within, &goal.Within, optional(config.ParseSeconds)),
	)
	if options.MaxExtraPods != nil {
		err = errors.Join(err, notNegative("--max-extra-pods", *options.MaxExtraPods))
	}
	if options.Only != "" && goal.Probes && goal.Strategy {
		err = errors.Join(err, fmt.Errorf("--only: %s", words.Suggest(options.Only, []string{rules.Probes, rules.Strategy})))
	}
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.forecaster.Tune(ctx, goal, m.inputs)
}

// Diff says what has changed since some older files, which are read with the same options. With none,
// and files applied to Options.Cluster, it says what applying them changes.
func (m *Manifests) Diff(ctx context.Context, old []File) (*result.Diff, error) {
	var before *forecast.Forecaster
	var err error
	if len(old) == 0 && m.loader.stored != nil {
		before, err = m.loader.beforeApplying(m.forecaster)
	} else {
		before, err = m.loader.load(inputsOf(old))
	}
	if before == nil || err != nil && before.HasChosen() { // that the workload did not exist yet is no error
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.forecaster.Diff(ctx, before)
}
