package nodepool

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

func TestTheDriftQueueSkipsExactlyTheNodesThatAWatchedPodHolds(t *testing.T) {
	const count = 4
	var input []any
	for i := range count {
		name := fmt.Sprint("app", i)
		input = append(input, fixture.Workload{Name: name}, fixture.Node(fmt.Sprint("n", i), "1", "", ""),
			fixture.Budget(name, "minAvailable: 1, selector: {matchLabels: {app: "+name+"}}"))
	}
	c := simtest.New(input...)
	anyIndex := rapid.IntRange(0, count-1)
	rapid.Check(t, func(t *rapid.T) {
		defer c.Rollback()
		nodes := slices.Collect(c.Nodes.All())
		queue := newDriftQueue(nodes, c.BudgetCount())
		watched := map[*engine.Pod]bool{}
		set := func(pod *engine.Pod, state engine.PodState) {
			c.SetPod(pod, state)
			queue.budgetChanged(pod.Template.Budgets[0], pod)
		}
		t.Repeat(map[string]func(*rapid.T){
			"a pod gets ready": func(t *rapid.T) {
				set(c.PodOf(anyIndex.Draw(t, "workload")), engine.Running(nodes[anyIndex.Draw(t, "node")]))
			},
			"a pod goes": func(t *rapid.T) {
				if pods := nodes[anyIndex.Draw(t, "node")].Pods; len(pods) > 0 {
					delete(watched, pods[0])
					set(pods[0], engine.PodState{})
				}
			},
			"a node is watched": func(t *rapid.T) {
				i := anyIndex.Draw(t, "node")
				for _, pod := range nodes[i].Pods {
					queue.watch(i, pod)
					watched[pod] = true
				}
			},
			"": func(t *rapid.T) {
				holds := func(pod *engine.Pod) bool { return watched[pod] && pod.Template.Budgets[0].Status().Allowed == 0 }
				want := slices.DeleteFunc(slices.Clone(nodes), func(node *engine.Node) bool { return slices.ContainsFunc(node.Pods, holds) })
				var got []*engine.Node
				for _, node := range queue.worthAsking() {
					got = append(got, node)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%d nodes are worth asking, want %d", len(got), len(want))
				}
			},
		})
	})
}
