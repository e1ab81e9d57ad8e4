package release

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
)

const helm3Poll = 2

// Helm3 is Helm 3 with --wait.
var Helm3 = &Tool{
	Name:     "helm3",
	Measured: true,
	manner:   func(s Settings) whatif.Manner { return helmManner(s.Install, never) },
	timeout:  func(Settings) float64 { return HelmTimeout },
	start:    func(s *Sync) { s.helmAction(&Step{test: helm3Ready, pollsEvery: helm3Poll}, false) },
}

// helm3Ready models ReadyChecker, which lets maxUnavailable pods be missing and knows no failure.
func helm3Ready(item *Item) verdict {
	settings := &item.Managed.Settings
	status := item.Managed.Status()
	return passedIf(status.Complete || status.MostlyReady || settings.Paused || settings.Strategy == manifest.OnDelete)
}
