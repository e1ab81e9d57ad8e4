package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// The kinds of Deployer.
const (
	Application       = "Application"
	HelmRelease       = "HelmRelease"
	FluxKustomization = "Kustomization"
)

// Deployer is what an Argo CD Application, or a Flux HelmRelease or Kustomization, says about a release.
type Deployer struct {
	Kind string
	// Prunes is set if it deletes what has left the release, and Forces if it recreates an object whose update is refused.
	Prunes bool
	Forces bool

	// Install and Upgrade are the same for a Kustomization.
	Install, Upgrade FluxAction
	// HealthChecks are all that a Kustomization waits for, unless it Waits.
	HealthChecks []result.Object
	DependsOn    []string

	ServerSide bool
	PrunesLast bool
	// keptReplicas are the workloads whose count a sync leaves alone. An empty part matches all.
	keptReplicas []result.Object
}

// FluxAction is how Flux installs or upgrades.
type FluxAction struct {
	Timeout      float64
	Waits        bool
	WaitsForJobs bool
	RunsHooks    bool
	// Retries is negative for no limit.
	Retries int
}

const fluxTimeout = 300

// ParseDeployer reads one such object.
func ParseDeployer(data []byte) (*Deployer, error) {
	root, problem := document.ParseValue(document.Input{Name: "the declaration", Data: data})
	if problem != nil {
		return nil, problem
	}
	c := root.Cursor()
	d := &Deployer{Kind: c.Get("kind").Text()}
	spec := c.Get("spec")
	for item := range spec.Get("dependsOn").Items() {
		d.DependsOn = append(d.DependsOn, item.Get("name").Text())
	}
	switch d.Kind {
	case Application:
		d.readApplication(spec)
	case HelmRelease:
		d.readHelmRelease(spec)
	case FluxKustomization:
		d.readKustomization(spec)
	default:
		return nil, fmt.Errorf("the declaration is a %q, and not an Application, a HelmRelease or a Kustomization", d.Kind)
	}
	return d, nil
}

// AssumedDeployer stands in for one that is not known. A Kustomization is taken to prune and to wait.
func AssumedDeployer(kind string) *Deployer {
	action := FluxAction{Timeout: fluxTimeout, Waits: true, WaitsForJobs: true, RunsHooks: kind == HelmRelease}
	return &Deployer{Kind: kind, Prunes: kind != Application, Install: action, Upgrade: action}
}

func (d *Deployer) readApplication(spec document.Cursor) {
	policy := spec.Get("syncPolicy")
	options := policy.Get("syncOptions").Texts()
	d.Prunes = policy.Get("automated", "prune").Flag().Value
	d.Forces = slices.Contains(options, "Force=true")
	d.ServerSide = slices.Contains(options, "ServerSideApply=true")
	d.PrunesLast = slices.Contains(options, "PruneLast=true")
	if !slices.Contains(options, "RespectIgnoreDifferences=true") {
		return
	}
	for ignored := range spec.Get("ignoreDifferences").Items() {
		if slices.Contains(ignored.Get("jsonPointers").Texts(), "/spec/replicas") ||
			slices.Contains(ignored.Get("jqPathExpressions").Texts(), ".spec.replicas") ||
			slices.Contains(ignored.Get("managedFieldsManagers").Texts(), "kube-controller-manager") {
			d.keptReplicas = append(d.keptReplicas, namedIn(ignored))
		}
	}
}

func namedIn(c document.Cursor) result.Object {
	return result.Object{Kind: strings.Trim(c.Get("kind").Text(), "*"), Namespace: c.Get("namespace").Text(), Name: c.Get("name").Text()}
}

func (d *Deployer) readHelmRelease(spec document.Cursor) {
	action := func(c document.Cursor) FluxAction {
		return FluxAction{
			Timeout:      cmp.Or(secondsOf(c.Get("timeout")), secondsOf(spec.Get("timeout")), fluxTimeout),
			Waits:        !c.Get("disableWait").Flag().Value,
			WaitsForJobs: !c.Get("disableWaitForJobs").Flag().Value,
			RunsHooks:    !c.Get("disableHooks").Flag().Value,
			Retries:      c.Get("remediation", "retries").IntOr(0).Value,
		}
	}
	d.Prunes = true
	d.Install = action(spec.Get("install"))
	d.Upgrade = action(spec.Get("upgrade"))
}

func (d *Deployer) readKustomization(spec document.Cursor) {
	const least = 30
	timeout := float64(fluxTimeout)
	if interval := secondsOf(spec.Get("interval")); interval > 0 {
		timeout = interval - least
	}
	if written := secondsOf(spec.Get("timeout")); written > 0 {
		timeout = written
	}
	d.Prunes = spec.Get("prune").Flag().Value
	d.Forces = spec.Get("force").Flag().Value
	d.Install = FluxAction{Timeout: max(timeout, least), Waits: spec.Get("wait").Flag().Value, WaitsForJobs: true}
	d.Upgrade = d.Install
	for check := range spec.Get("healthChecks").Items() {
		d.HealthChecks = append(d.HealthChecks, namedIn(check))
	}
}

// secondsOf is 0 for what is left out, or is no duration.
func secondsOf(c document.Cursor) float64 {
	duration, _ := time.ParseDuration(c.Text())
	return max(duration.Seconds(), 0)
}

// KeepsReplicas reports whether a sync leaves a workload's count as it is.
func (d *Deployer) KeepsReplicas(o *Object) bool { return namesOneOf(d.keptReplicas, o) }

// ChecksHealthOf reports whether healthChecks names an object.
func (d *Deployer) ChecksHealthOf(o *Object) bool { return namesOneOf(d.HealthChecks, o) }

func namesOneOf(patterns []result.Object, o *Object) bool {
	fits := func(pattern, text string) bool { return pattern == "" || text == "" || pattern == text }
	return slices.ContainsFunc(patterns, func(p result.Object) bool {
		return fits(p.Kind, o.Kind) && fits(p.Namespace, o.Namespace) && fits(p.Name, o.Name)
	})
}
