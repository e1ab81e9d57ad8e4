package test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// onlyOnPath leaves one program to be found.
func onlyOnPath(t *testing.T, program string) {
	folder := t.TempDir()
	if err := os.Symlink(kube.Program(t, program), filepath.Join(folder, program)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	t.Setenv("KUBECONFIG", writeFile(t, filepath.Join(folder, "kubeconfig"), ""))
}

func wantUnread(t *testing.T, reason string, args ...string) {
	t.Helper()
	if status, check := runJSON[result.Check](t, "", args...); status != 2 || !strings.Contains(check.Unread[0].Reason, reason) {
		t.Errorf("exit status %d with %+v, want %q", status, check.Unread, reason)
	}
}

func TestHelm(t *testing.T) {
	onlyOnPath(t, "helm")
	t.Chdir(t.TempDir())
	const chart = "my chart; $x"
	writeFile(t, chart+"/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	template := strings.Replace(slowToStop, "spec:\n", "spec:\n    replicas: {{ add (required \"give a\" .Values.a) .Values.b }}\n", 1)
	writeFile(t, chart+"/templates/web.yaml", template)
	values := []string{"--values", writeFile(t, "values/a.yaml", "a: 4"), "--helm-set", "b=3"}
	for _, path := range []string{chart, "."} {
		if _, check := runJSON[result.Check](t, "", append(values, path)...); len(check.Workloads) != 1 || *check.Workloads[0].Replicas != 7 {
			t.Errorf("%s: %+v %+v", path, check.Workloads, check.Unread)
		}
	}
	status, _, said := run(t, "", append([]string{"fix", chart, "--write", "--shutdown", "60s"}, values...)...)
	if status != 0 || readFile(t, chart+"/templates/web.yaml") != strings.Replace(template, "30 ", "65 ", 1) {
		t.Errorf("exit status %d\n%s", status, said)
	}
	wantUnread(t, "give a", chart)
	t.Setenv("PATH", "")
	wantUnread(t, "helm is not on PATH", chart)
	if status, check := runJSON[result.Check](t, "", "."); status != 0 || len(check.NotAnalysed) != 1 || !strings.Contains(check.NotAnalysed[0].Remedy, "install helm") {
		t.Errorf("exit status %d with %+v", status, check.NotAnalysed)
	}
}

func TestKustomize(t *testing.T) {
	for _, program := range []string{"kustomize", "kubectl"} {
		t.Run(program, func(t *testing.T) {
			onlyOnPath(t, program)
			t.Chdir(t.TempDir())
			writeFile(t, "base/web.yaml", slowToStop)
			writeFile(t, "base/kustomization.yaml", "resources: [web.yaml]")
			writeFile(t, "prod/kustomization.yaml", "resources: [../base]\nreplicas: [{name: web, count: 9}]")
			if _, check := runJSON[result.Check](t, "", "prod"); len(check.Workloads) != 1 || *check.Workloads[0].Replicas != 9 {
				t.Errorf("%+v %+v", check.Workloads, check.Unread)
			}
			writeFile(t, "prod/kustomization.yaml", "resources: [absent.yaml]")
			wantUnread(t, "absent.yaml", "prod")
			t.Setenv("PATH", "")
			wantUnread(t, "neither kustomize nor kubectl", "base")
		})
	}
}

// regress commits a manifest, and then makes it one that the API server rejects.
func regress(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "my deploy/web.yaml", slowToStop)
	git(t, "", "init")
	git(t, "", "add", ".")
	git(t, "", "commit", "-m", "first")
	writeFile(t, "my deploy/web.yaml", slowToStop+"    replcas: 2\n")
}

func TestDiffAgainstGit(t *testing.T) {
	regress(t)
	writeFile(t, "new/api.yaml", strings.ReplaceAll(slowToStop, "web", "api"))
	t.Chdir("my deploy")
	if status, diff := runJSON[result.Diff](t, "", "diff", "--base", "HEAD", "."); status != 1 || len(diff.NewFindings) != 1 || diff.NewFindings[0].Rule != "unknown-field" {
		t.Errorf("exit status %d with %+v", status, diff)
	}
	if status, diff := runJSON[result.Diff](t, "", "diff", "--base", "HEAD", "../new"); status != 0 || len(diff.Changes) != 1 || diff.Changes[0].Text != "added" {
		t.Errorf("exit status %d with %+v", status, diff)
	}
	if status, _, said := run(t, "", "diff", "--base", "absent", "."); status != 2 || !strings.Contains(said, "absent") {
		t.Errorf("exit status %d: %s", status, said)
	}
}

func TestTheActionAnnotatesNewFindings(t *testing.T) {
	script, _ := readAction(t).Runs.Steps[2]["run"].(string)
	regress(t)
	step := exec.Command(kube.Program(t, "bash"), "-ec", script)
	summary := t.TempDir() + "/summary"
	step.Env = append(os.Environ(), "PATHS=my deploy\n", "BASE=HEAD", "FAIL_ON=error", "GITHUB_STEP_SUMMARY="+summary,
		"RUNNER_TEMP="+filepath.Dir(kube.Program(t, "rollcast")))
	out, err := step.Output()
	if err == nil || !strings.HasPrefix(string(out), "::error file=my deploy/web.yaml,line=12,") || !strings.Contains(readFile(t, summary), "1 new finding,") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestSARIFFingerprintsSurviveMovedLines(t *testing.T) {
	type finding struct {
		RuleID              string
		PartialFingerprints map[string]string
		Locations           []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           struct{ StartLine, StartColumn, EndColumn int }
			}
		}
	}
	t.Chdir(t.TempDir())
	first := func(text string) finding {
		var log struct{ Runs []struct{ Results []finding } }
		_, out, _ := run(t, "", writeFile(t, "a b.yaml", text), "--shutdown", "60s", "-o", "sarif")
		if err := json.Unmarshal([]byte(out), &log); err != nil {
			t.Fatal(err)
		}
		return log.Runs[0].Results[0]
	}
	before := first(slowToStop)
	after := first("# moved\n" + slowToStop)
	at := after.Locations[0].PhysicalLocation
	fingerprint := after.PartialFingerprints["rollcast/v1"]
	if fingerprint == "" || fingerprint != before.PartialFingerprints["rollcast/v1"] || at.ArtifactLocation.URI != "a%20b.yaml" || at.Region.StartLine != 10 || at.Region.EndColumn <= at.Region.StartColumn {
		t.Errorf("%+v became %+v", before, after)
	}
}
