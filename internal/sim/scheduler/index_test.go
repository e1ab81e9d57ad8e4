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

func requesting(cpu string) string { return "resources: {requests: {cpu: " + cpu + "}}" }

func spreading(app, key, more string) string {
	return fmt.Sprintf("topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: DoNotSchedule, "+
		"labelSelector: {matchLabels: {app: %s}}, %s}]", key, app, more)
}

var urgent = fixture.Object("scheduling.k8s.io/v1", "PriorityClass", "name: urgent", "value: 1000")

func crowdedCluster() simtest.Cluster {
	input := []any{
		fixture.Workload{Name: "large", Container: requesting("600m")},
		fixture.Workload{Name: "small", Container: requesting("300m")},
		fixture.Workload{Name: "web", Pod: fixture.AntiAffinity(manifest.HostnameLabel, "")},
		fixture.Workload{Name: "spread", Pod: spreading("spread", manifest.HostnameLabel, "")},
		fixture.Workload{Name: "port", Container: "ports: [{containerPort: 80, hostPort: 80}]"},
		fixture.Workload{Name: "pooled", Pod: "nodeSelector: {pool: p1}", Container: requesting("300m")},
		fixture.Workload{Name: "tolerant", Pod: "nodeSelector: {pool: p6}, tolerations: [{key: own, operator: Exists}]", Container: requesting("300m")},
		fixture.Workload{Name: "intolerant", Pod: "nodeSelector: {pool: p6}, tolerations: [{key: own, operator: Exists, effect: NoExecute}]"},
		fixture.Workload{Name: "anywhere", Pod: "tolerations: [{operator: Exists}]", Container: requesting("800m")},
		fixture.Workload{Name: "zonal", Pod: fixture.Affinity("podAntiAffinity", "zonal", manifest.ZoneLabel, "")},
		fixture.Workload{Name: "near", Pod: fixture.Affinity("podAffinity", "zonal", manifest.HostnameLabel, ""), Container: requesting("100m")},
		fixture.Workload{Name: "shy", Pod: "nodeSelector: {pool: p2}, " + fixture.Affinity("podAntiAffinity", "shunned", "pool", ""), Container: requesting("900m")},
		fixture.Workload{Name: "shunned", Pod: "nodeSelector: {pool: p2}", Container: requesting("900m")},
		fixture.Workload{Name: "together", Pod: fixture.Affinity("podAffinity", "together", manifest.HostnameLabel, ""), Container: requesting("300m")},
		fixture.Workload{Name: "urgent", Pod: "priorityClassName: urgent, nodeSelector: {pool: p3}", Container: requesting("900m")},
		fixture.Workload{Name: "local", Pod: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]", Container: requesting("100m")},
		fixture.Object("v1", "PersistentVolume", "name: data", "spec: {claimRef: {name: data, namespace: default}, nodeAffinity: {required: "+
			"{nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n7]}]}]}}}"),
		urgent,
	}
	for i := range sampleSize + 40 {
		taints := ""
		if i/20 == 6 {
			taints = "taints: [{key: own, effect: NoSchedule}]"
		}
		input = append(input, fixture.Node(fmt.Sprint("n", i), "1", fmt.Sprintf("pool: p%d, %s: z%d", i/20, manifest.ZoneLabel, i%3), taints))
	}
	return simtest.New(input...)
}

// forgetful stands where a scheduler does, and remembers nothing.
func forgetful(s *Scheduler) *Scheduler {
	fresh := New(s.state).ForRun(s.ties)
	fresh.cursor = s.cursor
	return fresh
}

// checkedChoice fails unless a choice, and a preemption after one that finds no node, are those of a plain search.
func checkedChoice(t *testing.T, s *Scheduler, pod *engine.Pod) *engine.Node {
	t.Helper()
	plain := forgetful(s)
	want := plain.searchAll(pod, false)
	got := s.Choose(pod)
	if got != want || s.cursor != plain.cursor {
		t.Fatalf("a pod of %s goes to %v with the cursor at %d, want %v and %d", pod.Workload.Declared.Name, got, s.cursor, want, plain.cursor)
	}
	if got == nil {
		wantNode, wantVictims := plain.Preempt(pod)
		if node, victims := s.Preempt(pod); node != wantNode || !slices.Equal(victims, wantVictims) {
			t.Fatalf("a pod of %s preempts on %v, want %v", pod.Workload.Declared.Name, node, wantNode)
		}
	}
	return got
}

func TestWhatIsRememberedChangesNoChoice(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	c := crowdedCluster()
	scheduler := New(c.State)
	placedOf := map[string]int{}
	refusedOf := map[string]int{}
	for run := range 8 {
		s := scheduler.ForRun(Ties(run % 2))
		var placed []*engine.Pod
		for step := range 4000 {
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
				spec.Labels = map[string]string{manifest.HostnameLabel: spec.Name, "pool": node.Labels["pool"]}
				c.AddNode(&engine.Node{Node: &spec, Generation: int32(1 + step/1000)})
			case roll < 60 && len(placed) > 0:
				i := dice.IntN(len(placed))
				c.SetPod(placed[i], engine.PodState{})
				placed = slices.Delete(placed, i, i+1)
			default:
				pod := c.PodOf(dice.IntN(len(c.Templates)))
				chosen := checkedChoice(t, s, pod)
				if chosen == nil {
					refusedOf[pod.Workload.Declared.Name]++
					continue
				}
				placedOf[pod.Workload.Declared.Name]++
				c.SetPod(pod, engine.Running(chosen))
				placed = append(placed, pod)
			}
		}
		c.Rollback()
	}
	for _, name := range []string{"large", "pooled", "tolerant", "anywhere", "zonal", "near", "shy", "shunned", "together", "urgent", "local"} {
		if placedOf[name] == 0 || refusedOf[name] == 0 {
			t.Errorf("%d pods of %s were placed and %d refused, which shows little", placedOf[name], name, refusedOf[name])
		}
	}
}

func TestANodeOpensWhenAPodLeavesAnotherOfTheSameHostname(t *testing.T) {
	input := []any{fixture.Workload{Name: "web", Pod: fixture.AntiAffinity(manifest.HostnameLabel, "")}}
	for i := range sampleSize + 1 {
		input = append(input, fixture.Node(fmt.Sprint("n", i), "1", "", ""))
	}
	input = append(input, fixture.Object("v1", "Node", "name: twin, labels: {kubernetes.io/hostname: n0}", "spec: {"+closed+"}"))
	c := simtest.New(input...)
	onTwin := running(c, 0, "twin")
	for i := range sampleSize {
		running(c, 0, fmt.Sprint("n", i+1))
	}
	opensBy(t, c, func() { c.SetPod(onTwin, engine.PodState{}) })
}

func TestSpreadsThatTolerateDifferentTaintsCountDifferentNodes(t *testing.T) {
	tolerating := func(name, tolerations string) fixture.Workload {
		return fixture.Workload{Name: name, Pod: spreading(name, manifest.HostnameLabel, "nodeTaintsPolicy: Honor") + ", tolerations: [" + tolerations + "]"}
	}
	for tolerant, intolerant := range map[string]string{
		"{operator: Exists}":                "",
		"{key: closed, effect: NoSchedule}": "{key: closed, effect: NoExecute}",
	} {
		c := simtest.New(tolerating("first", tolerant), tolerating("second", intolerant),
			fixture.Node("open", "1", "", ""), fixture.Node("closed", "1", "", closed))
		running(c, 1, "open")
		if New(c.State).Choose(c.PodOf(1)) != c.NodeNamed("open") {
			t.Errorf("beside a workload with %s, an empty node whose taint a pod does not tolerate counts against its spread", tolerant)
		}
	}
}
