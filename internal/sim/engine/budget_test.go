package engine_test

import (
	"slices"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

func TestABudgetListsEachUnsettledOwnerOnceByName(t *testing.T) {
	c := simtest.New(fixture.Workload{Name: "c"}, fixture.Workload{Name: "b"}, fixture.Workload{Name: "a"},
		fixture.Budget("all", "maxUnavailable: 1, selector: {}"))
	for i, state := range []engine.PodState{{Present: true}, engine.Running(nil), {Present: true, Terminating: true}} {
		for range 2 {
			pod := c.PodOf(i)
			c.SetPod(pod, state)
			c.Workloads[i].Pods = append(c.Workloads[i].Pods, pod)
		}
	}
	c.Commit()
	if got := c.Templates[0].Budgets[0].Unsettled; !slices.Equal(got, []*engine.Workload{c.Workloads[2], c.Workloads[0]}) {
		t.Errorf("it lists %d owners, want a and then c", len(got))
	}
}
