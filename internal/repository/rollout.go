package repository

import (
	"context"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/result"
)

// Rollout simulates a rollout of every workload of every target.
func (r *Repository) Rollout(ctx context.Context, options rollcast.RolloutOptions) (*result.Rollouts, error) {
	if read := options.ReadFile; read != nil { // it may be a pipe, which can be read only once
		var files parallel.Memo[[]byte]
		options.ReadFile = func(name string) ([]byte, error) {
			return files.Get(name, func() ([]byte, error) { return read(name) })
		}
	}
	answers, err := matching(r, askEach(r, r.units, func(_ *unit, m *rollcast.Manifests) (*result.Rollouts, error) { return m.Rollout(ctx, options) }))
	if err != nil {
		return nil, err
	}
	out := &result.Rollouts{Header: headerOf(r, answers, func(d *result.Rollouts) result.Header { return d.Header }), Rollouts: []result.Rollout{}}
	for _, a := range answers {
		out.Rollouts = append(out.Rollouts, a.document.Rollouts...)
	}
	r.traceAll(&out.Rollouts)
	return out, nil
}

// Status is about one cluster, whatever targets its objects come from.
func (r *Repository) Status(ctx context.Context, options rollcast.StatusOptions) (*result.Status, error) {
	answers := askEach(r, r.together(), func(_ *unit, m *rollcast.Manifests) (*result.Status, error) { return m.Status(ctx, options) })
	if answers[0].err != nil {
		return nil, answers[0].err
	}
	out := answers[0].document
	out.Header = headerOf(r, answers, func(d *result.Status) result.Header { return d.Header })
	r.traceAll(&out.Items)
	return out, nil
}
