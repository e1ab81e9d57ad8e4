package rollcast

import (
	"context"
	"errors"
	"math"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/result"
)

// ReleaseOptions say how the manifests are deployed. The zero value is an upgrade, by the tool that they suggest.
type ReleaseOptions struct {
	// With is helm, helm3, kubectl, kubectl-server-side, argocd or flux.
	With string
	// Timeout is a duration that replaces the tool's own. "0s" means none.
	Timeout string
	// Install makes it a first install.
	Install bool
	// Declaration is the Argo CD Application, or the Flux HelmRelease or Kustomization, that deploys them, as YAML or JSON.
	Declaration []byte
	// OnlyNewFindings leaves out those that the old files would have too, if the same workloads restarted.
	OnlyNewFindings bool
}

// Release forecasts deploying the manifests over some older files, which are read with the same options. With none,
// the old side is Options.Cluster, or nothing.
func (m *Manifests) Release(ctx context.Context, old []File, options ReleaseOptions) (*result.Release, error) {
	deploy := forecast.Deploy{New: m.written, Cluster: m.loader.stored, OnlyNew: options.OnlyNewFindings}
	settings := &deploy.Settings
	settings.Install = options.Install
	err := errors.Join(
		parseFlag("--with", options.With, &settings.Tool, plain(sim.FindTool)),
		parseFlag("--timeout", options.Timeout, &settings.Timeout, plain(parseTimeout)),
	)
	if err == nil && options.Declaration != nil {
		settings.Deployer, err = manifest.ParseDeployer(options.Declaration)
	}
	if err != nil {
		return nil, err
	}
	deploy.Old = &manifest.Set{}
	inCluster := m.loader.settings
	inCluster.Version = m.forecaster.Version()
	if len(old) > 0 {
		deploy.Old, _ = m.loader.read(inputsOf(old))
	}
	return forecast.Release(ctx, deploy, inCluster, m.loader.target)
}

func parseTimeout(text string) (float64, error) {
	seconds, err := config.ParseSeconds(text)
	if seconds == 0 {
		return math.Inf(1), err
	}
	return seconds, err
}
