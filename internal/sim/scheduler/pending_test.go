package scheduler

import (
	"testing"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

type idleOwner struct{}

func (idleOwner) PodChanged(*engine.Pod, engine.PodState) {}
func (idleOwner) NameOf(*engine.Pod) string               { return "" }
func (idleOwner) MinReadySeconds() int                    { return 0 }
func (idleOwner) AvailableAfter() float64                 { return 0 }

// counting tells the pods that are searched for from those that are passed.
type counting struct {
	*Scheduler
	chosen, passed int
}

func (c *counting) Choose(pod *engine.Pod) *engine.Node {
	c.chosen++
	return c.Scheduler.Choose(pod)
}

func (c *counting) SkipSearches(like *engine.Pod, times int) {
	c.passed += times
	c.Scheduler.SkipSearches(like, times)
}

func TestOneTryTellsForTheLikePodsOfADump(t *testing.T) {
	c := simtest.New(fixture.Workload{Name: "lost", Pod: "nodeSelector: {pool: gone}"}, fixture.Workload{Name: "found", Pod: "nodeSelector: {pool: a}"},
		fixture.Node("n", "1", "pool: a", ""))
	scheduler := &counting{Scheduler: New(c.State)}
	run := engine.NewRun(c.State, scheduler, kubelet.Typical)
	owner := c.Workloads[0]
	replicas := run.NewReplicas(owner, idleOwner{})
	var last *engine.Pod
	for _, spec := range []int{0, 0, 0, 1} {
		last = c.NewPod(owner, c.NewTemplate(owner, "default", c.Workloads[spec].Declared.App, nil), 0)
		last.Source = &cluster.Pod{}
		c.SetPod(last, engine.PodState{Present: true})
		replicas.Add(last, &engine.Revision{Template: last.Template})
		run.Queue.Add(last)
	}
	run.Queue.Wake()
	if err := run.Play(t.Context()); err != nil {
		t.Fatal(err)
	}
	if last.Node == nil || len(run.Queue.Pending) != 3 {
		t.Errorf("%d are left Pending, and the one with another node selector is on %v", len(run.Queue.Pending), last.Node)
	}
	// Its placement brings a second pass over the other three.
	if scheduler.chosen != 3 || scheduler.passed != 4 {
		t.Errorf("%d were tried and %d passed, want 3 and 4", scheduler.chosen, scheduler.passed)
	}
}

func TestRoomThatWasKeptForADeletedPodIsUsed(t *testing.T) {
	c := simtest.New(fixture.Workload{Name: "victim", Container: requesting("500m")},
		fixture.Workload{Name: "urgent", Pod: "priorityClassName: urgent", Container: requesting("1")},
		fixture.Workload{Name: "small", Container: requesting("100m")}, urgent, fixture.Node("n", "1", "", ""))
	node := c.NodeNamed("n")
	c.SetPod(c.PodOf(0), engine.Running(node))
	scheduler := New(c.State)
	run := engine.NewRun(c.State, scheduler, kubelet.Typical)
	run.Queue.OnPreempt = func(_, _ *engine.Pod) {}
	replicas := run.NewReplicas(c.Workloads[1], idleOwner{})
	nominated := replicas.Create(engine.PodRequest{Revision: &engine.Revision{Template: c.Templates[1]}})
	if nominated.NominatedNode != node || scheduler.Choose(c.PodOf(2)) != nil {
		t.Fatal("the node is not kept for the pod that has preempted there")
	}
	replicas.Delete(nominated, "")
	if scheduler.Choose(c.PodOf(2)) != node {
		t.Error("the node is still kept for it")
	}
}
