package test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// measuredDump has two pods of web that took so long to turn ready.
func measuredDump(probes string, first, second int) string {
	pods := []pod{started("a", "r", first), started("b", "r", second)}
	pods[0].container = probes
	pods[1].container = probes
	set := fixture.Object("apps/v1", "ReplicaSet", "name: web-r, namespace: shop, uid: r, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]", "")
	return joined(stored(fixture.Workload{Container: probes}, ""), set, pods[0], pods[1])
}

func TestMeasureGivesAPipelineRealTimes(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, ".git/HEAD", "")
	dump := measuredDump(readiness, 40, 50)
	const settings = "version: 1\nworkloads:\n  - kind: Deployment\n    name: web\n    startup: 29s-50s\n"
	if status, stdout, stderr := run(t, dump, "measure"); status != 0 || stdout != settings {
		t.Fatalf("exit status %d:\n%s%s", status, stdout, stderr)
	}
	for _, want := range []string{"wrote .rollcast.yaml", "already has these times"} {
		if _, _, stderr := run(t, dump, "measure", "--write"); !strings.Contains(stderr, want) || readFile(t, ".rollcast.yaml") != settings {
			t.Errorf("want %q:\n%s", want, stderr)
		}
	}
	_, rollouts := runJSON[result.Rollouts](t, fixture.Workload{Container: readiness}.String(), "rollout")
	if r := rollouts.Rollouts[0]; r.LowerBound || r.Seconds.Min < 29 {
		t.Errorf("the manifest alone does not get the stored time: %+v", r.Seconds)
	}

	writeFile(t, ".rollcast.yaml", "# ours\n"+settings)
	run(t, measuredDump(readiness, 60, 60), "measure", "--write")
	if got := readFile(t, ".rollcast.yaml"); got != "# ours\n"+strings.Replace(settings, "29s-50s", "49s-60s", 1) {
		t.Errorf("after a second measurement:\n%s", got)
	}
	if status, _, stderr := run(t, dump, "measure", "--write", "-n", "shop", "--config", "new.yaml"); status != 0 || !strings.Contains(readFile(t, "new.yaml"), "namespace: shop") {
		t.Errorf("a named file that is not there: exit status %d: %s", status, stderr)
	}
}

func TestMeasureStoresNoTimeThatWouldRaiseAFalseError(t *testing.T) {
	guarded := readiness + ", " + fixture.Probe("liveness", "") // it is sure to allow 20s
	for name, c := range map[string]struct{ dump, startup, reason string }{
		"within the wait for a check": {dump: measuredDump(guarded, 25, 25), startup: "14s-20s"},
		"alive long before ready":     {dump: measuredDump(guarded, 60, 60), reason: "liveness probe passes long before"},
		"no probe":                    {dump: measuredDump("ports: []", 1, 1), reason: "without a readiness or startup probe"},
	} {
		_, measure := runJSON[result.Measure](t, c.dump, "measure")
		if w := measure.Workloads[0]; w.Startup != c.startup || !strings.Contains(w.Reason, c.reason) {
			t.Errorf("%s: %+v", name, w)
		}
	}
	if status, _, stderr := run(t, "", "measure", "../examples/shop"); status != 2 || !strings.Contains(stderr, "no Pods to measure") {
		t.Errorf("manifests alone: exit status %d: %s", status, stderr)
	}
}
