package release

import (
	"cmp"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

const fluxPoll = 5

// Flux is one reconciliation of a HelmRelease or a Kustomization.
var Flux = &Tool{
	Name:    "flux",
	manner:  fluxManner,
	timeout: func(s Settings) float64 { return s.FluxAction().Timeout },
	start:   startFlux,
}

// FluxAction is the install or the upgrade.
func (s Settings) FluxAction() manifest.FluxAction {
	if s.Install {
		return s.Deployer.Install
	}
	return s.Deployer.Upgrade
}

func fluxManner(s Settings) whatif.Manner {
	d := s.Deployer
	manner := helmManner(s.Install, always)
	manner.ForcesConflicts = true
	switch {
	case d.Kind == manifest.FluxKustomization:
		manner.Hook = func(o *manifest.Object) ([]whatif.Phase, bool) { return nil, isFluxSetting(o, "ssa", "ignore") }
		manner.Deletes = func(o *manifest.Object) bool { return d.Prunes && !isFluxSetting(o, "prune", "disabled") }
		manner.Recreates = func(o *manifest.Object) bool { return d.Forces || isFluxSetting(o, "force", "enabled") }
	case !s.FluxAction().RunsHooks:
		manner.Hook = func(o *manifest.Object) ([]whatif.Phase, bool) { return nil, len(o.HelmEvents()) > 0 }
	}
	return manner
}

func isFluxSetting(o *manifest.Object, name, value string) bool {
	key := "kustomize.toolkit.fluxcd.io/" + name
	return strings.EqualFold(cmp.Or(o.Annotations.Get(key).Value, o.Labels[key]), value)
}

func startFlux(s *Sync) {
	action := s.FluxAction()
	wait := &Step{Kind: Wait, Phase: whatif.During, test: kstatus, pollsEvery: fluxPoll, failsFast: true}
	switch {
	case s.Deployer.Kind == manifest.FluxKustomization:
		s.reconcileKustomization(wait, action.Waits)
	case action.Waits:
		s.helmAction(wait, action.WaitsForJobs)
	default:
		s.helmAction(nil, false)
	}
}

// reconcileKustomization dry-runs every object on the server first, so one refusal applies none.
func (s *Sync) reconcileKustomization(wait *Step, waitsForAll bool) {
	plain := those(s.Items, isPlain)
	if !s.passesCheck(plain, isRefused) {
		return
	}
	s.apply(plain)
	s.prune(s.Items)
	wait.Items = those(plain, func(item *Item) bool {
		return (isBuiltIn(item) || item.Runs) && (waitsForAll || s.Deployer.ChecksHealthOf(item.Object))
	})
	s.await(wait, s.complete)
}
