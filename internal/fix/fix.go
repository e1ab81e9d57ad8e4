package fix

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

// Checker checks some inputs, and gives each finding's fix beside it.
type Checker func(context.Context, []document.Input) (*result.Check, []rules.Fix, error)

// state is some inputs, checked.
type state struct {
	inputs []document.Input
	check  *result.Check
	fixes  []rules.Fix
}

// job is one fix to try.
type job struct {
	finding result.Finding
	rules.Fix
}

// identity stays the same while lines move.
type identity struct {
	rule, file, field string
	object            result.Object
}

func identify(f result.Finding) identity {
	return identity{rule: f.Rule, file: f.File, field: f.Field, object: f.Object}
}

// Choice says which findings to fix.
type Choice struct {
	Wanted func(result.Finding) bool
	// Asked is set when the user has picked them. Only then is a note fixed, or an outage accepted.
	Asked bool
}

// fixer works in rounds. Each makes one fix for each workload, checks everything again, and keeps the
// fixes that cleared their finding and did no harm. It ends when there is none left to try.
type fixer struct {
	check  Checker
	choice Choice
	// refused says why a fix was not kept, and tried counts the times that one was.
	refused map[identity]string
	tried   map[identity]int
}

// Run fixes the findings that are wanted.
func Run(ctx context.Context, inputs []document.Input, check Checker, choice Choice) (*result.Fix, error) {
	f := fixer{check: check, choice: choice, refused: map[identity]string{}, tried: map[identity]int{}}
	now, err := f.checked(ctx, inputs)
	if err != nil {
		return nil, err
	}
	out := &result.Fix{Header: now.check.Header, Fixes: []result.Fixed{}, Unfixed: []result.Finding{}}
	for jobs := f.nextJobs(now); len(jobs) > 0; jobs = f.nextJobs(now) {
		edited, applied := f.edit(now.inputs, jobs)
		next, err := f.checked(ctx, edited)
		if err != nil {
			return nil, err
		}
		if f.accept(now, next, applied) {
			out.Fixes = append(out.Fixes, f.describe(now, next, applied)...)
			now = next
		}
	}
	for _, finding := range now.check.Findings {
		if why := f.refused[identify(finding)]; choice.Wanted(finding) {
			out.Unfixed = append(out.Unfixed, choice.Unfixed(finding, why))
		}
	}
	about := func(topic string) bool {
		return slices.ContainsFunc(out.Fixes, func(x result.Fixed) bool { return x.Topic == topic })
	}
	out.Files = Edited(inputs, now.inputs)
	out.ShipApart = about(rules.Probes) && about(rules.Strategy)
	return out, nil
}

// Choose picks by rule and by a test. Either may be left out.
func Choose(ruleIDs []string, only func(result.Finding) bool) Choice {
	return Choice{Asked: len(ruleIDs) > 0 || only != nil, Wanted: func(f result.Finding) bool {
		return (len(ruleIDs) == 0 || slices.Contains(ruleIDs, f.Rule)) && (only == nil || only(f))
	}}
}

// Takes reports whether a finding's fix is to be tried.
func (c Choice) Takes(f result.Finding) bool {
	return f.Fix != nil && c.Wanted(f) && (c.Asked || f.Severity != result.Note)
}

// Unfixed is a finding that is left, with what it would take. Why is empty unless its fix was tried.
func (c Choice) Unfixed(f result.Finding, why string) result.Finding {
	if why == "" && f.Fix != nil && !c.Takes(f) {
		why = "your choice, as a note is a trade-off; to " + f.Fix.Summary + ", give --rule " + f.Rule
	}
	f.Fix = nil
	f.Needs = cmp.Or(why, f.Needs, f.Help)
	return f
}

func (f *fixer) checked(ctx context.Context, inputs []document.Input) (state, error) {
	check, fixes, err := f.check(ctx, inputs)
	return state{inputs: inputs, check: check, fixes: fixes}, err
}

func (f *fixer) nextJobs(now state) (jobs []job) {
	const mostTries = 3 // against two fixes that undo each other
	taken := map[*manifest.Object]bool{}
	for i, finding := range now.check.Findings {
		id := identify(finding)
		fix := now.fixes[i]
		if len(fix.Edits) == 0 || !f.choice.Takes(finding) || f.refused[id] != "" || f.tried[id] >= mostTries ||
			slices.ContainsFunc(fix.About, func(o *manifest.Object) bool { return taken[o] }) {
			continue
		}
		for _, o := range fix.About {
			taken[o] = true
		}
		jobs = append(jobs, job{finding, fix})
	}
	return jobs
}

func (f *fixer) edit(inputs []document.Input, jobs []job) ([]document.Input, []job) {
	inputs = slices.Clone(inputs)
	var groups [][]manifest.Edit
	for _, j := range jobs {
		groups = append(groups, j.Edits)
	}
	for i, err := range ApplyAll(inputs, groups) {
		if err != nil {
			f.refused[identify(jobs[i].finding)] = err.Error()
		}
	}
	return inputs, slices.DeleteFunc(jobs, func(j job) bool { return f.refused[identify(j.finding)] != "" })
}

// accept reports whether a round can be kept. If not, it has refused at least one of its fixes.
func (f *fixer) accept(before, after state, jobs []job) bool {
	sound := true
	refuse := func(j job, why string) {
		f.refused[identify(j.finding)] = why
		sound = false
	}
	left := map[identity]int{}
	for _, finding := range before.check.Findings {
		left[identify(finding)]--
	}
	for _, finding := range after.check.Findings {
		left[identify(finding)]++
	}
	for _, j := range jobs {
		if left[identify(j.finding)] >= 0 {
			refuse(j, "its fix would not be enough: "+j.finding.Help)
		}
	}
	for _, finding := range Brought(before.check.Findings, after.check.Findings, result.Warning) {
		culprits := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return !j.concerns(finding.Object) })
		if len(culprits) == 0 {
			culprits = jobs
		}
		for _, j := range culprits {
			if finding.Severity.AtLeast(j.finding.Severity) {
				refuse(j, "its fix would bring another "+string(finding.Severity)+": "+finding.Message)
			}
		}
	}
	index := workloadIndex(before)
	for _, j := range jobs {
		for _, pair := range j.workloads(index, before, after) {
			if outage := Outage(pair[0], pair[1]); outage != "" && !f.choice.Asked {
				refuse(j, NeedsAsking(outage, j.finding))
			}
		}
	}
	if len(after.check.Unread) > len(before.check.Unread) {
		for _, j := range jobs {
			refuse(j, "its fix would leave the object unreadable; "+j.finding.Help)
		}
	}
	return sound
}

func (j job) concerns(o result.Object) bool {
	return slices.ContainsFunc(j.About, func(own *manifest.Object) bool { return own.Ref() == o })
}

func workloadIndex(s state) map[result.Position]int {
	index := map[result.Position]int{}
	for i, w := range s.check.Workloads {
		index[w.Position] = i
	}
	return index
}

// workloads pairs the job's own from before and after a round. Edits keep them in their order.
func (j job) workloads(index map[result.Position]int, before, after state) (pairs [][2]result.Workload) {
	for _, o := range j.About {
		if i, isWorkload := index[o.At.Position()]; isWorkload && len(before.check.Workloads) == len(after.check.Workloads) {
			pairs = append(pairs, [2]result.Workload{before.check.Workloads[i], after.check.Workloads[i]})
		}
	}
	return pairs
}

// describe gives each fix of a round the changes to its own workloads.
func (f *fixer) describe(before, after state, jobs []job) (fixed []result.Fixed) {
	index := workloadIndex(before)
	for _, j := range jobs {
		f.tried[identify(j.finding)]++
		one := result.Fixed{Rule: j.finding.Rule, Object: j.finding.Object, File: j.finding.File, Targets: j.finding.Targets, Remedy: *j.finding.Fix, Topic: j.Topic, Changes: []result.Change{}}
		for _, pair := range j.workloads(index, before, after) {
			one.Changes = append(one.Changes, compare.Workload(pair[0], pair[1])...)
		}
		fixed = append(fixed, one)
	}
	return fixed
}
