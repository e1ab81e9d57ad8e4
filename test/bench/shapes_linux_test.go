package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
)

// shapes each make the nth workload of a cluster one that few nodes suit.
var shapes = []struct {
	name  string
	apply func(w *fixture.Workload, n int)
}{
	{"pools", func(w *fixture.Workload, n int) { w.Pod = fmt.Sprintf("nodeSelector: {pool: p%d}", n/nodesPerPool) }},
	{"one-in-each-zone", func(w *fixture.Workload, _ int) {
		w.Spec = "replicas: 3, " + fixture.Rolling(1, 1)
		w.Pod = fixture.Affinity("podAntiAffinity", w.Name, manifest.ZoneLabel, "")
	}},
	{"affinity", func(w *fixture.Workload, n int) {
		if n%2 == 1 {
			w.Pod = fixture.Affinity("podAffinity", fmt.Sprint("app", n-1), manifest.HostnameLabel, "")
		}
	}},
	{"pending", func(w *fixture.Workload, n int) {
		if n%100 == 0 {
			w.Container = "resources: {requests: {cpu: 9}}"
			w.Pod = "priorityClassName: system-cluster-critical"
		}
	}},
}

const nodesPerPool = 20

// BenchmarkShapes compares 2,000 nodes with 200, where a search through all the nodes would cost their square.
func BenchmarkShapes(b *testing.B) {
	binary := build(b)
	for _, shape := range shapes {
		tenth := writeShape(b, 200, shape.apply)
		full := writeShape(b, 2000, shape.apply)
		for _, command := range []string{"check --fail-on never", "drain", "upgrade --max-surge 10%"} {
			args := strings.Fields(command)
			b.Run(shape.name+"/"+args[0], func(b *testing.B) {
				compare(b, binary, append([]string{args[0], tenth}, args[1:]...), append([]string{args[0], full}, args[1:]...))
			})
		}
	}
}

// writeShape writes as many workloads as nodes, each with a budget.
func writeShape(b *testing.B, nodes int, apply func(*fixture.Workload, int)) string {
	var text strings.Builder
	for n := range nodes {
		w := fixture.Workload{Name: fmt.Sprint("app", n), Spec: "replicas: 8", Container: "resources: {requests: {cpu: 200m}}", Startup: "20s"}
		apply(&w, n)
		fmt.Fprint(&text, w, fixture.Budget(w.Name, "maxUnavailable: 1, selector: {matchLabels: {app: "+w.Name+"}}"),
			fixture.Node(fmt.Sprintf("node-%04d", n), "8", fmt.Sprintf("pool: p%d, %s: zone-%d", n/nodesPerPool, manifest.ZoneLabel, n%3), ""))
	}
	path := filepath.Join(b.TempDir(), "cluster.yaml")
	if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}
