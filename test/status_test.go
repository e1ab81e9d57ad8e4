package test

import (
	"math"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

var liveness = readiness + ", " + fixture.Probe("liveness", "")

// rolling is 2 replicas whose old pods took 10 s, with the first new pod and whatever else is given.
func rolling(fresh pod, more ...any) string {
	fresh.name = "new"
	fresh.revision = "b"
	return stored(fixture.Workload{Spec: "replicas: 2", Container: readiness},
		"replicas: 3, updatedReplicas: 1, availableReplicas: 2, readyReplicas: 2, "+progressing("ReplicaSetUpdated", fresh.placed)) +
		joined(started("old-1", "a", 10), started("old-2", "a", 10), fresh) + joined(more...)
}

func statefulSet(status string, pods ...pod) string {
	all := stored(fixture.Workload{Kind: "StatefulSet", Spec: "replicas: 3", Container: readiness}, "replicas: 3, updateRevision: b, "+status)
	for i, p := range pods {
		p.kind = "StatefulSet"
		p.name = joined("web-", i)
		all += p.String()
	}
	return all
}

// draining is a cordoned node n1 and a spare n2, under a budget that lets one of 2 replicas go.
func draining(first, second pod) string {
	first.name = "first"
	first.revision = "a"
	second.name = "second"
	second.revision = "a"
	return stored(fixture.Workload{Spec: "replicas: 2", Container: readiness}, "replicas: 2, updatedReplicas: 2, availableReplicas: 2") +
		joined(fixture.Node("n1", "4", "", "unschedulable: true"), fixture.Node("n2", "4", "", ""), fixture.Budget("web", "maxUnavailable: 1"), first, second)
}

func evicted(name string) string {
	return strings.Replace(pod{name: name, revision: "b", placed: 60, status: "reason: Evicted, message: full disk"}.String(), "Pending", "Failed", 1)
}

// initialising is a rollout whose new pod has an init container that the old ones lack. Once that has ended, its image cannot be pulled.
func initialising(initState, conditions string) string {
	fresh := pod{placed: 71, state: "state: {waiting: {reason: PodInitializing}}"}
	if conditions != "" {
		fresh.state = "state: {waiting: {reason: ErrImagePull}}"
	}
	old, last, _ := strings.Cut(rolling(fresh), "name: new")
	return old + "name: new" + strings.NewReplacer("spec: {", "spec: {initContainers: [{name: migrate}], ",
		"conditions: [", "initContainerStatuses: [{name: migrate, "+initState+"}], conditions: ["+conditions).Replace(last)
}

func TestStatus(t *testing.T) {
	const killing = "Container app failed liveness probe, will be restarted"
	unplaced := `conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/2 nodes are available: 2 Insufficient cpu. preemption: none."}]`
	oldPod := started("", "a", 10)
	looping := pod{revision: "b", placed: 100, state: ended(3, 1, "Error", 3, 5)}
	for name, c := range map[string]struct {
		dump, cause, says string
		// left is the typical time, worked out by hand: each wave of these pods takes 1 s + 10 s.
		left        float64
		provisional bool
	}{
		"a start within the known time":       {dump: rolling(pod{placed: 5, process: 4}), left: 6 + 11, says: "4s into its start"},
		"a start past it is given half again": {dump: rolling(pod{placed: 41, process: 40}), left: 20 + 61},
		"a start far past it":                 {dump: rolling(pod{placed: 81, process: 80}), cause: "never-ready", says: "within 10s"},
		"a widened startup probe allows more": {dump: rolling(pod{placed: 81, process: 80, container: readiness + ", " + fixture.Probe("startup", "failureThreshold: 30")}), left: 40 + 121},
		"a long pull is no fault":             {dump: rolling(pod{placed: 200}, event("new", "Pulling", "", 199, 1)), left: 50 + 10 + 11, says: "pulling its image"},

		"a kill by event":                       {dump: rolling(pod{placed: 100, process: 5, container: liveness, state: ended(2, 2, "Error", 30, 5)}, event("new", "Killing", killing, 6, 2)), cause: "probe-kills-start"},
		"a kill by exit code and age":           {dump: rolling(pod{placed: 130, process: 5, container: liveness, state: ended(2, 137, "Error", 60, 5)}), cause: "probe-kills-start", says: "No event records"},
		"SIGKILL before any grace period is up": {dump: rolling(pod{placed: 100, process: 5, container: liveness, state: ended(2, 137, "Error", 25, 5)}), cause: "crashing"},
		"exit 0 in the window, and events that name no probe": {
			dump: rolling(pod{placed: 100, process: 5, container: liveness, state: ended(2, 0, "Completed", 25, 5)}, event("new", "Started", "", 5, 3)), cause: "crashing", says: "No Killing event",
		},
		"exit 0 in the window, and events that were dropped": {
			dump: rolling(pod{placed: 900, process: 5, container: liveness, state: ended(7, 0, "Completed", 25, 5)}, event("new", "Started", "", 600, 5), event("new", "Unhealthy", "", 9, 40)), cause: "probe-kills-start",
		},
		"out of memory in the window":    {dump: rolling(pod{placed: 130, process: 5, container: liveness, state: ended(2, 137, "OOMKilled", 60, 5)}), cause: "crashing", says: "out of memory"},
		"one kill":                       {dump: rolling(pod{placed: 36, process: 5, container: liveness, state: ended(1, 143, "Error", 30, 5)}), cause: "probe-kills-start", provisional: true},
		"one crash, and running again":   {dump: rolling(pod{placed: 8, process: 4, state: ended(1, 1, "Error", 3, 4)}), left: 6 + 11, says: "attempt 2"},
		"past the age of its last crash": {dump: rolling(pod{placed: 60, process: 8, state: ended(3, 1, "Error", 1, 30)}), left: 2 + 11},

		"an old kill, and a crash since": {dump: rolling(pod{placed: 100, process: 5, container: liveness, state: ended(2, 1, "Error", 25, 5)}, event("new", "Killing", killing, 70, 1)), cause: "crashing"},
		"a hang long after the start":    {dump: rolling(pod{placed: 590, process: 5, container: liveness, state: ended(2, 0, "Completed", 280, 5)}, event("new", "Killing", killing, 6, 2)), cause: "crashing", says: "the probe had passed"},
		"pods that are evicted":          {dump: rolling(pod{placed: 3, process: 2}, evicted("e1"), evicted("e2"), evicted("e3")), cause: "crashing", says: "keep failing with Evicted"},
		"a scheduling gate":              {dump: rolling(pod{placed: 100, status: strings.Replace(unplaced, "Unschedulable", "SchedulingGated", 1)}), cause: "unschedulable", says: "scheduling gate"},
		"a new init container":           {dump: initialising("state: {running: {startedAt: "+ago(70)+"}}", ""), left: 70.0/4 + 10 + 12},
		"a pull that fails after a long init": {
			dump: initialising("state: {terminated: {exitCode: 0}}", `{type: Initialized, status: "True", lastTransitionTime: `+ago(1)+"}, "), cause: "image-pull", provisional: true,
		},
		"an undo, without ReplicaSets": {dump: strings.Replace(rolling(pod{placed: 100, state: looping.state}), "updatedReplicas: 1", "updatedReplicas: 2", 1), left: 0},
		"scaled to zero":               {dump: strings.Replace(rolling(pod{placed: 100, state: looping.state}), "replicas: 2", "replicas: 0", 1), left: 0},
		"scaling while paused": {
			dump: stored(fixture.Workload{Spec: "replicas: 2, paused: true", Container: readiness}, "replicas: 1, updatedReplicas: 1, availableReplicas: 1") + started("old", "a", 10).String(), left: 11,
		},
		"a broken pod below the partition": {
			dump:  strings.Replace(statefulSet("readyReplicas: 2", pod{revision: "a", placed: 100, state: looping.state}, oldPod, oldPod), "replicas: 3", "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}", 1),
			cause: "statefulset-waits", says: "comes back with the old template",
		},
		"a missing Secret":             {dump: rolling(pod{placed: 60, state: "state: {waiting: {reason: CreateContainerConfigError, message: no secret db}}"}), cause: "cannot-start", says: "no secret db"},
		"a pull that has just failed":  {dump: rolling(pod{placed: 3, state: "state: {waiting: {reason: ErrImagePull}}"}), cause: "image-pull", provisional: true},
		"no node":                      {dump: rolling(pod{placed: 100, status: unplaced}), cause: "unschedulable", says: "2 Insufficient cpu"},
		"a node on its way":            {dump: rolling(pod{placed: 100, status: unplaced}, event("new", "TriggeredScaleUp", "", 90, 1)), left: 80 + 22, says: "being added"},
		"a broken old pod is replaced": {dump: rolling(pod{placed: 5, process: 4}, pod{name: "old-3", revision: "a", placed: 900, state: looping.state}), left: 6 + 11},

		"a StatefulSet's stop time is learnt": {
			dump: statefulSet("readyReplicas: 2, updatedReplicas: 2", oldPod, pod{revision: "b", placed: 5, process: 4}, pod{revision: "b", placed: 46, process: 45, ready: 35}), left: 6 + 30 + 11,
		},
		"a StatefulSet waits for a reverted pod": {
			dump:  statefulSet("readyReplicas: 2, updatedReplicas: 2", started("", "b", 10), started("", "b", 10), pod{revision: "c", placed: 100, state: looping.state}),
			cause: "statefulset-waits", says: "kubectl delete pod web-2 -n shop",
		},
		"a StatefulSet's last pod has its own cause": {dump: statefulSet("readyReplicas: 2, updatedReplicas: 3", looping, started("", "b", 10), started("", "b", 10)), cause: "crashing"},
		"a pod that never goes": {
			dump:  statefulSet("readyReplicas: 2", oldPod, oldPod, pod{revision: "a", placed: 900, meta: deleted(300, 30) + ", finalizers: [example.com/hold]"}),
			cause: "stuck-terminating", says: "example.com/hold",
		},
		"counts alone": {dump: stored(fixture.Workload{Spec: "replicas: 2", Container: readiness, Startup: "20s"}, "replicas: 3, updatedReplicas: 1, availableReplicas: 2"), left: 2 * 22.5},

		// The replacement needs 6 s more, the drain tries every 5 s, and the last pod takes a second to go.
		"a drain waits for a replacement": {dump: draining(oldPod, pod{node: "n2", placed: 5, process: 4}), left: 10 + 1, says: "1 replacement starts"},
		"a drain waits for a broken one":  {dump: draining(oldPod, pod{node: "n2", placed: 100, state: looping.state}), cause: "budget-refuses", says: "exits with code 1"},
		"a drain waits for a Pending one": {dump: draining(oldPod, pod{placed: 100, status: unplaced}), cause: "budget-refuses", says: "2 Insufficient cpu"},
		"a cordon alone":                  {dump: draining(oldPod, oldPod), left: 15 + 1, says: "no drain running"},
		"a drain between two tries":       {dump: draining(oldPod, pod{node: "n2", placed: 14, process: 13, ready: 3}), left: 1, says: "a replacement has just got ready"},
		"a drain that missed its try":     {dump: draining(oldPod, pod{node: "n2", placed: 20, process: 19, ready: 9}), left: 1, says: "no drain running"},
		"a cordon just after a start": {
			dump: draining(pod{placed: 14, process: 13, ready: 3}, pod{node: "n2", placed: 14, process: 13, ready: 3}), left: 1, says: "no drain running",
		},
	} {
		t.Run(name, func(t *testing.T) {
			exit, status := runJSON[result.Status](t, c.dump, "status")
			_, text, _ := run(t, c.dump, "status")
			if len(status.Items) != 1 {
				t.Fatalf("want one item:\n%s", text)
			}
			switch item := status.Items[0]; {
			case !strings.Contains(strings.Join(strings.Fields(text), " "), c.says):
				t.Errorf("want %q in:\n%s", c.says, text)
			case c.cause != "" && (exit != 1 || item.Cause == nil || *item.Cause != c.cause || item.Provisional != c.provisional || item.SecondsLeft != nil):
				t.Errorf("want stuck by %s, provisional %t; exit status %d:\n%s", c.cause, c.provisional, exit, text)
			case c.cause == "" && (exit != 0 || item.State != result.StateProgressing || math.Abs(item.SecondsLeft.Typical-c.left) > 1.5):
				t.Errorf("want %vs left; exit status %d:\n%s", c.left, exit, text)
			}
		})
	}
}

func TestStatusGivesTheDeadline(t *testing.T) {
	dump := strings.Replace(rolling(pod{placed: 5, process: 4}), "replicas: 2", "replicas: 2, progressDeadlineSeconds: 8", 1)
	for text, want := range map[string]result.Deadline{rolling(pod{placed: 5, process: 4}): {FiresAfter: 595}, dump: {FiresAfter: 3, Expected: true}} {
		if _, status := runJSON[result.Status](t, text, "status"); *status.Items[0].Deadline != want || status.Items[0].SecondsLeft == nil {
			t.Errorf("got %+v, want %+v and a time left", status.Items[0], want)
		}
	}
}

func TestADumpOfOneNamespaceIsSaidToHideTheRest(t *testing.T) {
	oldPod := started("", "a", 10)
	other := strings.Replace(started("dns", "a", 10).String(), "namespace: shop", "namespace: kube-system", 1)
	for _, command := range []string{"status", "drain", "upgrade"} {
		for dump, want := range map[string]bool{draining(oldPod, oldPod): true, draining(oldPod, oldPod) + other: false} {
			if _, text, _ := run(t, dump, command, "-o", "json"); strings.Contains(text, "namespace shop alone") != want {
				t.Errorf("%s: want the notice %t:\n%s", command, want, text)
			}
		}
	}
}

func TestStatusRefusesManifests(t *testing.T) {
	if exit, _, stderr := run(t, "", "status", "../examples/shop"); exit != 2 || !strings.Contains(stderr, "add --live") {
		t.Errorf("exit status %d: %s", exit, stderr)
	}
}
