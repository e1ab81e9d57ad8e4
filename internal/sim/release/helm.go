package release

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
)

// HelmTimeout is the default of `helm --wait`.
const HelmTimeout = 300

// Helm is Helm 4 with --wait, on a release that it has installed itself.
var Helm = &Tool{
	Name:     "helm",
	Measured: true,
	manner:   func(s Settings) whatif.Manner { return helmManner(s.Install, always) },
	timeout:  func(Settings) float64 { return HelmTimeout },
	start:    func(s *Sync) { s.helmAction(&Step{test: kstatus}, false) },
}

func helmManner(install bool, onServer func(*manifest.Object) bool) whatif.Manner {
	action := "upgrade"
	if install {
		action = "install"
	}
	return whatif.Manner{
		Hook: func(o *manifest.Object) ([]whatif.Phase, bool) {
			events := o.HelmEvents()
			return phasesOf(events, map[string]whatif.Phase{"pre-" + action: whatif.Before, "post-" + action: whatif.After}), len(events) > 0
		},
		Deletes:       func(o *manifest.Object) bool { return o.Annotations.Get("helm.sh/resource-policy").Value != "keep" },
		Recreates:     never,
		OnServer:      onServer,
		KeepsReplicas: never,
	}
}

// phasesOf lists each phase that some event stands for once, in order.
func phasesOf(events []string, meaning map[string]whatif.Phase) (phases []whatif.Phase) {
	for _, event := range events {
		if phase, runs := meaning[event]; runs {
			phases = append(phases, phase)
		}
	}
	slices.Sort(phases)
	return slices.Compact(phases)
}

// helmAction models performInstall and releasingUpgrade. The wait is nil if there is none.
func (s *Sync) helmAction(wait *Step, waitsForJobs bool) {
	if !s.passesCheck(s.Items, isNotServed) {
		return
	}
	postHooks := func() { s.helmHooks(whatif.After, s.complete) }
	s.helmHooks(whatif.Before, func() {
		plain := those(s.Items, isPlain)
		if !s.apply(plain) {
			return
		}
		s.prune(s.Items)
		if wait == nil {
			postHooks()
			return
		}
		wait.Kind = Wait
		wait.Phase = whatif.During
		wait.Items = those(plain, func(item *Item) bool { return isBuiltIn(item) || waitsForJobs && item.Runs })
		s.await(wait, postHooks)
	})
}

// helmHooks models execHook: one at a time, by weight and then by name.
func (s *Sync) helmHooks(phase whatif.Phase, then func()) {
	hooks := those(s.Items, func(item *Item) bool { return item.IsHook && item.Phase == phase })
	slices.SortStableFunc(hooks, func(a, b *Item) int {
		return cmp.Or(cmp.Compare(a.Object.HookWeight(), b.Object.HookWeight()), cmp.Compare(a.Object.Name, b.Object.Name))
	})
	inTurn(hooks, func(hook *Item, next func()) {
		switch {
		case !s.apply([]*Item{hook}):
		case hook.Runs:
			s.await(&Step{Kind: Hook, Phase: phase, Items: []*Item{hook}, test: jobVerdict}, next)
		default:
			next()
		}
	}, then)
}

// isBuiltIn is true of the workloads whose status Helm, Flux and kubectl can read.
func isBuiltIn(item *Item) bool { return item.Rolls() && item.Spec.Argo == nil }

func jobVerdict(item *Item) verdict {
	switch item.Job.End {
	case workload.Unfinished:
		return waiting
	case workload.Succeeded:
		return passed
	default:
		return failed
	}
}

// kstatus is the library by which Helm 4 and Flux tell that an object is Current.
func kstatus(item *Item) verdict {
	if item.Runs {
		return jobVerdict(item)
	}
	settings := &item.Managed.Settings
	status := item.Managed.Status()
	switch {
	case status.DeadlineExceeded:
		return failed
	case settings.Kind.OnEachNode:
		return passedIf(status.Complete || item.isUpToDate())
	default:
		return passedIf(status.Complete || settings.Paused || settings.Strategy == manifest.OnDelete)
	}
}
