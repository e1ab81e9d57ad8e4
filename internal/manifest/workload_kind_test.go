package manifest_test

import (
	"slices"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
)

// The schema's roots are Go types of k8s.io/api, so they cannot follow from the descriptors. This holds the two together.
func TestEveryWorkloadKindIsDecodedAndValidated(t *testing.T) {
	for _, kind := range manifest.WorkloadKinds() {
		set := load(fixture.Object(kind.API.Current, kind.Name, "name: a", "spec: {noSuchField: 1}"))
		if len(set.Workloads) != 1 || kind.Resource == "" {
			t.Fatalf("%s: %d workloads, and the resource %q", kind.Name, len(set.Workloads), kind.Resource)
		}
		isReported := slices.ContainsFunc(set.Workloads[0].Problems, func(p manifest.Problem) bool { return p.Verdict == manifest.Unknown })
		// A ReplicaSet is hardly ever written by hand.
		if !isReported && kind.API.Strict && !kind.HoldsRevision {
			t.Errorf("%s: an unknown key passes; add the kind to admission/schemagen", kind.Name)
		}
	}
}
