package release

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

// statusCallDelay is the time that each `kubectl rollout status` takes to start.
const statusCallDelay = 0.1

// Kubectl is `kubectl apply`, and then `kubectl rollout status` for each workload.
var Kubectl = &Tool{
	Name:     "kubectl",
	Measured: true,
	manner:   func(Settings) whatif.Manner { return kubectlManner(never) },
	timeout:  noTimeout,
	start:    startKubectl,
}

func kubectlManner(onServer func(*manifest.Object) bool) whatif.Manner {
	return whatif.Manner{Hook: noHooks, Deletes: never, Recreates: never, OnServer: onServer, KeepsReplicas: never, Strict: true}
}

func startKubectl(s *Sync) {
	plain := those(s.Items, isPlain)
	if !s.apply(plain) {
		return
	}
	inTurn(those(plain, isBuiltIn), func(item *Item, next func()) {
		s.clock.After(statusCallDelay, func() {
			s.await(&Step{Kind: RolloutStatus, Phase: whatif.During, Items: []*Item{item}, test: rolloutStatus}, next)
		})
	}, s.complete)
}

// rolloutStatus models the StatusViewers, which know only rolling updates.
func rolloutStatus(item *Item) verdict {
	status := item.Managed.Status()
	if status.DeadlineExceeded || item.Managed.Settings.Strategy == manifest.OnDelete {
		return failed
	}
	return passedIf(status.Complete || item.isUpToDate())
}
