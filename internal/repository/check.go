package repository

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

// Check gives the timing of every workload, and one finding for each cause.
func (r *Repository) Check(ctx context.Context, options rollcast.CheckOptions) (*result.Check, error) {
	answers, err := matching(r, askEach(r, r.units, func(u *unit, m *rollcast.Manifests) (*result.Check, error) { return u.check(ctx, m, options) }))
	if err != nil {
		return nil, err
	}
	if r.isPlain() && len(answers) == 1 {
		answers[0].document.Header = headerOf(r, answers, checkHeader)
		return answers[0].document, nil
	}
	out := &result.Check{Header: headerOf(r, answers, checkHeader), Workloads: []result.Workload{}, Budgets: []result.Budget{}}
	out.Findings = findingsOf(r.causes(findingsIn(answers, func(c *result.Check) []result.Finding { return c.Findings })))
	parallel.For(len(answers), func(i int) {
		r.traceAll(&answers[i].document.Workloads)
		r.traceAll(&answers[i].document.Budgets)
	})
	for _, a := range answers {
		out.Workloads = append(out.Workloads, a.document.Workloads...)
		out.Budgets = append(out.Budgets, a.document.Budgets...)
		out.Ignored += a.document.Ignored
	}
	if len(answers) > 1 && out.Ignored > 0 { // an entry that one target has no use for may be there for another
		out.Assumptions = slices.DeleteFunc(out.Assumptions, forecast.IsUnusedIgnore)
	}
	return out, nil
}

func checkHeader(c *result.Check) result.Header { return c.Header }

func (u *unit) check(ctx context.Context, m *rollcast.Manifests, options rollcast.CheckOptions) (*result.Check, error) {
	check, err := m.Check(ctx, options)
	if err == nil {
		check.Findings = u.certain(check.Findings)
	}
	return check, err
}

// occurrence is a finding as the library gave it for one unit.
type occurrence struct {
	unit *unit
	result.Finding
}

func findingsIn[T any](answers []answer[T], of func(*T) []result.Finding) (all []occurrence) {
	for _, a := range answers {
		for _, f := range of(a.document) {
			all = append(all, occurrence{unit: a.unit, Finding: f})
		}
	}
	return all
}

// cause is a finding at its origin, with each place where it comes out.
type cause struct {
	result.Finding
	occurrences []occurrence
}

func findingsOf(causes []*cause) []result.Finding {
	findings := make([]result.Finding, len(causes))
	for i, c := range causes {
		findings[i] = c.Finding
	}
	return findings
}

var rank = map[result.Severity]int{result.Error: 0, result.Warning: 1, result.Note: 2}

// causes joins the findings that one line gives rise to, worst first.
func (r *Repository) causes(all []occurrence) (causes []*cause) {
	type key struct {
		rule, field, foreign string
		severity             result.Severity
		at                   result.Position
		// object is set where the position does not show that two objects share a line.
		object result.Object
		// nth keeps apart the different things that are said of one object.
		nth int
	}
	type met struct {
		key
		*unit
		result.Object
	}
	traced := make([]result.Finding, len(all))
	foreign := make([]string, len(all))
	parallel.For(len(all), func(i int) { traced[i], foreign[i] = r.traced(all[i].Finding) })
	byKey := map[key]*cause{}
	messages := map[met][]string{}
	for i, f := range traced {
		k := key{rule: f.Rule, field: compare.StableField(f), foreign: foreign[i], severity: f.Severity, at: f.Position}
		if f.Line == 0 && f.HelmSource == "" || all[i].unit.target == nil {
			k.object = result.Object{Kind: f.Kind, Name: f.Name}
		}
		own := met{key: k, unit: all[i].unit, Object: f.Object}
		messages[own] = appendNew(messages[own], f.Message)
		k.nth = slices.Index(messages[own], f.Message)
		c := byKey[k]
		if c == nil {
			c = &cause{Finding: f}
			c.Targets = []string{}
			byKey[k] = c
			causes = append(causes, c)
		}
		c.add(all[i])
	}
	ids := rules.IDs()
	if !r.isPlain() {
		slices.SortStableFunc(causes, func(a, b *cause) int {
			return cmp.Or(rank[a.Severity]-rank[b.Severity], slices.Index(ids, a.Rule)-slices.Index(ids, b.Rule), len(b.occurrences)-len(a.occurrences))
		})
	}
	return causes
}

func (c *cause) add(o occurrence) {
	c.occurrences = append(c.occurrences, o)
	c.Targets = appendNew(c.Targets, o.Targets...)
	if o.Object != c.Object {
		c.Others = appendNew(c.Others, o.Object)
	}
}
