package conformance

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	meta "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// drain is set up on the cluster, dumped, and then drained both there and from the dump.
type drain struct {
	// The first few of the nodes are drained, at once.
	nodes, drained int
	workloads      []placed
	// others are the volumes, claims and PriorityClasses.
	budgets, others       string
	force, deleteEmptyDir bool
}

func nodeName(stage string, index int) string { return fmt.Sprintf("%s-n%d", stage, index) }

func drainNode(index int, cordoned bool) string {
	return node(index, fmt.Sprint(slotsPerNode*cpuPerSlot), fmt.Sprint("unschedulable: ", cordoned))
}

func (s *drain) String() string {
	text := fmt.Sprintf("%d of %d nodes, force %t, delete emptyDir %t\n", s.drained, s.nodes, s.force, s.deleteEmptyDir)
	for _, w := range s.workloads {
		text += fmt.Sprintf("%s# pods on each node: %v\n", w.scaledTo(w.replicas()), w.on)
	}
	return text + s.budgets + s.others
}

func (s *drain) compare(t *testing.T, cluster *kube.Cluster, namespace string) []string {
	stage := newStage(t, cluster, namespace)
	defer stage.clear()
	s.setUp(stage)
	var nodes []string
	for i := range s.drained {
		nodes = append(nodes, nodeName(namespace, i))
	}
	forecast := s.forecast(t, dump(stage), nodes)
	start := time.Now()
	outcome, seconds := s.perform(stage, nodes)
	// kubectl does not wait for replacements, so they may still be preempting.
	stage.await("the replacements to be placed", func() bool { return stage.quiet(start, 3*time.Second) })

	var d differences
	d.equal("outcome", forecast.Outcome, outcome)
	if forecast.Outcome == outcome {
		d.duration(forecast.Seconds, seconds)
	}
	d.effects(forecast, s.measureEffects(stage, start))
	return d
}

// setUp opens one node at a time, and scales each workload up by the pods that belong there.
func (s *drain) setUp(stage stage) {
	for i := range s.nodes {
		manifests := s.others + s.budgets
		if i > 0 {
			manifests = drainNode(i-1, true)
		}
		manifests += drainNode(i, false)
		running := 0
		for _, w := range s.workloads {
			running += w.podsUpTo(i)
			if w.on[i] > 0 {
				manifests += w.scaledTo(w.podsUpTo(i))
			}
		}
		stage.apply(manifests)
		stage.await("the pods to start", func() bool {
			pods, err := stage.Client.CoreV1().Pods(stage.namespace).List(stage.t.Context(), meta.ListOptions{FieldSelector: "status.phase=Running"})
			return err == nil && len(pods.Items) == running
		})
	}
	stage.kubectl("", "uncordon", "-l", "stage="+stage.namespace)
	stage.await("the controllers to rest", func() bool { return stage.quiet(time.Time{}, time.Second) })
	stage.SetTimed(stage.namespace, true)
}

func dump(stage stage) []rollcast.File {
	return []rollcast.File{
		{Name: "cluster.yaml", Data: []byte(stage.kubectl("", "get", "nodes,pv,priorityclasses", "-l", "stage="+stage.namespace, "-o", "yaml"))},
		{Name: "namespace.yaml", Data: []byte(stage.kubectl("", "get", "deploy,rs,sts,ds,jobs,pods,pdb,pvc", "-o", "yaml"))},
	}
}

func (s *drain) forecast(t *testing.T, files []rollcast.File, nodes []string) *result.Drain {
	manifests, err := rollcast.Load(files, rollcast.Options{PodStart: "0s"})
	if err != nil {
		t.Fatal(err)
	}
	forecast, err := manifests.Drain(t.Context(), rollcast.DrainOptions{Nodes: nodes, Force: s.force, DeleteEmptyDirData: s.deleteEmptyDir})
	if err != nil || len(forecast.Unread) > 0 {
		t.Fatalf("%v %+v", err, forecast)
	}
	return forecast
}

// perform cordons the nodes, and runs a kubectl drain for each.
func (s *drain) perform(stage stage, nodes []string) (outcome result.Outcome, seconds float64) {
	const settled = 14 * time.Second // longer than any start and the retry after it
	stage.kubectl("", append([]string{"cordon"}, nodes...)...)
	start := time.Now()
	blocked := make([]bool, len(nodes))
	var drains sync.WaitGroup
	for i, name := range nodes {
		drains.Go(func() {
			_, err := stage.runUntilQuiet(settled, "drain", name, "--ignore-daemonsets",
				fmt.Sprint("--force=", s.force), fmt.Sprint("--delete-emptydir-data=", s.deleteEmptyDir))
			blocked[i] = err != nil
			if blocked[i] && !strings.Contains(err.Error(), "evict") && !strings.Contains(err.Error(), "cannot delete") {
				stage.t.Error(err)
			}
		})
	}
	drains.Wait()
	if slices.Contains(blocked, true) {
		return result.Blocked, 0
	}
	return result.Complete, time.Since(start).Seconds()
}
