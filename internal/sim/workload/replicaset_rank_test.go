package workload

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

func TestARankingThatIsKeptUpEqualsAFreshOne(t *testing.T) {
	const nodes, replicas = 6, 24
	input := []any{fixture.Workload{Spec: fixture.Rolling(2, 1), Startup: "5s", Container: fixture.Probe("readiness", "periodSeconds: 1")}}
	for i := range nodes {
		input = append(input, fixture.Node(fmt.Sprint("n", i), "1", "", ""))
	}
	c := simtest.New(input...)
	keptUp := 0
	rapid.Check(t, func(t *rapid.T) {
		defer c.Rollback()
		run := engine.NewRun(c.State, scheduler.New(c.State), kubelet.Typical)
		owner := c.Workloads[0]
		w := Manage(run, owner, SettingsOf(owner.Declared.Workload, replicas, manifest.DefaultVersion), c.Templates[0])
		for range replicas {
			pod := c.PodOf(0)
			c.SetPod(pod, engine.Running(c.Nodes.At(engine.Slot(rapid.IntRange(0, nodes-1).Draw(t, "node")))))
			w.Adopt(pod, w.Latest)
		}
		old := w.controller.(*deployment).sets[0]
		evicted := old.pods[0]
		run.Clock.At(float64(rapid.IntRange(0, 40).Draw(t, "eviction")), func() { w.Pods.Delete(evicted, "") })
		w.AfterSync = func() {
			if old.ranking != nil {
				keptUp++
			}
			old.rankForDeletion(0)
			fresh := func(a, b *engine.Pod) int {
				return keptFirst(rank{pod: a, crowding: owner.PodsOn(a.Node)}, rank{pod: b, crowding: owner.PodsOn(b.Node)})
			}
			if !slices.IsSortedFunc(old.pods, fresh) {
				t.Fatalf("the pods are out of order at %v s", run.Clock.Now)
			}
		}
		w.Latest = w.NewRevision(c.Templates[0])
		w.SpecChanged(0)
		if err := run.Play(t.Context()); err != nil || !w.Status().Complete {
			t.Fatal("the rollout did not complete:", err)
		}
	})
	if keptUp == 0 {
		t.Error("every ranking was a fresh one, which shows nothing")
	}
}
