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
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// drain is set up on the cluster, dumped, and then drained both there and from the dump.
type drain struct {
	nodes, budgets, workloads string
	apps                      []drainedApp
	// pods is how many there will be, and drained how many nodes are drained at once.
	pods, drained         int
	force, deleteEmptyDir bool
}

type drainedApp struct {
	name     string
	minReady int
}

func generateDrain(_ *testing.T, d dice) scenario {
	s := &drain{drained: pick(d, 1, 1, 2), force: d.oneIn(2), deleteEmptyDir: d.oneIn(2)}
	nodes := d.between(s.drained+1, 4)
	for i := range nodes {
		s.nodes += node(i, "64", "")
	}
	for _, name := range []string{"web", "api"}[:pick(d, 1, 1, 2)] {
		app := drainedApp{name, pick(d, 0, 0, 0, 7)}
		replicas := d.between(1, 6)
		// Starts and stops end well between two of kubectl's retries, which come every 5 s.
		w := fixture.Workload{
			Kind: pick(d, "Deployment", "Deployment", "StatefulSet"), Name: name, Labels: "tier: front", Pod: onOwnNodes,
			Startup: pick(d, "2s", "2s", "7s"), Shutdown: pick(d, "0s", "1s"), Container: fixture.Probe("readiness", "periodSeconds: 1"),
		}
		switch trait := d.IntN(12); {
		case trait == 0:
			w.Pod += ", volumes: [{name: cache, emptyDir: {}}]"
		case trait == 1 && w.Kind == "Deployment":
			w.Startup = "never"
		case trait <= 3 && name == "web":
			replicas = d.between(nodes-1, nodes)
			w.Pod += ", " + fixture.AntiAffinity("kubernetes.io/hostname", "")
		}
		w.Spec = fmt.Sprintf("replicas: %d", replicas)
		if w.Kind == "StatefulSet" {
			app.minReady = 0 // its polling would decide between two retries
			w.Spec += ", podManagementPolicy: " + pick(d, "OrderedReady", "Parallel")
		}
		w.Spec += fmt.Sprintf(", minReadySeconds: %d", app.minReady)
		s.workloads += w.String()
		s.apps = append(s.apps, app)
		s.pods += replicas
		if !d.oneIn(6) {
			s.budgets += fixture.Budget(name, anyLimit(d, replicas)+", selector: {matchLabels: {app: "+name+"}}")
		}
	}
	if d.oneIn(10) {
		s.budgets += fixture.Budget("second", "maxUnavailable: 100%")
	}
	if d.oneIn(4) {
		s.workloads += fixture.Workload{Kind: "DaemonSet", Name: "agent", Pod: onOwnNodes}.String()
		s.pods += nodes
	}
	if d.oneIn(8) {
		s.workloads += fixture.Object("v1", "Pod", "name: bare", "spec: {nodeName: "+here+"-n0, containers: [{name: app, image: app}]}")
		s.pods++
	}
	return s
}

func anyLimit(d dice, replicas int) string {
	return pick(d, "maxUnavailable: 1", "maxUnavailable: 1", "maxUnavailable: 2", "maxUnavailable: 10%", "maxUnavailable: 50%", "maxUnavailable: 0",
		"minAvailable: 1", fmt.Sprint("minAvailable: ", replicas-1), "minAvailable: 50%", "minAvailable: 80%") +
		pick(d, "", "", ", unhealthyPodEvictionPolicy: AlwaysAllow")
}

func (s *drain) String() string {
	return fmt.Sprintf("%d nodes, force %t, delete emptyDir %t\n%s", s.drained, s.force, s.deleteEmptyDir, s.nodes+s.workloads+s.budgets)
}

func (s *drain) compare(t *testing.T, cluster *kube.Cluster, namespace string) []string {
	stage := newStage(t, cluster, namespace)
	defer stage.clear()
	s.setUp(stage)
	var nodes []string
	for i := range s.drained {
		nodes = append(nodes, fmt.Sprintf("%s-n%d", namespace, i))
	}
	forecast := s.forecast(stage, nodes)
	start := time.Now()
	outcome, seconds := s.perform(stage, nodes)

	var d differences
	d.equal("outcome", forecast.Outcome, outcome)
	if forecast.Outcome == outcome {
		d.duration(forecast.Seconds, seconds)
	}
	for _, app := range s.apps {
		steps := counting{app: app.name, minReady: time.Duration(app.minReady) * time.Second}.steps(stage.Tape(namespace), start)
		for _, w := range forecast.Workloads {
			if w.Name == app.name {
				d.equal(app.name+" least ready", w.MinReady, worst(steps, 1, ready).instant)
				d.equal(app.name+" least available", w.MinAvailable, worst(steps, 1, available).instant)
			}
		}
	}
	return d
}

func (s *drain) setUp(stage stage) {
	stage.apply(s.nodes + s.workloads + s.budgets)
	stage.await("the pods to start", func() bool {
		pods, err := stage.Client.CoreV1().Pods(stage.namespace).List(stage.t.Context(), meta.ListOptions{FieldSelector: "status.phase=Running"})
		return err == nil && len(pods.Items) == s.pods && stage.quiet(time.Time{}, time.Second)
	})
	stage.SetTimed(stage.namespace, true)
}

func (s *drain) forecast(stage stage, nodes []string) *result.Drain {
	manifests, err := rollcast.Load([]rollcast.File{
		{Name: "nodes.yaml", Data: []byte(stage.kubectl("", "get", "nodes", "-l", "stage="+stage.namespace, "-o", "yaml"))},
		{Name: "dump.yaml", Data: []byte(stage.kubectl("", "get", "deploy,rs,sts,ds,pods,pdb", "-o", "yaml"))},
	}, rollcast.Options{PodStart: "0s"})
	if err != nil {
		stage.t.Fatal(err)
	}
	forecast, err := manifests.Drain(stage.t.Context(), rollcast.DrainOptions{Nodes: nodes, Force: s.force, DeleteEmptyDirData: s.deleteEmptyDir})
	if err != nil || len(forecast.Unread) > 0 {
		stage.t.Fatalf("%v %+v", err, forecast)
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
