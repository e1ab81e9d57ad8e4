package bench

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"
)

var (
	peer   = flag.String("kube-score", "", "the `program` to compare with")
	corpus = flag.String("corpus", "", "a `folder` of real bundles")
)

// BenchmarkCheck times check and kube-score in turn. docs/performance.md has the goals.
func BenchmarkCheck(b *testing.B) {
	if *peer == "" {
		b.Skip("needs -kube-score; `make bench` installs it")
	}
	binary := build(b)
	b.Run("small", func(b *testing.B) { race(b, binary, 200, "../../examples/shop/web.yaml") })
	b.Run("corpus", func(b *testing.B) {
		files, _ := filepath.Glob(filepath.Join(*corpus, "*.yaml"))
		if *corpus == "" || len(files) == 0 {
			b.Skip("needs a folder of .yaml files, as in `make bench CORPUS=folder`")
		}
		race(b, binary, 9, files...)
	})
	thousand := writeServices(b, 1000)
	b.Run("1000", func(b *testing.B) { race(b, binary, 5, thousand) })
	b.Run("10000", func(b *testing.B) { // kube-score would take many minutes
		tenThousand := writeServices(b, 10000)
		var small, large, memory []float64
		for range 5 {
			tenth, _ := measure(b, binary, "check", thousand)
			seconds, mebibytes := measure(b, binary, "check", tenThousand)
			small = append(small, tenth)
			large = append(large, seconds)
			memory = append(memory, mebibytes)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(1000*median(large), "ms/rollcast")
		b.ReportMetric(median(large)/median(small), "times-1000")
		b.ReportMetric(slices.Max(memory), "MiB")
		b.ReportMetric(median(large)/bareParse(b, tenThousand), "of-bare-parse")
	})
}

func race(b *testing.B, binary string, rounds int, files ...string) {
	var ours, theirs, bare []float64
	for range rounds {
		own, _ := measureUpTo(b, 1, binary, append([]string{"check"}, files...)...)
		other, _ := measureUpTo(b, 1, *peer, append([]string{"score"}, files...)...)
		ours = append(ours, own)
		theirs = append(theirs, other)
		bare = append(bare, bareParse(b, files...))
		debug.FreeOSMemory() // or this process would still be collecting during the next run
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(ours), "ms/rollcast")
	b.ReportMetric(1000*median(theirs), "ms/kube-score")
	b.ReportMetric(median(theirs)/median(ours), "times-as-fast")
	b.ReportMetric(median(ours)/median(bare), "of-bare-parse")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// bareParse is the time that the YAML library takes to read the files into nodes, on one core and within this process.
func bareParse(b *testing.B, files ...string) float64 {
	start := time.Now()
	for _, file := range files {
		data, err := os.ReadFile(file)
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); err == nil; {
			err = decoder.Decode(new(yaml.Node))
		}
		if !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
	return time.Since(start).Seconds()
}

// writeServices writes Deployments, each with a Service and a budget, in one namespace. No two have the same settings.
func writeServices(b *testing.B, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, service, fmt.Sprint("app-", i), 2+i%9, 5+i%7, 10+i/63%50, 30+i/3150)
	}
	path := filepath.Join(b.TempDir(), "services.yaml")
	if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

const service = `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: %[1]s
  namespace: shop
  labels:
    app: %[1]s
  annotations:
    rollcast/startup: %[4]ds
spec:
  replicas: %[2]d
  selector:
    matchLabels:
      app: %[1]s
  template:
    metadata:
      labels:
        app: %[1]s
    spec:
      terminationGracePeriodSeconds: %[5]d
      containers:
        - name: app
          image: example/%[1]s:1.0.0
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 128Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: http
            periodSeconds: %[3]d
          livenessProbe:
            httpGet:
              path: /live
              port: http
            initialDelaySeconds: 60
---
apiVersion: v1
kind: Service
metadata:
  name: %[1]s
  namespace: shop
spec:
  selector:
    app: %[1]s
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: %[1]s
  namespace: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: %[1]s
`
