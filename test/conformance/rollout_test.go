package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
	"github.com/rollcast/rollcast/test/kube"
)

type rollout struct {
	workload           fixture.Workload
	replicas, minReady int
	// manifest is the workload at the start, others its nodes and quota, and files what the events apply.
	manifest, others string
	files            map[string]string
	events           []event
}

type event struct {
	at          float64
	verb, value string
}

func (s *rollout) flags() (flags []string) {
	for _, e := range s.events {
		flags = append(flags, strings.TrimSuffix(fmt.Sprintf("%vs:%s=%s", e.at, e.verb, e.value), "="))
	}
	return flags
}

func (s *rollout) simulate(t *testing.T) (*result.Rollouts, error) {
	manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(s.others + s.manifest)}}, rollcast.Options{PodStart: "0s"})
	if err != nil {
		t.Fatal(err)
	}
	return manifests.Rollout(t.Context(), rollcast.RolloutOptions{
		At: s.flags(), ReadFile: func(name string) ([]byte, error) { return []byte(s.files[name]), nil },
	})
}

func (s *rollout) forecast(t *testing.T) result.Rollout {
	out, err := s.simulate(t)
	if err != nil || len(out.Unread) > 0 {
		t.Fatalf("%v %+v\n%s", err, out, s)
	}
	return out.Rollouts[0]
}

func (s *rollout) compare(t *testing.T, cluster *kube.Cluster, namespace string) []string {
	stage := newStage(t, cluster, namespace)
	defer stage.clear()
	s.setUp(stage)
	before := time.Now()
	start := s.perform(stage)
	outcome := s.outcome(stage)
	seconds := time.Since(start).Seconds()
	time.Sleep(300 * time.Millisecond) // for the last pod changes to reach the watch
	tape := stage.Tape(namespace)
	steps := counting{"web", time.Duration(s.minReady) * time.Second, s.latestTemplate(stage)}.steps(tape, before)
	last := steps[len(steps)-1]

	forecast := s.forecast(t)
	played := forecast.Timeline
	if forecast.Seconds != nil { // the log may go on past the outcome
		played = slices.DeleteFunc(slices.Clone(played), func(step result.Step) bool { return step.At > forecast.Seconds.Typical })
	}
	var d differences
	d.equal("outcome", forecast.Outcome, outcome)
	d.equal("final pods", forecast.Final, result.Final{Old: last.Old, New: last.New, Ready: last.Ready})
	d.overlap("least ready", extreme{forecast.MinReady, worst(played, 1, ready).lasting}, worst(steps, 1, ready))
	d.overlap("least available", extreme{forecast.MinAvailable, worst(played, 1, available).lasting}, worst(steps, 1, available))
	d.overlap("peak pods", extreme{forecast.PeakPods, worst(played, -1, pods).lasting}, worst(steps, -1, pods))
	if forecast.Outcome == outcome {
		d.duration(forecast.Seconds, seconds)
	}
	return d
}

func (s *rollout) target() string { return strings.ToLower(s.workload.Kind) + "/web" }

func (s *rollout) setUp(stage stage) {
	stage.apply(s.others)
	stage.await("the quota's status", func() bool {
		quotas, err := stage.Client.CoreV1().ResourceQuotas(stage.namespace).List(stage.t.Context(), meta.ListOptions{})
		return err == nil && (len(quotas.Items) == 0 || len(quotas.Items[0].Status.Used) > 0)
	})
	if s.events[0].verb != "create" {
		stage.apply(s.manifest)
		stage.await("the pods to start", func() bool {
			return counting{app: "web"}.steps(stage.Tape(stage.namespace), time.Now())[0].Ready == s.replicas && stage.quiet(time.Time{}, time.Second)
		})
	}
	stage.SetTimed(stage.namespace, true)
}

// perform does the events, and returns when the first one landed.
func (s *rollout) perform(stage stage) (start time.Time) {
	var kubectlTakes time.Duration
	for i, e := range s.events {
		time.Sleep(time.Until(start.Add(time.Duration(e.at*float64(time.Second)) - kubectlTakes)))
		began := time.Now()
		switch e.verb {
		case "create":
			stage.apply(s.manifest)
		case "apply":
			stage.apply(s.files[e.value])
		case "scale":
			stage.kubectl("", "scale", s.target(), "--replicas", e.value)
		default:
			stage.kubectl("", "rollout", e.verb, s.target())
		}
		if i == 0 {
			start = time.Now()
			kubectlTakes = min(time.Since(began), 200*time.Millisecond)
		}
	}
	return start
}

func (s *rollout) outcome(stage stage) result.Outcome {
	settled := time.Duration(7+2*s.minReady) * time.Second // longer than any start or shutdown
	if s.workload.Kind == "Deployment" && !s.paused() {
		settled = (deadline + 3) * time.Second
	}
	began := time.Now()
	if !s.paused() {
		switch ended, err := stage.runUntilQuiet(settled, "rollout", "status", s.target()); {
		case ended && err == nil:
			return result.Complete
		case ended && strings.Contains(err.Error(), "exceeded its progress deadline"):
			return result.DeadlineExceeded
		case ended && !strings.Contains(err.Error(), "only available for RollingUpdate"):
			stage.t.Fatal(err)
		}
	}
	kube.Until(stage.t.Context(), 5*time.Minute, func() bool { return stage.quiet(began, settled) })
	if s.paused() {
		return result.Paused
	}
	return result.Stuck
}

// latestTemplate tells the pods of the template that the workload has now.
func (s *rollout) latestTemplate(stage stage) func(*core.Pod) bool {
	var template core.PodTemplateSpec
	if err := json.Unmarshal([]byte(stage.kubectl("", "get", s.target(), "-o", "jsonpath={.spec.template}")), &template); err != nil {
		stage.t.Fatal(err)
	}
	return func(pod *core.Pod) bool {
		return pod.Spec.Containers[0].Image == template.Spec.Containers[0].Image && maps.Equal(pod.Annotations, template.Annotations)
	}
}
