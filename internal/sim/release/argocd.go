package release

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

// waveDelay is the default of ARGOCD_SYNC_WAVE_DELAY.
const waveDelay = 2

// ArgoCD is a sync of an Application, followed until it is Healthy.
var ArgoCD = &Tool{Name: "argocd", manner: argoManner, timeout: noTimeout, start: startArgoCD}

var (
	argoPhases = map[string]whatif.Phase{"PreSync": whatif.Before, "Sync": whatif.During, "PostSync": whatif.After}
	// Argo CD cannot tell an install from an upgrade, so it runs the hooks of both.
	helmPhases = map[string]whatif.Phase{
		"pre-install": whatif.Before, "pre-upgrade": whatif.Before, "post-install": whatif.After, "post-upgrade": whatif.After,
	}
)

func argoManner(s Settings) whatif.Manner {
	d := s.Deployer
	return whatif.Manner{
		Hook:    argoHook,
		Deletes: func(o *manifest.Object) bool { return d.Prunes && !o.HasSyncOption("Prune=false") },
		Recreates: func(o *manifest.Object) bool {
			return d.Forces || o.HasSyncOption("Force=true") || o.Kind == manifest.Job && o.HasSyncOption("Replace=true")
		},
		OnServer: func(o *manifest.Object) bool {
			return o.HasSyncOption("ServerSideApply=true") || d.ServerSide && !o.HasSyncOption("ServerSideApply=false")
		},
		KeepsReplicas:   d.KeepsReplicas,
		ForcesConflicts: true,
	}
}

func argoHook(o *manifest.Object) ([]whatif.Phase, bool) {
	if events := o.Annotations.Items(manifest.ArgoHook); len(events) > 0 {
		return phasesOf(events, argoPhases), true
	}
	events := o.HelmEvents()
	return phasesOf(events, helmPhases), len(events) > 0 && !slices.Equal(events, []string{"crd-install"})
}

// startArgoCD models syncContext.Sync of gitops-engine.
func startArgoCD(s *Sync) {
	if !s.passesCheck(s.Items, isNotServed) {
		return
	}
	waves := s.waves()
	inTurn(waves, func(wave []*Item, next func()) {
		isLast := wave[0] == waves[len(waves)-1][0]
		s.prune(wave)
		sent := those(wave, func(item *Item) bool { return !item.HasLeft })
		if !s.apply(sent) {
			return
		}
		step := &Step{Kind: Wave, Phase: wave[0].Phase, test: argoHealth, failsFast: true}
		step.Items = those(sent, func(item *Item) bool {
			// Nothing waits for the last wave, so a paused Deployment there only leaves the Application Suspended.
			return item.Runs || item.Rolls() && (!isLast || !item.Spec.Paused.Value)
		})
		if isLast {
			s.await(step, next)
			return
		}
		s.await(step, func() { s.clock.At(step.From+waveDelay, next) })
	}, s.complete)
}

// waves groups the items by phase and then by wave.
func (s *Sync) waves() (waves [][]*Item) {
	waveOf := func(item *Item) int {
		if item.HasLeft && (s.Deployer.PrunesLast || item.Object.HasSyncOption("PruneLast=true")) {
			return math.MaxInt
		}
		return item.Object.SyncWave()
	}
	order := func(a, b *Item) int { return cmp.Or(cmp.Compare(a.Phase, b.Phase), cmp.Compare(waveOf(a), waveOf(b))) }
	items := those(s.Items, func(item *Item) bool { return !item.HasLeft || item.IsDeleted })
	slices.SortStableFunc(items, order)
	for n, item := range items {
		if n == 0 || order(items[n-1], item) != 0 {
			waves = append(waves, nil)
		}
		waves[len(waves)-1] = append(waves[len(waves)-1], item)
	}
	for _, item := range items {
		if len(waves) > 1 && waveOf(item) != math.MaxInt {
			item.Wave = new(waveOf(item))
		}
	}
	return waves
}

// argoHealth models the health checks of gitops-engine, and Argo CD's own for a Rollout.
func argoHealth(item *Item) verdict {
	if item.Runs {
		return jobVerdict(item)
	}
	settings := &item.Managed.Settings
	status := item.Managed.Status()
	switch {
	case status.DeadlineExceeded || status.Aborted || settings.InvalidSpec != nil:
		return failed
	case settings.Strategy == manifest.OnDelete:
		return passedIf(settings.Kind.OnEachNode || item.Managed.Pods.Tally.Ready >= settings.Replicas)
	default:
		return passedIf(status.Complete)
	}
}
