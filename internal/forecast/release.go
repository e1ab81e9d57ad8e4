package forecast

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/compare"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// Deploy is a release to be forecast.
type Deploy struct {
	// Old is empty for a first install, or if the cluster stands for it. Cluster may be nil.
	Old, New, Cluster *manifest.Set
	// Settings may lack the tool and its deployer.
	Settings sim.ToolSettings
	// OnlyNew leaves out the findings that the old side would have too, if the same workloads restarted.
	OnlyNew bool
}

// NothingShared is the error that two sides do not seem to be versions of one release.
type NothingShared struct{ error }

// Release forecasts one. Of the workloads, the target only picks those that flags give times to.
func Release(ctx context.Context, deploy Deploy, options cluster.Options, target *Target) (*result.Release, error) {
	if err := deploy.check(); err != nil {
		return nil, err
	}
	isAssumed := deploy.chooseTool()
	deploy.Settings.Install = deploy.Settings.Install || deploy.Cluster == nil && len(deploy.Old.Objects()) == 0
	r, err := newRelease(deploy, options, target, nil)
	if err != nil {
		return nil, err
	}
	out, err := r.forecast(ctx, isAssumed)
	if err != nil || !deploy.OnlyNew || len(out.Findings) == 0 || deploy.Settings.Install {
		return out, err
	}
	before, err := r.baseline(options, target)
	if err != nil {
		return nil, err
	}
	usual, err := before.forecast(ctx, isAssumed)
	if err != nil {
		return nil, err
	}
	out.Findings, _, _ = compare.Findings(usual.Findings, out.Findings)
	return out, nil
}

func (d Deploy) check() error {
	for _, side := range []*manifest.Set{d.New, d.Old} {
		seen := map[result.Object]*manifest.Workload{}
		for _, w := range side.Workloads {
			if first := seen[w.Ref()]; first != nil && !w.HasGeneratedName() {
				return NoMatch{fmt.Errorf("%s is defined at %s and at %s, so this is not one release; name the files of one", w.ID(), first.At, w.At)}
			}
			seen[w.Ref()] = w
		}
	}
	old := d.Old.Objects()
	now := d.New.Objects()
	for _, unread := range d.Old.Unread {
		if u := unread.Result(); len(old) == 0 && !manifest.HoldsNoObjects(u) {
			return NoMatch{fmt.Errorf("the old version could not be read: %s: %s; %s", u.File, u.Reason, u.Remedy)}
		}
	}
	if len(old) == 0 || len(now) == 0 || len(d.Old.Unread)+len(d.New.Unread) > 0 {
		return nil
	}
	names := d.Old.Names()
	if slices.ContainsFunc(now, func(o *manifest.Object) bool { return names[o.Ref()] }) {
		return nil
	}
	return NothingShared{fmt.Errorf("the two sides share no object: the old has %s, and the new %s; "+
		"give both the same namespace and release name, or use --install for a first install", old[0].ID(), now[0].ID())}
}

// chooseTool fills in what the settings lack, and reports whether the tool is only a guess.
func (d *Deploy) chooseTool() (isAssumed bool) {
	s := &d.Settings
	objects := d.New.Objects()
	isOfChart := slices.ContainsFunc(objects, func(o *manifest.Object) bool { return o.HelmSource != "" || len(o.HelmEvents()) > 0 })
	isOfArgo := slices.ContainsFunc(objects, func(o *manifest.Object) bool {
		return o.Annotations.Get(manifest.ArgoHook).Written || o.Annotations.Get(manifest.ArgoSyncWave).Written
	})
	// The kinds of target that are tools have those tools' names.
	for _, t := range d.New.Targets {
		if tool, err := sim.FindTool(t.Kind); err == nil && s.Tool == nil && (tool != sim.Helm || !isOfArgo) {
			s.Tool = tool
		}
	}
	isAssumed = s.Tool == nil
	switch {
	case !isAssumed:
	case isOfArgo:
		s.Tool = sim.ArgoCD
	case isOfChart:
		s.Tool = sim.Helm
	default:
		s.Tool = sim.Kubectl
	}
	isApplication := s.Deployer != nil && s.Deployer.Kind == manifest.Application
	switch {
	case s.Tool == sim.ArgoCD && !isApplication:
		s.Deployer = manifest.AssumedDeployer(manifest.Application)
	case s.Tool == sim.Flux && (s.Deployer == nil || isApplication) && isOfChart:
		s.Deployer = manifest.AssumedDeployer(manifest.HelmRelease)
	case s.Tool == sim.Flux && (s.Deployer == nil || isApplication):
		s.Deployer = manifest.AssumedDeployer(manifest.FluxKustomization)
	}
	return isAssumed
}

// release is a Deploy, joined and planned. Its forecaster has the new side laid over the old.
type release struct {
	*Forecaster
	deploy Deploy
	plan   sim.ReleasePlan
}

func newRelease(deploy Deploy, options cluster.Options, target *Target, restarts map[result.Object]bool) (*release, error) {
	running := deploy.Old
	old := deploy.Old
	switch {
	case deploy.Cluster != nil && len(old.Objects()) == 0:
		running = deploy.Cluster
		old = deploy.Cluster
	case deploy.Cluster != nil:
		running = deploy.Cluster.With(old)
	}
	options.Focus = deploy.New.Names()
	merged := running.With(deploy.New)
	merged.Files = deploy.New.Files
	f, err := New(merged, options, target)
	if err != nil {
		return nil, err
	}
	f.chosen = slices.DeleteFunc(slices.Clone(f.cluster.Workloads), func(w *cluster.Workload) bool { return !options.Focus[w.Ref()] })
	if target != nil {
		options.Only = target.within(running)
	}
	if options.Times.Startup.IsNever() { // that describes the release, and not what runs now
		options.Times.Startup.Written = false
	}
	sides := whatif.Sides{Old: old, New: deploy.New, Running: cluster.New(running, options), Merged: f.cluster, Restarts: restarts}
	plan := whatif.NewRelease(sides, deploy.Settings.Manner(), deploy.Settings.Install)
	return &release{Forecaster: f, deploy: deploy, plan: sim.ReleasePlan{Release: plan, Settings: deploy.Settings}}, nil
}

// baseline releases the old side over itself, and restarts what this release does.
func (r *release) baseline(options cluster.Options, target *Target) (*release, error) {
	restarts := map[result.Object]bool{}
	for _, c := range r.plan.Changes {
		restarts[c.Object.Ref()] = c.HasNewTemplate
	}
	deploy := r.deploy
	deploy.New = deploy.Old
	if len(deploy.Old.Objects()) == 0 && deploy.Cluster != nil {
		deploy.New = &manifest.Set{Workloads: slices.DeleteFunc(slices.Clone(deploy.Cluster.Workloads), func(w *manifest.Workload) bool {
			_, isSent := restarts[w.Ref()]
			return !isSent
		})}
	}
	return newRelease(deploy, options, target, restarts)
}

func (r *release) forecast(ctx context.Context, toolIsAssumed bool) (*result.Release, error) {
	released, err := r.sim.Release(ctx, r.plan)
	if tooLarge, ok := errors.AsType[sim.TooLarge](err); ok {
		return nil, NoMatch{fmt.Errorf("the release is not simulated: %w", tooLarge)}
	} else if err != nil {
		return nil, err
	}
	out := &result.Release{Header: r.header(), Sync: released.Sync}
	for _, unread := range r.plan.Unread {
		out.Unread = append(out.Unread, unread.Result())
	}
	if targets := r.deploy.New.Targets; len(targets) == 1 {
		out.Target = targets[0].Name
	}
	for _, culprit := range released.Culprits {
		if culprit.Refusal == nil && culprit.Workload != nil && len(culprit.Workload.Placeholders()) > 0 {
			out.Unknown = append(out.Unknown, culprit.Object.Ref())
		}
	}
	out.Notes = append(out.Notes, r.releaseNotes(&released)...)
	out.Assumptions = append(out.Assumptions, r.releaseAssumptions(toolIsAssumed)...)
	about := &rules.Release{Plan: r.plan, Released: &released, ToolIsAssumed: toolIsAssumed}
	out.Findings = rules.RunOnRelease(rules.Input{Cluster: r.cluster, Release: about}).Findings
	return out, nil
}
