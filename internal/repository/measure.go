package repository

import (
	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/result"
)

// Measure is about one cluster, whatever targets its objects come from.
func (r *Repository) Measure() (*result.Measure, error) {
	answers := askEach(r, r.together(), func(_ *unit, m *rollcast.Manifests) (*result.Measure, error) { return m.Measure() })
	if answers[0].err != nil {
		return nil, answers[0].err
	}
	out := answers[0].document
	out.Header = headerOf(r, answers, func(d *result.Measure) result.Header { return d.Header })
	return out, nil
}
