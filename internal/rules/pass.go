package rules

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// Input is what the rules look at.
type Input struct {
	Cluster *cluster.Cluster
	// Stored holds the earlier versions of the objects, and is nil if those are not known.
	Stored *manifest.Set
	// Restarts holds the forecast of a plain restart, for each workload that is reported and has one.
	Restarts map[*cluster.Workload]*result.Rollout
	// Release is nil unless one is forecast.
	Release *Release
	// Simulate answers a what-if. It returns nil if it cannot.
	Simulate func(whatif.Scenario) *result.Rollout
}

// Outcome is what the rules found.
type Outcome struct {
	Findings []result.Finding
	// Fixes has an entry for each finding.
	Fixes   []Fix
	Ignored int
	// UnusedIgnores are the entries of the settings file that silenced nothing.
	UnusedIgnores []config.Ignore
}

// pass is one run of one rule, or all their findings together.
type pass struct {
	Input
	rule     *Rule
	findings []*finding
	// firedFor holds each object that the rule was reported for, ignored or not.
	firedFor map[*manifest.Object]bool
	// ended waits for the pass of another rule. Only the earlier may be asked for, or two could wait for each other.
	ended   map[*Rule]func() *pass
	earlier []*Rule
}

// Run applies every rule.
func Run(input Input) Outcome { return run(input, All()) }

// applyAll uses all cores. A rule that asks about an earlier one waits for it.
func applyAll(input Input, rules []*Rule) (findings []*finding) {
	var simulating sync.Mutex
	simulate := input.Simulate
	input.Simulate = func(scenario whatif.Scenario) *result.Rollout {
		simulating.Lock()
		defer simulating.Unlock()
		return simulate(scenario)
	}
	ended := map[*Rule]func() *pass{}
	for i, rule := range rules {
		ended[rule] = sync.OnceValue(func() *pass {
			p := &pass{Input: input, rule: rule, firedFor: map[*manifest.Object]bool{}, ended: ended, earlier: rules[:i]}
			rule.check(p)
			return p
		})
	}
	parallel.For(len(rules), func(i int) { ended[rules[i]]() })
	for _, rule := range rules {
		findings = append(findings, ended[rule]().findings...)
	}
	return findings
}

func run(input Input, rules []*Rule) Outcome {
	p := &pass{Input: input, findings: applyAll(input, rules)}
	p.quietenProviders()
	rank := map[result.Severity]int{result.Error: 0, result.Warning: 1, result.Note: 2}
	slices.SortStableFunc(p.findings, func(a, b *finding) int { return cmp.Compare(rank[a.Severity], rank[b.Severity]) })
	out := Outcome{Findings: make([]result.Finding, 0, len(p.findings)), Fixes: make([]Fix, 0, len(p.findings))}
	ignores := input.Cluster.Options.Config.Ignores
	used := make([]bool, len(ignores))
	var shown []*finding
	for _, f := range p.findings {
		silenced := slices.ContainsFunc(f.about, func(o *manifest.Object) bool { return p.Cluster.Ignores(o, f.Rule) })
		for i, ignore := range ignores {
			if ignore.Rule == f.Rule && slices.ContainsFunc(f.about, ignore.Matches) {
				silenced = true
				used[i] = true
			}
		}
		switch only := input.Cluster.Options.Only; {
		case f.unknown || f.restsOnUnshown():
		case !p.Cluster.Shows(f.about[0]) || !slices.ContainsFunc(f.about, p.Cluster.InFocus) || only != nil && !slices.ContainsFunc(f.about, only):
		case silenced:
			out.Ignored++
		default:
			if len(f.edits) > 0 && !p.Cluster.InFocus(f.edits[0].Object) {
				f.Needs = "the manifest of " + name(f.edits[0].Object) + ", which is only in the cluster"
				f.Fix = nil
				f.edits = nil
			}
			if i := slices.IndexFunc(f.edits, func(e manifest.Edit) bool { return e.Object.IsPlaceholder(e.Path) }); i >= 0 {
				f.Needs = "the value of " + f.edits[i].Path + ", which is a placeholder"
				f.Fix = nil
				f.edits = nil
			}
			shown = append(shown, f)
		}
	}
	for _, f := range p.foldIdentical(shown) {
		out.Findings = append(out.Findings, f.Finding)
		out.Fixes = append(out.Fixes, Fix{Edits: f.edits, Topic: f.topic, About: f.about})
	}
	for i, ignore := range ignores {
		if !used[i] {
			out.UnusedIgnores = append(out.UnusedIgnores, ignore)
		}
	}
	return out
}

func (p *pass) fired(rule *Rule, object *manifest.Object) bool {
	if rule == p.rule {
		return p.firedFor[object]
	}
	return slices.Contains(p.earlier, rule) && p.ended[rule]().firedFor[object]
}

func (p *pass) pod(w *cluster.Workload) kubelet.Pod {
	return kubelet.PodOn(p.Cluster, w.App)
}

// containers yields every container that keeps running, with its workload.
func (p *pass) containers() iter.Seq2[*cluster.Workload, *manifest.Container] {
	return func(yield func(*cluster.Workload, *manifest.Container) bool) {
		for _, w := range p.Cluster.Workloads {
			for _, c := range w.Template.Containers {
				if c.Role != manifest.Init && !yield(w, c) {
					return
				}
			}
		}
	}
}

// served yields the workloads that get requests, with each container that takes them.
func (p *pass) served() iter.Seq2[*cluster.Workload, *manifest.Container] {
	return func(yield func(*cluster.Workload, *manifest.Container) bool) {
		for _, w := range p.Cluster.Workloads {
			if !w.Traffic.Served {
				continue
			}
			for _, c := range w.Servers() {
				if !yield(w, c) {
					return
				}
			}
		}
	}
}

// rollouts yields the workloads that have pods and a valid strategy, with the forecast of their restart.
func (p *pass) rollouts() iter.Seq2[*cluster.Workload, *result.Rollout] {
	badStrategy := func(problem manifest.Problem) bool {
		return problem.Verdict == manifest.Rejected && strings.Contains(problem.At.Path, "trategy")
	}
	return func(yield func(*cluster.Workload, *result.Rollout) bool) {
		for _, w := range p.Cluster.Workloads {
			restart := p.Restarts[w]
			if restart != nil && w.Count.Value > 0 && !slices.ContainsFunc(w.Problems, badStrategy) && !yield(w, restart) {
				return
			}
		}
	}
}

// budgets yields the valid budgets, with the workloads they select that have pods.
func (p *pass) budgets() iter.Seq2[*cluster.Budget, []*cluster.Workload] {
	return func(yield func(*cluster.Budget, []*cluster.Workload) bool) {
		for _, b := range p.Cluster.Budgets {
			if rejection := b.Rejection(); rejection != nil && rejection.At.Path != "apiVersion" {
				continue
			}
			if !yield(b, slices.DeleteFunc(slices.Clone(b.Selected), func(w *cluster.Workload) bool { return w.Count.Value == 0 })) {
				return
			}
		}
	}
}

// isRollingDeployment is also true of an Argo Rollout that moves its pods as one does.
func isRollingDeployment(w *cluster.Workload) bool {
	return (w.RolledBy(manifest.DeploymentController) || w.Argo != nil && w.InvalidSpec == nil) && w.HasLimits()
}
