package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/html"
	"github.com/rollcast/rollcast/result"
)

// Forecast is what the page shows.
type Forecast struct {
	HTML string `json:"html"`
	// Runs are the equivalent commands.
	Runs     []Run            `json:"runs"`
	Findings []result.Finding `json:"findings"`
	Unread   []result.Unread  `json:"unread"`
	Renders  []Render         `json:"renders"`
	Mistakes []Mistake        `json:"mistakes"`
	// Workloads are all those of the input, whichever is chosen.
	Workloads []string `json:"workloads"`
	// Controls names those that apply. A value in any other has had no effect.
	Controls []string `json:"controls"`
}

// Run is one command. Its result is what the command prints with -o json.
type Run struct {
	Args    []string `json:"args"`
	Command string   `json:"command"`
	Result  any      `json:"result"`
}

// answer is a Forecast in the making.
type answer struct {
	Forecast
	request   Request
	inputs    []rollcast.File
	settings  Settings
	manifests *rollcast.Manifests
	shown     report.Forecasts
}

// Answer makes every forecast that the input calls for.
func Answer(ctx context.Context, request Request) Forecast {
	a := &answer{request: request, inputs: request.inputs(), settings: request.Settings.inFlagForm(), Forecast: Forecast{
		Runs: []Run{}, Findings: []result.Finding{}, Unread: []result.Unread{}, Mistakes: []Mistake{}, Workloads: []string{}, Controls: []string{},
		Renders: []Render{},
	}}
	if !a.addCheck(ctx) {
		return a.Forecast
	}
	a.addRollouts(ctx)
	a.addRelease(ctx)
	a.addMaintenance(ctx)
	a.addStatus(ctx)
	a.Renders = renders(request.Files, a.Unread)
	var named []string
	a.HTML, named = inHTML(html.Fragment(a.shown, a.shown.Rollouts != nil && len(a.settings.tried()) > 0))
	a.offerRareControls(named)
	a.Unread = slices.Clone(a.Unread)
	for i, u := range a.Unread {
		a.Unread[i].Remedy = inText(u.Remedy)
	}
	a.Findings = slices.Clone(a.Findings)
	for i, f := range a.Findings {
		a.Findings[i].Help = inText(f.Help)
	}
	return a.Forecast
}

func (a *answer) offer(applies bool, controls ...string) {
	if applies {
		a.Controls = append(a.Controls, controls...)
	}
}

// offerRareControls keeps the first screen calm: each waits until the report asks for it.
func (a *answer) offerRareControls(named []string) {
	for name, value := range map[string]string{
		"kubeVersion": a.settings.KubeVersion, "accepting": a.settings.Accepting, "runtime": a.settings.Runtime, "nodeStartup": a.settings.NodeStartup,
	} {
		a.offer(value != "" || slices.Contains(named, name), name)
	}
}

// add records a command with its result, or its mistakes.
func (a *answer) add(s Settings, command string, document any, err error, suspect string) {
	if err != nil {
		a.Mistakes = append(a.Mistakes, s.mistakes(err, suspect)...)
		return
	}
	var paths []string
	for _, file := range a.inputs {
		paths = append(paths, file.Name)
	}
	args := s.command(command, paths)
	a.Runs = append(a.Runs, Run{Args: args, Command: shellLine(args), Result: document})
}

func (a *answer) check(ctx context.Context, s Settings) (err error) {
	a.manifests, err = s.load(a.inputs)
	if err == nil {
		a.shown.Check, err = a.manifests.Check(ctx, rollcast.CheckOptions{Working: true})
	}
	return err
}

// addCheck also drops the what-ifs that the input has no use for. It reports whether it has a result.
func (a *answer) addCheck(ctx context.Context) bool {
	if a.settings.Release == "" {
		a.settings.Runtime = ""
	}
	all := a.settings
	all.Workload = ""
	err := a.check(ctx, all)
	if err == nil {
		for _, w := range a.shown.Check.Workloads {
			a.Workloads = append(a.Workloads, (&manifest.Object{Kind: w.Kind, Namespace: w.Namespace, Name: w.Name}).ID())
		}
		if !slices.Contains(a.Workloads, a.settings.Workload) {
			a.settings.Workload = ""
		}
		if !a.assumesNodes() {
			a.settings.NodeCount = ""
		}
		if a.settings.Workload != "" || a.settings.NodeCount != all.NodeCount {
			err = a.check(ctx, a.settings)
		}
	}
	a.add(a.settings, "check", a.shown.Check, err, "")
	if err != nil {
		return false
	}
	a.Findings = a.shown.Check.Findings
	a.Unread = a.shown.Check.Unread
	a.offer(true, "startup", "shutdown")
	a.offer(len(a.Workloads) > 1, "workload")
	a.offer(a.assumesNodes(), "nodeCount")
	a.offer(a.hasWorkload(func(w result.Workload) bool { return rolls(w) && w.Kind != manifest.DaemonSet }), "replicas")
	a.offer(a.hasWorkload(func(w result.Workload) bool { return w.Rollout != nil && w.Rollout.Traffic != nil }), "rate")
	return true
}

func (a *answer) hasWorkload(test func(result.Workload) bool) bool {
	return slices.ContainsFunc(a.shown.Check.Workloads, test)
}

func rolls(w result.Workload) bool { return w.Replicas != nil }

func (a *answer) assumesNodes() bool {
	return slices.ContainsFunc(a.shown.Check.Assumptions, func(text string) bool { return strings.HasPrefix(text, "The input has no Nodes") })
}

func (a *answer) addRollouts(ctx context.Context) {
	if !a.hasWorkload(rolls) {
		return
	}
	if a.settings.Release != "" { // a release plays the manifests as they are written
		a.settings.MaxSurge = ""
		a.settings.MaxUnavailable = ""
		a.settings.Events = nil
	}
	a.offer(a.settings.Release == "", "maxSurge", "maxUnavailable", "events")
	a.offer(a.hasWorkload(func(w result.Workload) bool { return w.Kind == "Rollout" }), "promote")
	rollouts, err := a.manifests.Rollout(ctx, rollcast.RolloutOptions{At: a.settings.events(), Try: a.settings.tried(), ReadFile: a.request.read, Working: true})
	suspect := ""
	if len(a.settings.Events) > 0 {
		suspect = "events"
	}
	a.add(a.settings, "rollout", rollouts, err, suspect)
	if err == nil {
		a.shown.Rollouts = rollouts
		a.Unread = rollouts.Unread // it also has those of the applied files
	}
}

func (a *answer) addRelease(ctx context.Context) {
	s := a.settings
	a.offer(s.Release != "" || len(a.inputs) > 1, "release")
	if s.Release == "" {
		return
	}
	a.offer(true, "tool", "timeout")
	var old []rollcast.File
	if name := s.oldSide(); name != "" {
		data, err := a.request.read(name)
		old = []rollcast.File{{Name: name, Data: data, Err: err}}
	}
	release, err := a.manifests.Release(ctx, old, rollcast.ReleaseOptions{With: s.Tool, Timeout: s.Timeout, Install: old == nil})
	a.add(s, "release", release, err, "release")
	if err == nil {
		a.shown.Release = release
		a.Unread = release.Unread // it also has those of the old side
	}
}

// addMaintenance plays a drain or an upgrade, if there are nodes to play it on.
func (a *answer) addMaintenance(ctx context.Context) {
	s := a.settings
	hasNodes := a.hasWorkload(rolls) && (s.NodeCount != "" || !a.assumesNodes())
	if !hasNodes || s.Maintenance == "drain" {
		a.settings.NodeStartup = ""
	}
	if !hasNodes {
		return
	}
	a.offer(true, "maintenance")
	if s.Maintenance == "drain" {
		drain, err := a.manifests.Drain(ctx, rollcast.DrainOptions{DeleteEmptyDirData: true})
		a.add(s, "drain", drain, err, "maintenance")
		if err == nil {
			a.shown.Drain = drain
		}
		return
	}
	a.offer(true, "nodeSurge", "provider")
	upgrade, err := a.manifests.Upgrade(ctx, rollcast.UpgradeOptions{Provider: s.Provider, MaxSurge: s.NodeSurge, NodeStartup: s.NodeStartup})
	a.add(s, "upgrade", upgrade, err, "maintenance")
	if err == nil {
		a.shown.Upgrade = upgrade
	}
}

// addStatus says what is in flight, if the input is a dump. Manifests alone have no state, which is no mistake.
func (a *answer) addStatus(ctx context.Context) {
	s := a.settings.asItIs()
	manifests := a.manifests
	if a.settings.Replicas != "" || a.settings.NodeCount != "" {
		manifests, _ = s.load(a.inputs) // it has loaded with more settings than these
	}
	if status, err := manifests.Status(ctx, rollcast.StatusOptions{}); err == nil && !status.At.IsZero() {
		a.add(s, "status", status, nil, "")
		a.shown.Status = status
	}
}
