package test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// Each script is a small repository. It has the chart of testdata/chart in charts/app.
func TestTargetScripts(t *testing.T) {
	renderersOnPath(t)
	chart, _ := filepath.Abs("testdata/chart")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/targets",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
			if said, err := exec.Command("git", "init", "-q", env.WorkDir).CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, said)
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "charts/app"), os.DirFS(chart))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "fits": fits, "digest": digest},
	})
}

// digest ARGS... checks, and prints a line for each workload, each finding but the notes, and each thing left out.
func digest(ts *testscript.TestScript, _ bool, args []string) {
	_ = ts.Exec("rollcast", append(args, "-o", "json")...) // the status is not what this is for
	var check result.Check
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &check))
	var out bytes.Buffer
	for _, w := range check.Workloads {
		fmt.Fprintf(&out, "%s: %s/%s x%d, killed at %.0f\n", w.Target, w.Namespace, w.Name, *w.Replicas, w.Containers[0].SigkillAfter.Min)
	}
	for _, f := range check.Findings {
		if f.Severity != result.Note {
			fmt.Fprintf(&out, "%s %s at %s:%d in %s\n", f.Severity, f.Rule, f.File, f.Line, strings.Join(f.Targets, ", "))
		}
	}
	for _, left := range check.NotAnalysed {
		fmt.Fprintf(&out, "left out %s: %s\n", left.Target, left.Reason)
	}
	for _, unread := range check.Unread {
		fmt.Fprintf(&out, "unread %s:%d: %s\n", unread.File, unread.Line, unread.Reason)
	}
	_, err := ts.Stdout().Write(out.Bytes())
	ts.Check(err)
}

// inNewRepository has the chart in charts/app, and a cache of its own, which it returns.
func inNewRepository(t *testing.T) (cache string) {
	renderersOnPath(t)
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "charts/app"), os.DirFS("testdata/chart")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	for _, setting := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		cache = t.TempDir()
		t.Setenv(setting, cache)
	}
	return filepath.Join(cache, "rollcast")
}

func TestOnlyFetchReachesTheNetwork(t *testing.T) {
	inNewRepository(t)
	served := t.TempDir()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.FileServer(http.Dir(served)).ServeHTTP(w, r)
	}))
	defer server.Close()
	for _, args := range [][]string{{"package", "charts/app", "-d", served}, {"repo", "index", served, "--url", server.URL}} {
		if said, err := exec.Command(kube.Program(t, "helm"), args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	writeFile(t, served+"/base.yaml", slowToStop)
	at := func(text string) string { return strings.ReplaceAll(text, `"URL`, `"`+server.URL) }
	writeFile(t, "live/flux.yaml", at(`
{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: ours}, spec: {url: "URL"}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: by-flux}
spec: {chart: {spec: {chart: app, version: 1.x, sourceRef: {kind: HelmRepository, name: ours}}}, values: {replicas: 3}}`))
	writeFile(t, "live/argo.yaml", at(`{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: by-argo},
  spec: {source: {repoURL: "URL", chart: app, targetRevision: 1.0.0}}}`))
	writeFile(t, "live/umbrella/Chart.yaml", at(`{apiVersion: v2, name: umbrella, version: 1.0.0, dependencies: [{name: app, version: 1.0.0, repository: "URL"}]}`))
	writeFile(t, "live/overlay/kustomization.yaml", at(`resources: ["URL/base.yaml"]`))
	writeFile(t, "live/inflated/kustomization.yaml", at(`helmCharts: [{name: app, repo: "URL", version: 1.0.0, releaseName: inflated}]`))

	wantCoverage := func(forecast, left int, args ...string) {
		t.Helper()
		if status, check := runJSON[result.Check](t, "", append(args, "live")...); status != 0 || check.Coverage != (result.Coverage{Forecast: forecast, NotAnalysed: left}) {
			t.Errorf("%v: exit status %d, %+v, %+v", args, status, check.Coverage, check.NotAnalysed)
		}
	}
	wantCoverage(0, 5)
	if requests.Load() > 0 {
		t.Error("the server was asked without --fetch")
	}
	wantCoverage(5, 0, "--fetch")
	asked := requests.Load()
	wantCoverage(5, 0)
	if requests.Load() > asked {
		t.Error("the server was asked for what had been fetched")
	}
	server.Close()
	wantCoverage(0, 5, "--fetch")
}

func cachedRenders(t *testing.T, cache string) []string {
	entries, _ := filepath.Glob(cache + "/renders-v1/*")
	if len(entries) == 0 {
		t.Fatal("nothing is cached")
	}
	return entries
}

// countingHelm puts a helm on PATH that counts its renders, and adds a text to its version.
func countingHelm(t *testing.T, folder, version string) (renders func() int) {
	log := writeFile(t, filepath.Join(folder, "log"), "")
	script := fmt.Sprintf("#!/bin/sh\nif [ $1 = template ]; then echo >>'%s'; else echo %s; fi\nexec '%s' \"$@\"\n", log, version, os.Getenv("REAL_HELM"))
	if err := os.WriteFile(filepath.Join(folder, "helm"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	return func() int { return len(readFile(t, log)) }
}

func TestTheCacheChangesNoResult(t *testing.T) {
	cache := inNewRepository(t)
	folder := t.TempDir()
	t.Setenv("REAL_HELM", kube.Program(t, "helm"))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	writeFile(t, "charts/app/values-a.yaml", "replicas: 3")
	writeFile(t, "charts/app/values-same.yaml", "replicas: 3")
	var first string
	want := func(when, version string, renders int) {
		t.Helper()
		counted := countingHelm(t, folder, version)
		_, out, said := run(t, "", ".", "-o", "json")
		if first == "" {
			first = out
		}
		if out != first || counted() != renders || said != "" {
			t.Errorf("%s: %d renders, want %d; %s\n%s", when, counted(), renders, said, out)
		}
	}
	want("at first", "one", 2)
	want("again", "one", 0)
	for _, entry := range cachedRenders(t, cache) {
		writeFile(t, entry, strings.Replace(readFile(t, entry), "replicas: ", "replicas: 1", 1))
	}
	want("with damaged entries", "one", 2)
	want("with another helm", "two", 2)
	writeFile(t, "charts/app/templates/_unused.tpl", "")
	want("with another chart", "two", 2)
	t.Setenv("XDG_CACHE_HOME", writeFile(t, t.TempDir()+"/a file", ""))
	want("with no room for a cache", "two", 2)
}

func TestSecretsNeverReachTheCache(t *testing.T) {
	cache := inNewRepository(t)
	writeFile(t, "charts/app/templates/secret.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}")
	writeFile(t, "charts/listed/Chart.yaml", "{apiVersion: v2, name: listed, version: 1.0.0}")
	writeFile(t, "charts/listed/templates/list.yaml", "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}]}")
	writeFile(t, "plain/kustomization.yaml", "secretGenerator: [{name: s, literals: [a=hunter2]}]")
	writeFile(t, "flux/kustomization.yaml", "resources: [release.yaml]\ngeneratorOptions: {disableNameSuffixHash: true}\n"+
		`secretGenerator: [{name: values, literals: ["values.yaml={replicas: 7, image: hunter2}"]}]`)
	writeFile(t, "flux/release.yaml", `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec: {chart: {spec: {chart: charts/app, sourceRef: {kind: GitRepository, name: flux-system}}}, valuesFrom: [{kind: Secret, name: values}]}`)
	writeFile(t, "charts/app/values-own.yaml", "")
	_, out, _ := run(t, "", ".", "charts/app", "-v", "-o", "json")
	if !strings.Contains(out, `"replicas": 7`) || strings.Contains(out, "hunter2") {
		t.Errorf("the Secret's values must count, and not show:\n%s", out)
	}
	for _, entry := range cachedRenders(t, cache) {
		if text := readFile(t, entry); strings.Contains(text, "hunter2") || strings.Contains(text, "aHVudGVyMg") {
			t.Errorf("the cache has:\n%s", text)
		}
	}
}

func TestALargeReportFitsAScreen(t *testing.T) {
	inNewRepository(t)
	var elements []string
	for i := range 40 {
		elements = append(elements, fmt.Sprintf("{name: app-%d}", i))
	}
	writeFile(t, "set.yaml", `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: all}, spec: {
  generators: [{list: {elements: [`+strings.Join(elements, ", ")+`]}}],
  template: {metadata: {name: "{{name}}"}, spec: {source: {repoURL: x, path: charts/app, helm: {values: "grace: 5"}}}}}}`)
	status, out, _ := run(t, "", ".")
	wording{Says: []string{
		`\A40 workloads in 40 targets: 1 error.*\nCoverage: 40 of 40 forecast`, `error\[prestop-exceeds-grace\]  1 place`, `in 40 targets: app-0, app-1 and 38 more`,
	}}.check(t, out)
	if lines := strings.Count(out, "\n"); status != 1 || lines > 24 {
		t.Errorf("exit status %d in %d lines", status, lines)
	}
	if _, all, _ := run(t, "", ".", "-v"); !strings.Contains(all, "x deploy/app-39") {
		t.Errorf("-v lacks a workload:\n%s", all)
	}
}
