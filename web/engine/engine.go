// Package engine answers the page's requests with the same library calls and renderers as the command line.
package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/html"
	"github.com/rollcast/rollcast/result"
)

// File is one tab of the editor.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Request is everything that the user has entered.
type Request struct {
	Files    []File   `json:"files"`
	Settings Settings `json:"settings"`
	// Finding is for Fix, and Limits for Tune.
	Finding result.Finding       `json:"finding"`
	Limits  rollcast.TuneOptions `json:"limits"`
}

// Forecast is what the page shows.
type Forecast struct {
	HTML string `json:"html"`
	// Runs are the equivalent commands, each with its result or why there is none.
	Runs      []Run            `json:"runs"`
	Findings  []result.Finding `json:"findings"`
	Unread    []result.Unread  `json:"unread"`
	Workloads []string         `json:"workloads"`
}

// Run is one command. Its result is what the command prints with -o json.
type Run struct {
	Args    []string `json:"args"`
	Command string   `json:"command"`
	Result  any      `json:"result"`
	Error   string   `json:"error"`
}

// Answer makes every forecast that the page shows.
func Answer(ctx context.Context, request Request) Forecast {
	s := request.Settings
	out := Forecast{Findings: []result.Finding{}, Unread: []result.Unread{}, Workloads: []string{}}
	var shown report.Forecasts
	manifests, paths, err := request.load()
	if err == nil {
		shown.Check, err = manifests.Check(ctx, rollcast.CheckOptions{Working: true})
	}
	out.add(s.command("check", paths), shown.Check, err)
	if err != nil {
		return out
	}
	out.Findings = shown.Check.Findings
	out.Unread = shown.Check.Unread
	for _, w := range shown.Check.Workloads {
		out.Workloads = append(out.Workloads, (&manifest.Object{Kind: w.Kind, Namespace: w.Namespace, Name: w.Name}).ID())
	}
	if slices.ContainsFunc(shown.Check.Workloads, func(w result.Workload) bool { return w.Replicas != nil }) {
		shown.Rollouts, err = manifests.Rollout(ctx, rollcast.RolloutOptions{At: s.events(), Try: s.tried(), ReadFile: request.read, Working: true})
		out.add(s.command("rollout", paths), shown.Rollouts, err)
		if err == nil {
			out.Unread = shown.Rollouts.Unread // it also has those of the applied files
		}
	}
	if len(shown.Check.Workloads) > 0 {
		out.addMaintenance(ctx, s, manifests, paths, &shown)
	}
	out.HTML = html.Fragment(shown)
	return out
}

// addMaintenance plays a drain or an upgrade, if there are nodes to play it on.
func (f *Forecast) addMaintenance(ctx context.Context, s Settings, manifests *rollcast.Manifests, paths []string, shown *report.Forecasts) {
	var err error
	var played any
	name := "upgrade"
	if s.Maintenance == "drain" {
		name = s.Maintenance
		shown.Drain, err = manifests.Drain(ctx, rollcast.DrainOptions{DeleteEmptyDirData: true})
		played = shown.Drain
	} else {
		shown.Upgrade, err = manifests.Upgrade(ctx, rollcast.UpgradeOptions{Provider: s.Provider, MaxSurge: s.NodeSurge})
		played = shown.Upgrade
	}
	asked := s.Maintenance != "" || s.NodeCount != "" || s.NodeSurge != "" || s.Provider != ""
	if err == nil || asked {
		f.add(s.command(name, paths), played, err)
	}
}

func (f *Forecast) add(args []string, result any, err error) {
	run := Run{Args: args, Command: shellLine(args), Result: result}
	if err != nil {
		run.Result = nil
		run.Error = err.Error()
	}
	f.Runs = append(f.Runs, run)
}

// load leaves out the files that are only there to be applied later.
func (r Request) load() (*rollcast.Manifests, []string, error) {
	var inputs []rollcast.File
	var paths []string
	for i, file := range r.Files {
		if i == 0 || !r.Settings.applies(file.Name) {
			inputs = append(inputs, rollcast.File{Name: file.Name, Data: []byte(file.Text)})
			paths = append(paths, file.Name)
		}
	}
	manifests, err := r.Settings.load(inputs)
	return manifests, paths, err
}

func (r Request) read(name string) ([]byte, error) {
	if i := slices.IndexFunc(r.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		return []byte(r.Files[i].Text), nil
	}
	return nil, errors.New("there is no such tab")
}

// Shareable is a request's files without their Secrets.
type Shareable struct {
	Files   []File `json:"files"`
	Secrets int    `json:"secrets"`
}

// Share leaves the Secrets out of some files, and counts them.
func Share(request Request) (out Shareable) {
	for _, file := range request.Files {
		text, removed := manifest.WithoutSecrets([]byte(file.Text))
		out.Files = append(out.Files, File{file.Name, string(text)})
		out.Secrets += removed
	}
	return out
}
