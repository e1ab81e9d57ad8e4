package scheduler

import (
	"fmt"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/simtest"
)

const closed = "taints: [{key: closed, effect: NoSchedule}]"

func running(c simtest.Cluster, workload int, node string) *engine.Pod {
	pod := c.PodOf(workload)
	c.SetPod(pod, engine.Running(c.NodeNamed(node)))
	return pod
}

// opensBy fails unless a pod of the first workload fits nowhere before a change, and somewhere after it.
func opensBy(t *testing.T, c simtest.Cluster, change func()) {
	t.Helper()
	s := New(c.State)
	if node := s.Choose(c.PodOf(0)); node != nil {
		t.Fatalf("it fits on %s from the start", node.Name)
	}
	change()
	if s.Choose(c.PodOf(0)) == nil {
		t.Error("it still fits nowhere")
	}
}

func TestANodeOpensWhenARepellingPodLeavesItsNeighbour(t *testing.T) {
	zone := manifest.ZoneLabel + ": a"
	c := simtest.New(fixture.Workload{Name: "web"}, fixture.Workload{Name: "shy", Pod: fixture.AntiAffinity(manifest.ZoneLabel, "")},
		fixture.Node("open", "1", zone, ""), fixture.Node("closed", "1", zone, closed))
	shy := running(c, 1, "closed")
	opensBy(t, c, func() { c.SetPod(shy, engine.PodState{}) })
}

func TestANodeOpensWhenASpreadEvensOutElsewhere(t *testing.T) {
	c := simtest.New(fixture.Workload{Name: "web", Pod: spreading("web", manifest.HostnameLabel, "")},
		fixture.Node("open", "1", "", ""), fixture.Node("closed", "1", "", closed))
	running(c, 0, "open")
	opensBy(t, c, func() { running(c, 0, "closed") })
}

func TestOneOrdinalsVolumeSaysNothingOfTheNext(t *testing.T) {
	volume := func(ordinal int, host string) string {
		return fixture.Object("v1", "PersistentVolume", "name: "+host, fmt.Sprintf("spec: {claimRef: {name: data-db-%d, namespace: default}, nodeAffinity: "+
			"{required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]}]}}}", ordinal, host))
	}
	c := simtest.New(fixture.Workload{Kind: "StatefulSet", Name: "db", Spec: "volumeClaimTemplates: [{metadata: {name: data}}]"},
		volume(0, "gone"), volume(1, "here"), fixture.Node("here", "1", "", ""))
	s := New(c.State)
	for ordinal, want := range []*engine.Node{nil, c.NodeNamed("here")} {
		if got := s.Choose(c.NewPod(c.Workloads[0], c.Templates[0], ordinal)); got != want {
			t.Errorf("ordinal %d goes to %v, want %v", ordinal, got, want)
		}
	}
}

func TestPreemptionHelpsOnceAnEqualPodHasLeft(t *testing.T) {
	c := simtest.New(fixture.Workload{Name: "urgent", Pod: "priorityClassName: urgent", Container: requesting("700m")},
		fixture.Workload{Name: "victim", Container: requesting("400m")}, urgent, fixture.Node("n", "1050m", "", ""))
	equal := running(c, 0, "n")
	running(c, 1, "n")
	s := New(c.State)
	if node, _ := s.Preempt(c.PodOf(0)); node != nil {
		t.Fatal("it helps from the start")
	}
	c.SetPod(equal, engine.PodState{})
	if node, victims := s.Preempt(c.PodOf(0)); node == nil || len(victims) != 1 {
		t.Errorf("it has %d victims on %v", len(victims), node)
	}
}
