package sim_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// The properties run on a fixed seed; -rapid.seed and -rapid.checks explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func anyOf[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func anyWorkload(t *rapid.T) (w, rollcast.Options) {
	replicas := rapid.IntRange(1, 60).Draw(t, "replicas")
	workload := w{
		Kind: anyOf(t, "kind", "Deployment", "Deployment", "StatefulSet", "DaemonSet"), Container: anyOf(t, "probes", probed, "", fixture.Probe("liveness", "")),
		Startup: anyOf(t, "startup", "0s", "7s", "20s-50s"), Shutdown: anyOf(t, "shutdown", "0s", "12s", "never"),
		Spec: fmt.Sprint("minReadySeconds: ", anyOf(t, "minReady", 0, 0, 5, 45)),
	}
	options := rollcast.Options{PodStart: anyOf(t, "pod start", "", "0s", "8s"), KubeVersion: anyOf(t, "version", "1.33", "1.35.0", "1.37"), Replicas: &replicas}
	limit := anyOf(t, "limit", "1", "3", "10%", "25%", "100%")
	switch workload.Kind {
	case "Deployment":
		other := anyOf(t, "other limit", "0", "2", "25%")
		workload.Spec += ", " + anyOf(t, "strategy", fixture.Rolling(limit, other), fixture.Rolling(other, limit), "strategy: {type: Recreate}")
	case "StatefulSet":
		workload.Spec += fmt.Sprintf(", podManagementPolicy: %s, updateStrategy: {rollingUpdate: {maxUnavailable: %s, partition: %d}}",
			anyOf(t, "policy", "Parallel", "OrderedReady"), limit, anyOf(t, "partition", 0, 0, 2))
	default:
		options.NodeCount = replicas
		workload.Spec += ", updateStrategy: {rollingUpdate: {" + anyOf(t, "strategy", "maxUnavailable: ", "maxUnavailable: 0, maxSurge: ") + limit + "}}"
	}
	return workload, options
}

func anyEvents(t *rapid.T, verbs ...string) []string {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		event := fmt.Sprintf("%dms:%s", rapid.IntRange(0, 90_000).Draw(t, "at"), anyOf(t, "verb", verbs...))
		if strings.HasSuffix(event, "scale") {
			event += fmt.Sprint("=", rapid.IntRange(0, 70).Draw(t, "count"))
		}
		return event
	}), 0, 5).Draw(t, "events")
}

func playable(t *rapid.T, manifests *rollcast.Manifests, events []string) *result.Rollouts {
	out, err := manifests.Rollout(t.Context(), rollcast.RolloutOptions{At: events})
	for err != nil && len(events) > 0 { // drop events until kubectl would accept them
		events = events[:len(events)-1]
		out, err = manifests.Rollout(t.Context(), rollcast.RolloutOptions{At: events})
	}
	if err != nil || len(out.Rollouts) == 0 {
		t.Fatal(err, out)
	}
	return out
}

func TestSurgeAndAvailabilityBoundsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		workload, options := anyWorkload(t)
		if strings.Contains(workload.Container, "liveness") {
			workload.Container = probed // a probe that kills takes pods down whatever the strategy
		}
		options.Startup = anyOf(t, "release", "", "never")
		r := playable(t, load(t, options, workload), anyEvents(t, "restart", "restart", "undo", "pause", "resume")).Rollouts[0]
		// Before the maxUnavailable gate, a Parallel StatefulSet looks only at higher ordinals, and so keeps no such bound.
		unbounded := options.KubeVersion == "1.33" && strings.Contains(workload.Spec, "Parallel")
		if r.PeakPods > r.Replicas+r.MaxSurge || !unbounded && r.MinAvailable < r.Replicas-r.MaxUnavailable {
			t.Fatalf("%d replicas, surge %d, unavailable %d: peak %d, least available %d", r.Replicas, r.MaxSurge, r.MaxUnavailable, r.PeakPods, r.MinAvailable)
		}
		if options.Startup == "" && r.Outcome.Failed() {
			t.Fatalf("a healthy release is %s: %s", r.Outcome, *r.Reason)
		}
	})
}

func TestEveryRolloutEndsExplainedAndRepeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		workload, options := anyWorkload(t)
		options.Startup = anyOf(t, "release", "", "", "never")
		options.Workload = "web"
		workload.Pod = anyOf(t, "placement", "", fixture.AntiAffinity("kubernetes.io/hostname", ""))
		others := anyOf(t, "others", "", fixture.Quota(fmt.Sprint("pods: ", *options.Replicas+1)), zonedNodes("a", "b", "c")+w{Name: "other"}.String())
		events := anyEvents(t, "restart", "undo", "pause", "resume", "scale", "create")

		manifests := load(t, options, workload, others)
		out := playable(t, manifests, events)
		first, _ := json.Marshal(out)
		again, _ := json.Marshal(playable(t, manifests, events))
		fresh, _ := json.Marshal(playable(t, load(t, options, workload, others), events))
		if string(first) != string(again) || string(first) != string(fresh) {
			t.Fatal("the same input gave other bytes")
		}

		r := out.Rollouts[0]
		if (r.Seconds == nil) != (r.Outcome == result.Paused || r.Outcome == result.Stuck) || r.Reason != nil && strings.Contains(*r.Reason, "nothing left") {
			t.Fatalf("%s after %v, because %v", r.Outcome, r.Seconds, *r.Reason)
		}
		for i, step := range r.Timeline {
			if step.Reason == "" || step.Message == "" || i > 0 && step.At < r.Timeline[i-1].At || step.Serving > step.Ready || step.Ready > step.Old+step.New {
				t.Fatalf("step %d is unsound: %+v", i, step)
			}
		}
	})
}
