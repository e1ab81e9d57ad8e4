package cluster_test

import (
	"maps"
	"testing"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
)

func TestEachVariantGetsTheNearestBudget(t *testing.T) {
	// Each case gives the file of a workload, and that of its budget.
	for name, want := range map[string]map[string]string{
		"by folder":          {"dev/web.yaml": "dev/pdb.yaml", "prod/web.yaml": "prod/pdb.yaml"},
		"by a folder above":  {"dev/app/web.yaml": "dev/pdb/pdb.yaml", "prod/app/web.yaml": "prod/pdb/pdb.yaml"},
		"by file":            {"a.yaml": "a.yaml", "b.yaml": "b.yaml"},
		"by a word in names": {"web-dev.yaml": "pdb-dev.yaml", "web-prod.yaml": "pdb-prod.yaml"},
	} {
		for _, inFolder := range []bool{false, true} {
			texts := map[string]string{}
			for workload, budget := range want {
				texts[workload] += fixture.Workload{}.String()
				texts[budget] += fixture.Budget("web", "maxUnavailable: 1")
			}
			var inputs []document.Input
			for file, text := range texts {
				inputs = append(inputs, document.Input{Name: file, Data: []byte(text), Found: inFolder})
			}
			set := admission.Load(inputs, manifest.Options{Version: manifest.DefaultVersion})
			got := map[string]string{}
			for _, w := range cluster.New(set, cluster.Options{Version: manifest.DefaultVersion}).Workloads {
				for _, budget := range w.Budgets {
					got[w.At.File.Name] += budget.At.File.Name
				}
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s, in a folder %t: got %v", name, inFolder, got)
			}
		}
	}
}
