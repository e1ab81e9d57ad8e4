package scheduler

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

func crowdedCluster() simtest.Cluster {
	const spread = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, " +
		"labelSelector: {matchLabels: {app: spread}}}]"
	input := []any{
		fixture.Workload{Name: "large", Container: "resources: {requests: {cpu: 600m}}"},
		fixture.Workload{Name: "small", Container: "resources: {requests: {cpu: 300m}}"},
		fixture.Workload{Name: "web", Pod: fixture.AntiAffinity(manifest.HostnameLabel, "")},
		fixture.Workload{Name: "spread", Pod: spread},
		fixture.Workload{Name: "port", Container: "ports: [{containerPort: 80, hostPort: 80}]"},
	}
	for i := range sampleSize + 40 {
		input = append(input, fixture.Node(fmt.Sprint("n", i), "1", "", ""))
	}
	return simtest.New(input...)
}

// plainChoice starts from a fresh index, and remembers no refusal.
func plainChoice(s Scheduler, pod *engine.Pod) *engine.Node {
	s.index = &nodeIndex{state: s.state, seen: -1}
	if best := s.search(pod, sampleSize, nil); best != nil {
		return best
	}
	return s.search(pod, s.state.Nodes.Len(), nil)
}

func TestTheIndexAndTheSieveChangeNoChoice(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	c := crowdedCluster()
	scheduler := New(c.State)
	refused := 0
	for run := range 6 {
		s := scheduler.ForRun(Ties(run % 2))
		var placed []*engine.Pod
		for step := range 3000 {
			node := c.Nodes.At(c.Nodes.Slots()[dice.IntN(c.Nodes.Len())])
			roll := dice.IntN(200)
			if run < 2 { // an empty node that is cordoned would keep the least count of a spread at 0
				roll = max(roll, 3)
			}
			switch {
			case roll == 0:
				c.Cordon(node)
			case roll == 1 && len(node.Pods) == 0:
				c.RemoveNode(node)
			case roll == 2:
				spec := *node.Node
				spec.Name = fmt.Sprint("new", step)
				spec.Labels = map[string]string{manifest.HostnameLabel: spec.Name}
				c.AddNode(&engine.Node{Node: &spec, Generation: int32(1 + step/1000)})
			case roll < 50 && len(placed) > 0:
				i := dice.IntN(len(placed))
				c.SetPod(placed[i], engine.PodState{})
				placed = slices.Delete(placed, i, i+1)
			default:
				pod := c.PodOf(dice.IntN(len(c.Templates)))
				want := plainChoice(*s, pod)
				got := s.Choose(pod)
				if got != want {
					t.Fatalf("run %d, step %d: a pod of %s goes to %v, want %v", run, step, pod.Workload.Declared.Name, got, want)
				}
				if got == nil {
					refused++
					continue
				}
				c.SetPod(pod, engine.Running(got))
				placed = append(placed, pod)
			}
		}
		c.Rollback()
	}
	if refused == 0 {
		t.Error("the cluster never filled up, which shows little")
	}
}
