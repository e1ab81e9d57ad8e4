package rollcast_test

import (
	"slices"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
)

func loaded(t *testing.T, options rollcast.Options) *rollcast.Manifests {
	t.Helper()
	text := fixture.Workload{Spec: "replicas: 4", Startup: "8s", Container: fixture.Probe("readiness", "")}.String() +
		fixture.Service("") + fixture.Budget("web", "maxUnavailable: 1")
	manifests, err := rollcast.Load([]rollcast.File{{Name: "web.yaml", Data: []byte(text)}}, options)
	if err != nil {
		t.Fatal(err)
	}
	return manifests
}

func TestAProgressCallbackMayUseTheLibrary(t *testing.T) {
	manifests := loaded(t, rollcast.Options{NodeCount: 4})
	for name, run := range map[string]func(progress func(float64)) error{
		"drain": func(progress func(float64)) error {
			_, err := manifests.Drain(t.Context(), rollcast.DrainOptions{Progress: progress})
			return err
		},
		"upgrade": func(progress func(float64)) error {
			_, err := manifests.Upgrade(t.Context(), rollcast.UpgradeOptions{Progress: progress})
			return err
		},
	} {
		var reports []float64
		err := run(func(done float64) {
			reports = append(reports, done)
			if _, err := manifests.Check(t.Context(), rollcast.CheckOptions{}); err != nil {
				t.Error(err)
			}
		})
		if err != nil || len(reports) == 0 || !slices.IsSorted(reports) {
			t.Errorf("%s: %v after the reports %v", name, err, reports)
		}
	}
}
