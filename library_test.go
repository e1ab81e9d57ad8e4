package rollcast_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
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

// scribble overwrites every number and string that a value leads to.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		scribble(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				scribble(v.Field(i))
			}
		}
	case reflect.String:
		v.SetString("scribbled")
	case reflect.Float64:
		v.SetFloat(-1)
	case reflect.Int:
		v.SetInt(-1)
	}
}

func TestAResultSharesNothingWithTheNext(t *testing.T) {
	ctx := t.Context()
	plain := loaded(t, rollcast.Options{Cluster: &rollcast.Cluster{Omitted: []result.Omission{{Kind: "Node", Outside: []string{"shop"}}}}})
	placed := loaded(t, rollcast.Options{NodeCount: 3})
	for name, forecast := range map[string]func() (any, error){
		"check":   func() (any, error) { return plain.Check(ctx, rollcast.CheckOptions{Working: true}) },
		"rollout": func() (any, error) { return plain.Rollout(ctx, rollcast.RolloutOptions{Working: true}) },
		"tune":    func() (any, error) { return plain.Tune(ctx, rollcast.TuneOptions{}) },
		"fix":     func() (any, error) { return plain.Fix(ctx, rollcast.FixOptions{}) },
		"drain":   func() (any, error) { return placed.Drain(ctx, rollcast.DrainOptions{}) },
		"upgrade": func() (any, error) { return placed.Upgrade(ctx, rollcast.UpgradeOptions{Provider: "aks"}) },
	} {
		var texts []string
		for range 3 {
			document, err := forecast()
			text, _ := json.Marshal(document)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, string(text))
			scribble(reflect.ValueOf(document))
		}
		if len(slices.Compact(texts)) > 1 {
			t.Errorf("%s changes when its earlier result does:\n%s\n%s", name, texts[0], texts[1])
		}
	}
}
