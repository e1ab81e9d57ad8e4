package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

type w = fixture.Workload

var probed = fixture.Probe("readiness", "periodSeconds: 1")

type failer interface{ Fatal(args ...any) }

func load(t failer, options rollcast.Options, input ...any) *rollcast.Manifests {
	text := ""
	for _, part := range input {
		text += fmt.Sprint(part)
	}
	manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(text)}}, options)
	if err != nil {
		t.Fatal(err)
	}
	return manifests
}

func roll(t *testing.T, manifests *rollcast.Manifests, options rollcast.RolloutOptions) result.Rollout {
	t.Helper()
	out, err := manifests.Rollout(t.Context(), options)
	if err != nil || len(out.Unread) > 0 {
		t.Fatalf("%v %+v", err, out)
	}
	return out.Rollouts[0]
}

func TestDefaultLimits(t *testing.T) {
	for replicas, want := range map[int][4]int{2: {1, 0, 2, 2}, 3: {1, 0, 3, 3}, 4: {1, 1, 3, 2}, 8: {2, 2, 6, 2}, 10: {3, 2, 8, 2}} {
		r := roll(t, load(t, rollcast.Options{Replicas: &replicas}, w{Startup: "8s", Container: probed}), rollcast.RolloutOptions{})
		if got := [4]int{r.MaxSurge, r.MaxUnavailable, r.MinServing, r.Waves}; got != want {
			t.Errorf("%d replicas: surge, unavailable, least serving and waves are %v, want %v", replicas, got, want)
		}
	}
}

func TestTwentyPodsOneAtATimeTakeAQuarterOfAnHour(t *testing.T) {
	r := roll(t, load(t, rollcast.Options{}, w{Startup: "45s", Container: probed, Spec: "replicas: 20," + fixture.Rolling(1, 0)}), rollcast.RolloutOptions{})
	if minutes := r.Seconds.Typical / 60; r.Waves != 20 || minutes < 15 || minutes > 16 {
		t.Errorf("%d waves take %.1f minutes", r.Waves, minutes)
	}
}

func zonedNodes(zones ...string) (all string) {
	for i, zone := range zones {
		all += fixture.Node(fmt.Sprint("n", i), "1", "topology.kubernetes.io/zone: "+zone, "")
	}
	return all
}

// Each claim is worked out from the controllers' rules, for an application that is ready after 10 s.
func TestScenarios(t *testing.T) {
	const gated = "replicas: 4, updateStrategy: {rollingUpdate: {maxUnavailable: 2}}"
	requesting := func(amount string) string { return probed + ", resources: {requests: {cpu: " + amount + "}}" }
	for name, c := range map[string]struct {
		workload w
		others   string
		options  rollcast.Options
		at       string
		// want is the outcome, the seconds rounded down, the least ready, the peak, and the final old/new/ready.
		want, reason string
	}{
		"the gate off drops maxUnavailable": {
			workload: w{Kind: "StatefulSet", Spec: gated + ", podManagementPolicy: Parallel"}, want: "complete 40 3 4 0/4/4",
		},
		"Parallel slides a window": {
			workload: w{Kind: "StatefulSet", Spec: gated + ", podManagementPolicy: Parallel"}, options: rollcast.Options{KubeVersion: "1.37"},
			want: "complete 20 2 4 0/4/4",
		},
		"OrderedReady takes two down and brings them back singly": {
			workload: w{Kind: "StatefulSet", Spec: gated}, options: rollcast.Options{KubeVersion: "1.37"}, want: "complete 40 2 4 0/4/4",
		},
		"undo does not rescue OrderedReady": {
			workload: w{Kind: "StatefulSet", Spec: "replicas: 3"}, options: rollcast.Options{Startup: "never"}, at: "0s:restart 30s:undo",
			want: "stuck 2 3 1/2/2", reason: "deleted by hand",
		},
		"undo rescues Parallel": {
			workload: w{Kind: "StatefulSet", Spec: "replicas: 3, podManagementPolicy: Parallel"}, options: rollcast.Options{Startup: "never"},
			at: "0s:restart 30s:undo", want: "complete 40 2 3 0/3/3",
		},
		"with the gate, bad pods fill the window until 1.37": {
			workload: w{Kind: "StatefulSet", Spec: gated + ", podManagementPolicy: Parallel"}, options: rollcast.Options{Startup: "never", KubeVersion: "1.35.0"},
			at: "0s:restart 30s:undo", want: "stuck 2 4 2/2/2",
		},
		"from 1.37 they go outside it": {
			workload: w{Kind: "StatefulSet", Spec: gated + ", podManagementPolicy: Parallel"}, options: rollcast.Options{Startup: "never", KubeVersion: "1.37"},
			at: "0s:restart 30s:undo", want: "complete 40 2 4 0/4/4",
		},
		"a broken DaemonSet stops at its limit, and recovers": {
			workload: w{Kind: "DaemonSet"}, options: rollcast.Options{Startup: "never"}, at: "0s:restart 30s:undo", want: "complete 40 2 3 0/3/3",
		},
		"a host port holds a DaemonSet's surge": {
			workload: w{Kind: "DaemonSet", Spec: "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}",
				Container: probed + ", ports: [{containerPort: 80, hostPort: 80}]"},
			want: "stuck 3 4 3/1/3", reason: "host port 80",
		},
		"undo from 8 good and 5 broken creates 2": {
			workload: w{Spec: "replicas: 10"}, options: rollcast.Options{Startup: "never"}, at: "0s:restart 30s:undo", want: "complete 40 8 13 0/10/10",
		},
		"a resume restarts the deadline": {
			workload: w{Spec: "progressDeadlineSeconds: 60"}, options: rollcast.Options{Startup: "never"}, at: "0s:restart 50s:pause 200s:resume",
			want: "deadline-exceeded 260 1 2 1/1/1",
		},
		"a second new set with no progress between keeps the deadline": {
			workload: w{Spec: "progressDeadlineSeconds: 60"}, others: fixture.Quota("pods: 1"), at: "0s:restart 30s:restart",
			want: "deadline-exceeded 60 1 1 1/0/1", reason: "exceeded quota",
		},
		"pods of a burst get ready apart, which wakes a set that a quota refused": {
			workload: w{Spec: "replicas: 8," + fixture.Rolling("100%", 2)}, others: fixture.Quota("pods: 10"), want: "complete 20 6 10 0/8/8",
		},
		"a stuck scale-up never times out": {
			workload: w{}, others: fixture.Quota("pods: 2"), at: "0s:scale=3", want: "stuck 1 2 0/2/2", reason: "exceeded quota",
		},
		"a slow start fails the deadline": {
			workload: w{Spec: "progressDeadlineSeconds: 5"}, want: "deadline-exceeded 5 1 2 1/1/1", reason: "takes 10s to get ready",
		},
		"flapping resets the deadline for ever": {
			workload: w{Spec: "minReadySeconds: 60", Container: fixture.Probe("liveness", "")}, options: rollcast.Options{Startup: "45s"},
			want: "stuck 1 2 1/1/1", reason: "resets the progress deadline",
		},
		"another workload holds the room": {
			workload: w{Container: requesting("400m")}, others: zonedNodes("a") + w{Name: "other", Container: requesting("400m")}.String(),
			want: "deadline-exceeded 600 1 2 1/1/1", reason: "1 with insufficient cpu",
		},
		"the pod limit counts": {
			workload: w{Spec: "replicas: 110," + fixture.Rolling(1, 0)}, options: rollcast.Options{NodeCount: 1},
			want: "deadline-exceeded 600 110 111 110/1/110", reason: "no room for more pods",
		},
		"node affinity rules out the spare node": {
			workload: w{Container: requesting("1"), Pod: "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: " +
				"[{matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [b]}]}]}}}"},
			others: zonedNodes("a", "b"), want: "deadline-exceeded 600 1 2 1/1/1", reason: "1 not matching its node affinity",
		},
		"pod affinity ties it to a full node": {
			workload: w{Container: requesting("1"), Pod: strings.Replace(fixture.AntiAffinity("kubernetes.io/hostname", ""), "Anti", "", 1)},
			others:   zonedNodes("a", "a"), want: "deadline-exceeded 600 1 2 1/1/1", reason: "pod affinity",
		},
		"another pod's anti-affinity repels it": {
			workload: w{Container: requesting("1")}, others: zonedNodes("a", "a") + w{Name: "other", Pod: fixture.AntiAffinity("kubernetes.io/hostname", "")}.String(),
			want: "deadline-exceeded 600 1 2 1/1/1", reason: "another pod's anti-affinity",
		},
		"anti-affinity by revision lets it surge": {
			workload: w{Pod: fixture.AntiAffinity("kubernetes.io/hostname", "matchLabelKeys: [pod-template-hash]")}, others: zonedNodes("a"),
			want: "complete 10 1 2 0/1/1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.workload.Startup = "10s"
			if c.workload.Container == "" {
				c.workload.Container = probed
			}
			c.options.PodStart = "0s"
			c.options.Workload = "web"
			r := roll(t, load(t, c.options, c.workload, c.others), rollcast.RolloutOptions{At: strings.Fields(c.at)})
			got := string(r.Outcome)
			if r.Seconds != nil {
				got += fmt.Sprint(" ", int(r.Seconds.Typical))
			}
			got += fmt.Sprintf(" %d %d %d/%d/%d", r.MinReady, r.PeakPods, r.Final.Old, r.Final.New, r.Final.Ready)
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if c.reason != "" && (r.Reason == nil || !strings.Contains(*r.Reason, c.reason)) {
				t.Errorf("the reason does not say %q: %+v", c.reason, r.Reason)
			}
		})
	}
}

func TestAPodWithNoContainerIsNotCalledSlow(t *testing.T) {
	empty := fixture.Object("apps/v1", "Deployment", "name: web",
		"spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: []}}}")
	got := roll(t, load(t, rollcast.Options{}, empty), rollcast.RolloutOptions{})
	if want := "New pods never get ready: the pod has no container."; got.Reason == nil || *got.Reason != want {
		t.Errorf("got %+v, want the reason %q", got, want)
	}
}
