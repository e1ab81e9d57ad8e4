package conformance

import (
	"context"
	"strings"
	"testing"
	"time"

	meta "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/test/kube"
)

// here stands for the scenario's namespace in manifests. It also labels and prefixes the scenario's own nodes.
const here = "this-stage"

const onOwnNodes = "nodeSelector: {stage: " + here + "}"

// stage is one scenario's part of the cluster.
type stage struct {
	*kube.Cluster
	t         *testing.T
	namespace string
}

func newStage(t *testing.T, cluster *kube.Cluster, namespace string) stage {
	s := stage{cluster, t, namespace}
	s.apply(fixture.Object("v1", "Namespace", "name: "+here, ""))
	return s
}

func (s stage) named(text string) string { return strings.ReplaceAll(text, here, s.namespace) }

func (s stage) kubectl(stdin string, args ...string) string {
	s.t.Helper()
	out, err := s.Kubectl(s.t.Context(), s.named(stdin), append([]string{"-n", s.namespace}, args...)...)
	if err != nil {
		s.t.Fatal(err)
	}
	return out
}

func (s stage) apply(manifests string) { s.kubectl(manifests, "apply", "--validate=false", "-f", "-") }

func (s stage) await(what string, holds func() bool) {
	s.t.Helper()
	if !kube.Until(s.t.Context(), time.Minute, holds) {
		s.t.Fatalf("gave up waiting for %s", what)
	}
}

// quiet reports whether no pod has changed for a while, counted from a time at the earliest.
func (s stage) quiet(since time.Time, while time.Duration) bool {
	if tape := s.Tape(s.namespace); len(tape) > 0 && tape[len(tape)-1].At.After(since) {
		since = tape[len(tape)-1].At
	}
	return time.Since(since) > while
}

// runUntilQuiet runs kubectl until it ends, or until nothing has changed for a while, which gives ended false.
func (s stage) runUntilQuiet(while time.Duration, args ...string) (ended bool, err error) {
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	began := time.Now()
	go func() {
		kube.Until(ctx, 10*time.Minute, func() bool { return s.quiet(began, while) })
		cancel()
	}()
	_, err = s.Kubectl(ctx, "", append([]string{"-n", s.namespace}, args...)...)
	return ctx.Err() == nil, err
}

// clear removes what would keep the controllers busy.
func (s stage) clear() {
	ctx := s.t.Context()
	now := meta.DeleteOptions{GracePeriodSeconds: new(int64(0))}
	all := meta.ListOptions{}
	apps := s.Client.AppsV1()
	core := s.Client.CoreV1()
	for _, err := range []error{
		apps.Deployments(s.namespace).DeleteCollection(ctx, now, all), apps.ReplicaSets(s.namespace).DeleteCollection(ctx, now, all),
		apps.StatefulSets(s.namespace).DeleteCollection(ctx, now, all), apps.DaemonSets(s.namespace).DeleteCollection(ctx, now, all),
		// A Job's default is to orphan its pods, which waits for a garbage collector.
		s.Client.BatchV1().Jobs(s.namespace).DeleteCollection(ctx, meta.DeleteOptions{PropagationPolicy: new(meta.DeletePropagationBackground)}, all),
		core.Pods(s.namespace).DeleteCollection(ctx, now, all),
		core.Nodes().DeleteCollection(ctx, now, meta.ListOptions{LabelSelector: "stage=" + s.namespace}),
	} {
		if err != nil {
			s.t.Error(err)
		}
	}
}
