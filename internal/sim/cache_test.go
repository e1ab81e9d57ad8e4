package sim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// The choices are few, so that for each setting some two workloads differ in that alone.
func TestAWorkloadGetsTheSameFiguresAloneAsAmongOthers(t *testing.T) {
	check := func(text string) []result.Workload {
		manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(text)}}, rollcast.Options{KubeVersion: "1.37"})
		if err != nil {
			t.Fatal(err)
		}
		out, err := manifests.Check(t.Context(), rollcast.CheckOptions{})
		if err != nil || len(out.Unread) > 0 {
			t.Fatal(err, out.Unread)
		}
		return out.Workloads
	}
	dice := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	var alone []result.Workload
	all := ""
	for i := range 800 {
		w := fixture.Workload{
			Name: fmt.Sprint("w", i), Kind: pick("Deployment", "StatefulSet"), Startup: pick("12s", "15s", "40s"), Shutdown: pick("1s", "9s"),
			Container: pick(fixture.Probe("readiness", ""), fixture.Probe("liveness", "")),
		}
		setting := pick("paused: false", "paused: true", "progressDeadlineSeconds: 15", "strategy: {type: Recreate}", fixture.Rolling(2, "25%"), fixture.Rolling("25%", 2))
		if w.Kind == "StatefulSet" {
			setting = pick("serviceName: a", "podManagementPolicy: Parallel", "updateStrategy: {rollingUpdate: {partition: 1}}", "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}")
		}
		w.Spec = "replicas: " + pick("3", "4") + ", minReadySeconds: " + pick("0", "5") + ", " + setting
		alone = append(alone, check(w.String())...)
		all += w.String()
	}
	if diff := cmp.Diff(alone, check(all), cmpopts.IgnoreTypes(result.Position{})); diff != "" {
		t.Errorf("%.3000s", diff)
	}
}
