package sim_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

func upgrade(t *testing.T, manifests *rollcast.Manifests, options rollcast.UpgradeOptions) *result.Upgrade {
	t.Helper()
	out, err := manifests.Upgrade(t.Context(), options)
	if err != nil || len(out.Unread) > 0 {
		t.Fatalf("%v %+v", err, out)
	}
	return out
}

// With nothing to evict, each provider's time follows from its order alone. A node takes 100 s.
func TestProviderOrders(t *testing.T) {
	for name, c := range map[string]struct {
		options        rollcast.UpgradeOptions
		version        string
		seconds, extra int
	}{
		"generic, 12 batches":                     {rollcast.UpgradeOptions{}, "", 1200, 1},
		"generic rounds 30% up to 4":              {rollcast.UpgradeOptions{MaxSurge: "30%", Soak: "10s"}, "", 330, 4},
		"generic in place":                        {rollcast.UpgradeOptions{MaxSurge: "0", MaxUnavailable: "6"}, "", 200, 0},
		"AKS surges 2, then reimages 6 batches":   {rollcast.UpgradeOptions{Provider: "aks"}, "", 700, 2},
		"AKS surges 1 before 1.32":                {rollcast.UpgradeOptions{Provider: "aks"}, "1.31", 1300, 1},
		"AKS soaks before each reimage":           {rollcast.UpgradeOptions{Provider: "aks", MaxSurge: "50%", Soak: "1m"}, "", 420, 6},
		"AKS in place":                            {rollcast.UpgradeOptions{Provider: "aks", MaxUnavailable: "3"}, "", 400, 0},
		"GKE is capped by a zone of 4":            {rollcast.UpgradeOptions{Provider: "gke", MaxSurge: "12"}, "", 300, 4},
		"GKE adds surge and unavailable":          {rollcast.UpgradeOptions{Provider: "gke", MaxUnavailable: "1"}, "", 600, 1},
		"EKS grows by 6, then soaks 12 times":     {rollcast.UpgradeOptions{Provider: "eks"}, "", 820, 6},
		"EKS minimal replaces after terminating":  {rollcast.UpgradeOptions{Provider: "eks", MaxSurge: "0", MaxUnavailable: "50%"}, "", 220, 0},
		"Karpenter takes 2 a turn, of 110 s each": {rollcast.UpgradeOptions{Provider: "karpenter"}, "", 670, 2},
		"a pool is a part of the nodes":           {rollcast.UpgradeOptions{Pool: "topology.kubernetes.io/zone in (zone-2)"}, "", 400, 1},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.NodeStartup = "100s"
			u := upgrade(t, load(t, rollcast.Options{NodeCount: 12, ZoneCount: 3, KubeVersion: c.version}, w{Kind: "DaemonSet"}), c.options)
			if got := int(u.Seconds.Typical) / 10 * 10; got != c.seconds || u.ExtraNodes != c.extra || u.NodesReplaced != u.PoolNodes {
				t.Errorf("%v s with %d extra nodes and %d replaced, want %d s and %d", u.Seconds.Typical, u.ExtraNodes, u.NodesReplaced, c.seconds, c.extra)
			}
		})
	}
}

func TestWhatEachProviderDoesAboutAnImpossibleBudget(t *testing.T) {
	manifests := load(t, rollcast.Options{NodeCount: 2}, w{Spec: "replicas: 2", Container: probed}, fixture.Budget("b", "maxUnavailable: 0"))
	for _, c := range []struct{ provider, timeout, want string }{
		{"generic", "", "blocked: budget-allows-none"},
		{"generic", "5m", "blocked at 5m: budget-allows-none"},
		{"aks", "", "blocked at 30m: budget-allows-none"},
		{"eks", "", "blocked at 15m: budget-allows-none"},
		{"gke", "", "complete at 120m: forced-out"},
		{"karpenter", "", "blocked: budget-allows-none"},
		{"karpenter", "10m", "complete at 19m: forced-out"}, // each pod goes its 30 s of grace before the timeout
	} {
		u := upgrade(t, manifests, rollcast.UpgradeOptions{Provider: c.provider, DrainTimeout: c.timeout, NodeStartup: "0s"})
		got := string(u.Outcome)
		if u.FailsAfter != nil {
			got += fmt.Sprintf(" at %.0fm", *u.FailsAfter/60)
		} else if u.Seconds != nil {
			got += fmt.Sprintf(" at %.0fm", u.Seconds.Typical/60)
		}
		got += ": " + append(u.Blockers, u.Lost...)[0].Cause
		if got != c.want {
			t.Errorf("%s with timeout %q: got %q, want %q", c.provider, c.timeout, got, c.want)
		}
	}
}

func TestKarpenterStartsANodeOnlyWhenPodsFitNowhereElse(t *testing.T) {
	// Three pods of a third of a node each: the first two nodes' pods fit on the third, which then needs a successor.
	u := upgrade(t, load(t, rollcast.Options{}, w{Spec: "replicas: 3", Container: "resources: {requests: {cpu: 300m}}"}, zonedNodes("a", "a", "a")),
		rollcast.UpgradeOptions{Provider: "karpenter"})
	if u.Outcome != result.Complete || len(u.Nodes) != 4 || u.PodsMovedTwice != 2 {
		t.Errorf("%s with %d nodes taking part and %d pods moved twice", u.Outcome, len(u.Nodes), u.PodsMovedTwice)
	}
}

func TestKarpenterReplacesALargeNearlyFullPool(t *testing.T) {
	// Every drain counts on the same few free places, so most pods wait for nodes that start afterwards.
	u := upgrade(t, load(t, rollcast.Options{}, w{Spec: "replicas: 354", Container: "resources: {requests: {cpu: 300m}}"},
		zonedNodes(slices.Repeat([]string{"a"}, 120)...)), rollcast.UpgradeOptions{Provider: "karpenter"})
	if added := len(u.Nodes) - 120; u.Outcome != result.Complete || added < 118 {
		t.Errorf("%s with %d new nodes", u.Outcome, added)
	}
}

func TestBlockersNameTheirCause(t *testing.T) {
	three := "replicas: 3"
	oneAtATime := fixture.Budget("b", "maxUnavailable: 1")
	job := fixture.Object("v1", "Pod", "name: j, labels: {app: web}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, controller: true}]",
		"spec: {nodeName: node-2, containers: [{name: j}]}, status: {phase: Running}")
	for cause, c := range map[string]struct {
		input   []any
		options rollcast.UpgradeOptions
	}{
		"budget-overlap":          {input: []any{w{}, oneAtATime, fixture.Budget("c", "minAvailable: 0")}},
		"budget-cannot-count":     {input: []any{w{Spec: three}, oneAtATime, job}},
		"replacement-never-ready": {input: []any{w{Spec: three, Startup: "never", Container: probed}, oneAtATime}},
		"replacement-refused":     {input: []any{w{Spec: three}, oneAtATime, fixture.Quota("pods: 2")}},
		"replacement-unschedulable": {
			[]any{w{Spec: "replicas: 2", Pod: "nodeSelector: {kubernetes.io/hostname: n0}"}, oneAtATime, zonedNodes("a", "a")}, rollcast.UpgradeOptions{},
		},
		"slow-shutdown":   {[]any{w{Shutdown: "20m", Pod: "terminationGracePeriodSeconds: 3600"}}, rollcast.UpgradeOptions{Provider: "eks"}},
		"budget-too-slow": {[]any{w{Spec: three, Startup: "20m", Container: probed}, oneAtATime}, rollcast.UpgradeOptions{Provider: "eks"}},
		"do-not-disrupt": {
			[]any{strings.Replace(w{}.String(), "annotations: {}", `annotations: {karpenter.sh/do-not-disrupt: "true"}`, 1)},
			rollcast.UpgradeOptions{Provider: "karpenter"},
		},
	} {
		u := upgrade(t, load(t, rollcast.Options{NodeCount: 2}, c.input...), c.options)
		if len(u.Blockers) == 0 || u.Blockers[0].Cause != cause || u.Blockers[0].Field == nil || u.Blockers[0].Field.Line == 0 || u.Seconds != nil {
			t.Errorf("want %s, got %s with %+v", cause, u.Outcome, u.Blockers)
		}
	}
}

func TestAPodThatHasGoneBlocksNothing(t *testing.T) {
	// Its replacement is ready at once, so the run ends just after it goes.
	for _, shutdown := range []string{"0s", "500ms", "1s", "20s"} {
		manifests := load(t, rollcast.Options{PodStart: "0s"}, zonedNodes("a"), w{Name: "free", Shutdown: shutdown}, w{},
			fixture.Budget("b", "maxUnavailable: 0, selector: {matchLabels: {app: web}}"))
		drain, err := manifests.Drain(t.Context(), rollcast.DrainOptions{Nodes: []string{"n0"}})
		if err != nil {
			t.Fatal(err)
		}
		for _, blockers := range [][]result.Blocker{drain.Blockers, upgrade(t, manifests, rollcast.UpgradeOptions{}).Blockers} {
			if len(blockers) != 1 || blockers[0].Cause != "budget-allows-none" {
				t.Errorf("with a shutdown of %s, want the budget alone, got %+v", shutdown, blockers)
			}
		}
	}
}

// tracked is a budget, with the least number of healthy pods that it requires worked out naively.
type tracked struct{ healthy, required int }

func anyCluster(t *rapid.T) (input []any, budgetOf map[string]*tracked) {
	budgetOf = map[string]*tracked{}
	for tier := range rapid.IntRange(1, 3).Draw(t, "budgets") {
		b := &tracked{}
		for member := range rapid.IntRange(1, 2).Draw(t, "workloads") {
			name := fmt.Sprintf("app%d%d", tier, member)
			replicas := rapid.IntRange(1, 9).Draw(t, "replicas")
			b.healthy += replicas
			budgetOf[name] = b
			input = append(input, w{
				Kind: anyOf(t, "kind", "Deployment", "StatefulSet"), Name: name, Labels: fmt.Sprint("tier: t", tier), Spec: fmt.Sprint("replicas: ", replicas),
				Startup: anyOf(t, "startup", "0s", "8s", "70s", "never"), Shutdown: anyOf(t, "shutdown", "0s", "20s"),
				Container: anyOf(t, "probe", probed, probed+", resources: {requests: {cpu: 100m}}", ""),
			})
		}
		n := rapid.IntRange(0, 4).Draw(t, "count")
		percent := rapid.IntRange(0, 100).Draw(t, "percent")
		share := (b.healthy*percent + 99) / 100
		limits := map[string]int{
			fmt.Sprint("minAvailable: ", n): n, fmt.Sprint("maxUnavailable: ", n): b.healthy - n,
			fmt.Sprint("minAvailable: ", percent, "%"): share, fmt.Sprint("maxUnavailable: ", percent, "%"): b.healthy - share,
		}
		limit := anyOf(t, "limit", slices.Sorted(maps.Keys(limits))...)
		b.required = limits[limit]
		input = append(input, fixture.Budget(fmt.Sprint("b", tier), fmt.Sprintf("%s, selector: {matchLabels: {tier: t%d}}", limit, tier)))
	}
	return append(input, zonedNodes("a", "b", "a", "b", "c", "c")), budgetOf
}

// spend follows a timeline, and fails if a healthy pod is evicted from a budget that has none to spare.
func spend(t *rapid.T, timeline []result.NodeStep, budgetOf map[string]*tracked) {
	starting := func(step result.NodeStep) bool { return strings.Contains(step.Reason, "not ready") }
	for _, step := range timeline {
		name, _, _ := strings.Cut(step.Pod, "-")
		switch b := budgetOf[name]; {
		case step.Action == "ready":
			b.healthy++
		case step.Action == "evict" && !starting(step):
			b.healthy--
			if b.healthy < b.required {
				t.Fatalf("%+v leaves %d healthy of the %d required", step, b.healthy, b.required)
			}
		}
	}
}

func TestNoDrainOverspendsABudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input, budgetOf := anyCluster(t)
		nodes := rapid.SliceOfN(rapid.SampledFrom([]string{"n0", "n1", "n2", "n3", "n4", "n5"}), 1, 6).Draw(t, "nodes")
		out, err := load(t, rollcast.Options{PodStart: anyOf(t, "pod start", "", "0s")}, input...).Drain(t.Context(), rollcast.DrainOptions{Nodes: nodes})
		if err != nil || (out.Seconds == nil) != (len(out.Blockers) > 0) {
			t.Fatal(err, out)
		}
		if slices.ContainsFunc(out.Blockers, func(b result.Blocker) bool { return strings.Contains(b.Reason+b.Remedy, "drain timeout") }) {
			t.Fatalf("a drain with no timeout is said to reach it: %+v", out.Blockers)
		}
		spend(t, out.Timeline, budgetOf)
	})
}

// The rehearsals share one placed cluster, its indexes and its templates.
func TestANodeDrainsAloneAsItDoesAfterOtherRehearsals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input, _ := anyCluster(t)
		each, err := load(t, rollcast.Options{}, input...).Drain(t.Context(), rollcast.DrainOptions{})
		if err != nil {
			t.Fatal(err)
		}
		last := each.Nodes[len(each.Nodes)-1]
		alone, err := load(t, rollcast.Options{}, input...).Drain(t.Context(), rollcast.DrainOptions{Nodes: []string{last.Name}})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(alone.Nodes[0], last); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestEveryUpgradeKeepsItsBudgetsEndsAndRepeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input, budgetOf := anyCluster(t)
		options := rollcast.UpgradeOptions{
			Provider: anyOf(t, "provider", "generic", "aks", "gke", "eks", "karpenter"), MaxSurge: anyOf(t, "surge", "", "2", "100%"),
			MaxUnavailable: anyOf(t, "unavailable", "", "1", "50%"), NodeStartup: anyOf(t, "node startup", "", "0s"), DrainTimeout: anyOf(t, "timeout", "", "1m"),
		}
		manifests := load(t, rollcast.Options{}, input...)
		out, err := manifests.Upgrade(t.Context(), options)
		if err != nil || (out.Seconds == nil) != (len(out.Blockers) > 0) || out.Seconds != nil && out.NodesReplaced != out.PoolNodes {
			t.Fatalf("%v %+v", err, out)
		}
		spend(t, out.Timeline, budgetOf)
		again, _ := manifests.Upgrade(t.Context(), options)
		first, _ := json.Marshal(out)
		if second, _ := json.Marshal(again); string(first) != string(second) {
			t.Fatal("a second run on the same manifests gave other bytes")
		}
	})
}

func TestTheDaemonSetPodsOfANewNodeAreNotCalledPending(t *testing.T) {
	u := upgrade(t, load(t, rollcast.Options{NodeCount: 2}, w{Kind: "DaemonSet"}), rollcast.UpgradeOptions{})
	if i := slices.IndexFunc(u.Timeline, func(step result.NodeStep) bool { return step.Action == "pending" }); i >= 0 || len(u.Timeline) == 0 {
		t.Errorf("step %d of %+v", i, u.Timeline)
	}
}
