package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// Each update is sent to the server, and is also checked over what the server stored, with all its defaults.
func TestUpdatesAreRefusedAsByTheServer(t *testing.T) {
	cluster := kube.Start(t)
	for i, update := range fixture.Updates() {
		namespace := fmt.Sprint("update-", i)
		if _, err := cluster.Kubectl(t.Context(), "", "create", "namespace", namespace); err != nil {
			t.Fatal(err)
		}
		stored, err := cluster.Kubectl(t.Context(), update.Old, "apply", "-n", namespace, "-o", "yaml", "-f", "-")
		if err != nil {
			t.Fatal(update.Name, err)
		}
		_, err = cluster.Kubectl(t.Context(), update.New, "apply", "-n", namespace, "-f", "-")
		want := update.Refused != ""
		if (err != nil) != want || want && !strings.Contains(err.Error(), "is invalid") {
			t.Errorf("%s: the server answers %v", update.Name, err)
		}

		live := &rollcast.Cluster{Namespace: namespace, Files: []rollcast.File{{Name: "stored.yaml", Data: []byte(stored)}}}
		manifests, err := rollcast.Load([]rollcast.File{{Name: "new.yaml", Data: []byte(update.New)}}, rollcast.Options{Cluster: live})
		if err != nil {
			t.Fatal(update.Name, err)
		}
		check, err := manifests.Check(t.Context(), rollcast.CheckOptions{})
		if err != nil {
			t.Fatal(update.Name, err)
		}
		if slices.ContainsFunc(check.Findings, func(f result.Finding) bool { return f.Rule == "immutable-field" }) != want {
			t.Errorf("%s: over the stored object, the findings are %+v", update.Name, check.Findings)
		}
	}
}
