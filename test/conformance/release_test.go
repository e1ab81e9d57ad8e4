package conformance

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	core "k8s.io/api/core/v1"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

// release is a helm upgrade --wait from one chart to the next.
type release struct {
	old, new string
	timeout  int
}

func (s *release) String() string {
	return fmt.Sprintf("--timeout %ds\n# old\n%s# new\n%s", s.timeout, s.old, s.new)
}

func generateRelease(t *testing.T, d dice) scenario {
	for {
		s := &release{timeout: pick(d, 8, 12, 30, 30)}
		for _, name := range []string{"api", "db", "web"}[:d.between(2, 3)] {
			s.addWorkload(d, name)
		}
		for _, name := range []string{"seed", "migrate"}[:d.between(0, 2)] {
			s.addHook(d, name)
		}
		// A step that ends close to the timeout would be a race.
		needed := s.forecast(t).LongestStep
		if needed == nil || math.Abs(*needed-float64(s.timeout)) > 3 {
			return s
		}
	}
}

func (s *release) addWorkload(d dice, name string) {
	w := fixture.Workload{
		Kind:      pick(d, "Deployment", "Deployment", "StatefulSet"),
		Name:      name,
		Pod:       onOwnNodes,
		Container: fixture.Probe("readiness", "periodSeconds: 1"),
		Startup:   fmt.Sprint(d.between(2, 4), "s"),
		Shutdown:  fmt.Sprint(d.between(0, 2), "s"),
	}
	strategy := "serviceName: " + name
	if w.Kind == "Deployment" {
		strategy = pick(d, fixture.Rolling(1, 0), fixture.Rolling(0, 1), fixture.Rolling(2, 1), "strategy: {type: Recreate}")
		strategy += ", progressDeadlineSeconds: 18"
	}
	w.Spec = fmt.Sprintf("replicas: %d, %s", d.between(1, 3), strategy)
	isNew := d.oneIn(6) && s.old != ""
	if !isNew {
		s.old += w.String()
	}
	text := w.String()
	switch roll := d.IntN(12); {
	case roll < 2:
	case roll == 2: // the same after defaults
		w.Pod += ", dnsPolicy: ClusterFirst"
		text = w.String()
	case roll == 3:
		w.Spec = fmt.Sprintf("replicas: 4, %s", strategy)
		text = w.String()
	case roll == 4:
		w.Image = "example/app:2"
		w.Startup = "never"
		text = w.String()
	case roll == 5:
		w.Labels = "tier: front"
		text = strings.Replace(w.String(), "matchLabels: {", "matchLabels: {tier: front, ", 1)
	default:
		w.Image = "example/app:2"
		text = w.String()
	}
	s.new += text
}

func (s *release) addHook(d dice, name string) {
	s.new += fixture.Workload{
		Kind: "Job",
		Name: name,
		Meta: fmt.Sprintf("annotations: {helm.sh/hook: %s, helm.sh/hook-weight: '%d'}",
			pick(d, "pre-upgrade", "pre-upgrade", "post-upgrade", "post-install"), d.between(-1, 1)),
		Spec:    fmt.Sprintf("backoffLimit: %d", d.between(0, 1)),
		Pod:     onOwnNodes,
		Runtime: pick(d, "1s", "2s", "3s", "3s", "fails"),
	}.String()
}

func (s *release) forecast(t *testing.T) *result.Release {
	manifests, err := rollcast.Load([]rollcast.File{{Name: "new.yaml", Data: []byte(s.new)}}, rollcast.Options{PodStart: "0s"})
	if err != nil {
		t.Fatal(err)
	}
	options := rollcast.ReleaseOptions{With: "helm", Timeout: fmt.Sprint(s.timeout, "s")}
	out, err := manifests.Release(t.Context(), []rollcast.File{{Name: "old.yaml", Data: []byte(s.old)}}, options)
	if err != nil || len(out.Unread) > 0 {
		t.Fatalf("%v %+v\n%s", err, out, s)
	}
	return out
}

func chartOf(stage stage, manifests string) string {
	folder := stage.t.TempDir()
	for name, text := range map[string]string{
		"Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
		// Helm would take a document that starts with a brace for JSON.
		"templates/all.yaml": strings.ReplaceAll(stage.named(manifests), "---\n", "---\n# YAML\n"),
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			stage.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			stage.t.Fatal(err)
		}
	}
	return folder
}

func (s *release) compare(t *testing.T, cluster *kube.Cluster, namespace string) []string {
	stage := newStage(t, cluster, namespace)
	defer stage.clear()
	stage.apply(fixture.Node(here+"-1", "64", "stage: "+here, ""))
	if err := cluster.Helm(t, "install", "shop", chartOf(stage, s.old), "-n", namespace, "--wait"); err != nil {
		t.Fatal(err)
	}
	stage.await("the pods to settle", func() bool { return stage.quiet(time.Time{}, time.Second) })
	stored := stage.kubectl("", "get", "deploy,sts", "-o", "yaml")
	stage.SetTimed(namespace, true)
	start := time.Now()
	err := cluster.Helm(t, "upgrade", "shop", chartOf(stage, s.new), "-n", namespace, "--wait", "--timeout", fmt.Sprint(s.timeout, "s"))
	seconds := time.Since(start).Seconds()
	stage.await("the pods to settle", func() bool { return stage.quiet(start, 5*time.Second) })

	forecast := s.forecast(t)
	var d differences
	d.equal("outcome", forecast.Outcome, helmOutcome(t, err))
	d.duration(forecast.Seconds, seconds)
	overStored := release{old: strings.ReplaceAll(stored, "\n    namespace: "+namespace, ""), new: stage.named(s.new), timeout: s.timeout}
	for i, w := range overStored.forecast(t).Workloads {
		d.equal(w.Name+" over what the server stores", w.Action, forecast.Workloads[i].Action)
	}
	tape := stage.Tape(namespace)
	for _, w := range forecast.Workloads {
		steps := counting{app: w.Name}.steps(tape, start)
		d.equal(w.Name+" final ready", w.FinalReady, steps[len(steps)-1].Ready)
		d.overlap(w.Name+" least ready", extreme{w.MinReady, w.MinReady}, worst(steps, 1, ready))
		d.overlap(w.Name+" peak pods", extreme{w.PeakPods, w.PeakPods}, worst(steps, -1, pods))
		d.equal(w.Name+" restarted", w.Restarted, steps[0].Ready > 0 && hadPod(tape, w.Name, func(pod *core.Pod) bool {
			return pod.Spec.Containers[0].Image != "example/app:1" || pod.Labels["tier"] != ""
		}))
	}
	for _, job := range forecast.Jobs {
		d.equal(job.Name+" ran", job.From != nil, hadPod(tape, job.Name, func(*core.Pod) bool { return true }))
	}
	return d
}

func hadPod(tape []kube.Change, app string, wanted func(*core.Pod) bool) bool {
	return slices.ContainsFunc(tape, func(change kube.Change) bool { return change.Pod.Labels["app"] == app && wanted(change.Pod) })
}

func helmOutcome(t *testing.T, err error) result.Outcome {
	switch {
	case err == nil:
		return result.Complete
	case strings.Contains(err.Error(), "is invalid"):
		return result.Rejected
	case strings.Contains(err.Error(), "context deadline exceeded"):
		return result.TimedOut
	case strings.Contains(err.Error(), "status: Failed"):
		return result.Failed
	}
	t.Fatal(err)
	return ""
}
