package test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rollcast/rollcast/result"
)

func fired(check result.Check, rule string) bool {
	return slices.ContainsFunc(check.Findings, func(f result.Finding) bool { return f.Rule == rule })
}

func TestPublicIncidents(t *testing.T) {
	cases, _ := filepath.Glob("testdata/reports/*/case.json")
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range cases {
		incident := readJSON[struct{ Command, Fires, Quiet []string }](t, path)
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Chdir(filepath.Dir(path))
			_, check := runJSON[result.Check](t, "", incident.Command...)
			for _, rule := range slices.Concat(incident.Fires, incident.Quiet) {
				if want := slices.Contains(incident.Fires, rule); fired(check, rule) != want {
					t.Errorf("%s fired: %t, want %t", rule, !want, want)
				}
			}
		})
	}
}

func TestAgreesWithTheAPIServer(t *testing.T) {
	for _, verdict := range readJSON[[]struct {
		Name, Manifest string
		Accepted       bool
	}](t, "testdata/recordings/admission.json") {
		t.Run(verdict.Name, func(t *testing.T) {
			status, check := runJSON[result.Check](t, verdict.Manifest, "-")
			refused := fired(check, "invalid-field") || fired(check, "unknown-field") || len(check.Unread) > 0
			if refused == verdict.Accepted || refused && status == 0 {
				t.Errorf("accepted by the API server: %t; exit status %d with %+v %+v", verdict.Accepted, status, check.Findings, check.Unread)
			}
		})
	}
}

func TestAgreesWithTheDisruptionController(t *testing.T) {
	for _, want := range readJSON[[]struct {
		Replicas, DisruptionsAllowed, DesiredHealthy int
		MinAvailable, MaxUnavailable                 any
	}](t, "testdata/recordings/budgets.json") {
		limit, _ := json.Marshal(map[string]any{
			"minAvailable": want.MinAvailable, "maxUnavailable": want.MaxUnavailable, "selector": map[string]any{},
		})
		_, check := runJSON[result.Check](t, fmt.Sprintf(`
{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {replicas: %d, selector: {matchLabels: {app: app}},
  template: {metadata: {labels: {app: app}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: app}, spec: %s}`, want.Replicas, limit), "-")
		if got := check.Budgets[0]; got.DisruptionsAllowed != want.DisruptionsAllowed || got.DesiredHealthy != want.DesiredHealthy {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
