package sim_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// The recordings hold what was measured. These hold what is read in Kubernetes' and Karpenter's source.

// running is a Pod of a dump. The owner is KIND/NAME, of an API that follows from the kind.
func running(name, node, owner, spec, container string) string {
	kind, ownerName, _ := strings.Cut(owner, "/")
	api := cmp.Or(map[string]string{"Job": "batch/v1", "Database": "example.com/v1"}[kind], "apps/v1")
	meta := fmt.Sprintf("name: %s, uid: %[1]s, labels: {app: %s}, ownerReferences: [{apiVersion: %s, kind: %s, name: %[2]s, controller: true}]", name, ownerName, api, kind)
	return fixture.Object("v1", "Pod", meta, fmt.Sprintf(
		`spec: {nodeName: %s, containers: [{name: app, %s}], %s}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}`, node, container, spec))
}

func cpu(amount string) string { return "resources: {requests: {cpu: " + amount + "}}" }

func class(name string, value int, more string) string {
	return fixture.Object("scheduling.k8s.io/v1", "PriorityClass", "name: "+name, fmt.Sprintf("value: %d, %s", value, more))
}

func limitRange(entry string) string {
	return fixture.Object("v1", "LimitRange", "name: limits", "spec: {limits: [{"+entry+"}]}")
}

// summary is the outcome, and each blocker and loss as POD:CAUSE.
func summary(m result.Maintenance) string {
	parts := []string{string(m.Outcome)}
	for _, b := range slices.Concat(m.Blockers, m.Lost) {
		parts = append(parts, b.Pod+":"+b.Cause)
	}
	return strings.Join(parts, " ")
}

func drainFirstNode(t *testing.T, input ...any) *result.Drain {
	t.Helper()
	out, err := load(t, rollcast.Options{}, input...).Drain(t.Context(), rollcast.DrainOptions{Nodes: []string{"n0"}})
	if err != nil || len(out.Unread) > 0 {
		t.Fatalf("%v %+v", err, out)
	}
	return out
}

func TestWhoIsPreempted(t *testing.T) {
	pod := func(name, node string, priority int, amount string) string {
		return running(name, node, "ReplicaSet/"+name, fmt.Sprint("priority: ", priority), cpu(amount))
	}
	urgent := running("urgent", "n0", "ReplicaSet/urgent", "priority: 100, priorityClassName: high", cpu("500m"))
	for name, c := range map[string]struct{ others, victims string }{
		"the lowest priority":           {pod("a", "n1", 5, "1") + pod("b", "n2", 1, "1"), "b"},
		"no pod of equal priority":      {pod("a", "n1", 100, "1") + pod("b", "n2", 100, "1"), ""},
		"no more than it takes":         {pod("a", "n1", 2, "500m") + pod("b", "n1", 1, "500m") + pod("c", "n2", 100, "1"), "b"},
		"the fewest, if all are as low": {pod("a", "n1", 0, "250m") + pod("b", "n1", 0, "250m") + pod("c", "n1", 100, "500m") + pod("d", "n2", 0, "1"), "d"},
		"the youngest of equals":        {pod("a", "n1", 0, "1") + pod("b", "n2", 0, "1"), "b"},
		"a higher one, to spare a budget": {
			pod("a", "n1", 5, "1") + pod("b", "n2", 1, "1") + fixture.Budget("b", "minAvailable: 1, selector: {matchLabels: {app: b}}"), "a",
		},
		"a victim's replacement preempts in turn": {
			strings.Replace(pod("a", "n1", 5, "700m"), "priority: 5", "priority: 5, priorityClassName: middle", 1) + pod("b", "n2", 1, "1") +
				fixture.Budget("b", "minAvailable: 1, selector: {matchLabels: {app: b}}"), "a b",
		},
	} {
		var victims []string
		for _, loss := range drainFirstNode(t, zonedNodes("a", "a", "a"), urgent, c.others).Lost {
			if loss.Cause == "preempted" {
				victims = append(victims, loss.Pod)
			}
		}
		if got := strings.Join(victims, " "); got != c.victims {
			t.Errorf("%s: got %q, want %q", name, got, c.victims)
		}
	}
}

func TestWhatAnEvictionDoesToAJob(t *testing.T) {
	const failsOn143 = "{action: FailJob, onExitCodes: {operator: In, values: [143]}}"
	const ignores = "{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}"
	for spec, fails := range map[string]bool{
		"backoffLimit: 1": false,
		"backoffLimit: 0": true,
		"podFailurePolicy: {rules: [" + failsOn143 + ", " + ignores + "]}":                            true,
		"podFailurePolicy: {rules: [" + ignores + ", " + failsOn143 + "]}":                            false,
		"podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]}":   false,
		"podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: NotIn, values: [1]}}]}": true,
		"completionMode: Indexed, backoffLimitPerIndex: 0":                                            true,
	} {
		out := drainFirstNode(t, zonedNodes("a", "a"), w{Kind: "Job", Spec: spec}, running("web-a", "n0", "Job/web", "", ""))
		if got := summary(out.Maintenance); (got == "complete web-a:job-failed") != fails || !fails && got != "complete" {
			t.Errorf("%s: %s", spec, got)
		}
	}
	onItsLastTry := strings.TrimSuffix(w{Kind: "Job", Spec: "backoffLimit: 2"}.String(), "}\n") + ", status: {failed: 2}}\n"
	if got := summary(drainFirstNode(t, zonedNodes("a", "a"), onItsLastTry, running("web-a", "n0", "Job/web", "", "")).Maintenance); got != "complete web-a:job-failed" {
		t.Errorf("earlier failures count: %s", got)
	}
}

func TestAReplacementIsAdmittedUnderTodaysRules(t *testing.T) {
	const refused = "complete web-a:left-refused"
	for name, c := range map[string]struct{ container, pod, rules, want string }{
		"below the minimum":                 {cpu("10m"), "", limitRange("type: Container, min: {cpu: 50m}"), refused},
		"the minimum is the default":        {"", "", limitRange("type: Container, min: {cpu: 50m}"), "complete"},
		"above the maximum":                 {"resources: {limits: {cpu: 600m}}", "", limitRange("type: Container, max: {cpu: 500m}"), refused},
		"the maximum is the default":        {"", "", limitRange("type: Container, max: {cpu: 2}"), "complete web-a:left-pending"},
		"its own limit is its request":      {"resources: {limits: {cpu: 100m}}", "", limitRange("type: Container, defaultRequest: {cpu: 2}"), "complete"},
		"a request above the default limit": {cpu("600m"), "", limitRange("type: Container, default: {cpu: 500m}"), refused},
		"a limit far above its request":     {"resources: {requests: {cpu: 100m}, limits: {cpu: 300m}}", "", limitRange("type: Container, maxLimitRequestRatio: {cpu: 2}"), refused},
		"a limit at the ratio":              {"resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}", "", limitRange("type: Container, maxLimitRequestRatio: {cpu: 2}"), "complete"},
		"a pod's maximum needs a limit":     {cpu("100m"), "", limitRange("type: Pod, max: {cpu: 1}"), refused},
		"an init container must say too":    {cpu("100m"), "initContainers: [{name: i, image: i}]", fixture.Quota("requests.cpu: 9"), refused},
		"pod-level resources waive that":    {"", cpu("100m"), fixture.Quota("requests.cpu: 9"), "complete"},
		"a quota on storage asks nothing":   {"", "", fixture.Quota("requests.ephemeral-storage: 1Gi"), "complete"},
		"a quota for another scope":         {"", "", strings.Replace(fixture.Quota("requests.cpu: 9"), "spec: {", "spec: {scopes: [Terminating], ", 1), "complete"},
		"a quota for its scope":             {"", "", strings.Replace(fixture.Quota("pods: 0"), "spec: {", "spec: {scopes: [BestEffort], ", 1), refused},
		"a class that was deleted": {
			"", "priorityClassName: gone", strings.Replace(class("system-node-critical", 2000001000, ""), "name:", "uid: a, name:", 1), refused,
		},
		"a class that is only not in the input": {"", "priorityClassName: unseen", class("other", 1, ""), "complete"},
	} {
		out := drainFirstNode(t, zonedNodes("a", "a"), w{Container: c.container, Pod: c.pod}, running("web-a", "n0", "Deployment/web", "", ""), c.rules)
		if got := summary(out.Maintenance); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAWebhookRefusesOnlyThePodsThatItSelects(t *testing.T) {
	webhook := func(more string) string {
		return fixture.Object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "name: hook", `webhooks: [{name: hook.example.com, `+
			`clientConfig: {service: {name: web, namespace: shop}}, rules: [{apiGroups: [""], operations: [CREATE], resources: [pods]}], `+more+"}]")
	}
	for more, refuses := range map[string]bool{
		"":                      true,
		"failurePolicy: Ignore": false,
		"objectSelector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}":                             false,
		"namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [shop]}]}": false,
		"namespaceSelector: {matchLabels: {checked: pods}}":                                                            true,
	} {
		manifests := load(t, rollcast.Options{}, zonedNodes("a", "a"), w{Meta: "namespace: shop", Spec: "strategy: {type: Recreate}"}, fixture.Service(""),
			webhook(more), fixture.Object("v1", "Namespace", "name: shop, labels: {checked: pods}", ""))
		drain, err := manifests.Drain(t.Context(), rollcast.DrainOptions{Nodes: []string{"n0"}})
		if err != nil || strings.Contains(summary(drain.Maintenance), "left-refused") != refuses {
			t.Errorf("%q: %v %s", more, err, summary(drain.Maintenance))
		}
		if rollout := roll(t, manifests, rollcast.RolloutOptions{}); rollout.Outcome.Failed() != refuses {
			t.Errorf("%q: the rollout is %s", more, rollout.Outcome)
		}
	}
}

func TestAnOperatorsPodKeepsItsVolume(t *testing.T) {
	volume := func(terms string) string {
		return fixture.Object("v1", "PersistentVolume", "name: disk", "spec: {claimRef: {name: data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: ["+terms+"]}]}}}")
	}
	pod := running("db-1", "n0", "Database/db", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]", "")
	nodes := fixture.Node("n0", "1", "topology.kubernetes.io/zone: a, example.com/node: n0", "") + fixture.Node("n1", "1", "topology.kubernetes.io/zone: b", "")
	for terms, want := range map[string]string{
		"{key: topology.kubernetes.io/zone, operator: In, values: [a]}": "complete",
		"{key: example.com/node, operator: In, values: [n0]}":           "complete db-1:left-pending",
	} {
		if got := summary(upgrade(t, load(t, rollcast.Options{}, nodes, pod, volume(terms)), rollcast.UpgradeOptions{}).Maintenance); got != want {
			t.Errorf("%s: got %q, want %q", terms, got, want)
		}
	}
}

func TestAPodWithANodeNameIsLostWithItsNode(t *testing.T) {
	manifests := load(t, rollcast.Options{}, zonedNodes("a", "a"), w{Pod: "nodeName: n0"})
	if got := summary(upgrade(t, manifests, rollcast.UpgradeOptions{}).Maintenance); got != "complete web-v1-1:left-pending" {
		t.Error(got)
	}
}

func TestAParallelStatefulSetReplacesAPodOnce(t *testing.T) {
	manifests := load(t, rollcast.Options{PodStart: "0s"}, zonedNodes("a", "a"), w{Kind: "StatefulSet", Spec: "podManagementPolicy: Parallel", Container: probed, Startup: "5s"})
	out, err := manifests.Drain(t.Context(), rollcast.DrainOptions{Nodes: []string{"n0"}})
	if ready := slices.DeleteFunc(out.Timeline, func(step result.NodeStep) bool { return step.Action != "ready" }); err != nil || len(ready) != 1 {
		t.Errorf("%v %+v", err, ready)
	}
}

func TestWhatKarpenterMakesOfItsNodePool(t *testing.T) {
	pool := func(name, template, more string) string {
		return fixture.Object("karpenter.sh/v1", "NodePool", "name: "+name, "spec: {template: {"+template+"}, "+more+"}")
	}
	node := func(name string) string {
		return strings.Replace(fixture.Node(name, "1", "karpenter.sh/nodepool: a, kubernetes.io/arch: amd64, disk: ssd", ""),
			"metadata: {", `metadata: {creationTimestamp: "2026-03-10T10:00:00Z", `, 1)
	}
	sick := strings.Replace(node("n2"), "status: {", `status: {conditions: [{type: Ready, status: "False"}], `, 1)
	const unfit = "blocked web-v1-1:replacement-unschedulable web-v1-2:replacement-unschedulable"
	for name, c := range map[string]struct {
		pod, input, want string
		least            float64
	}{
		"a label of the template":      {"nodeSelector: {disk: ssd}", pool("a", "metadata: {labels: {disk: ssd}}", ""), "complete", 0},
		"a label among its choices":    {"nodeSelector: {disk: ssd}", pool("a", "spec: {requirements: [{key: disk, operator: In, values: [hdd, ssd]}]}", ""), "complete", 0},
		"a label that was put by hand": {"nodeSelector: {disk: ssd}", pool("a", "", ""), unfit, 0},
		"a label of another pool":      {"nodeSelector: {disk: ssd}", pool("a", "", "") + pool("b", "metadata: {labels: {disk: ssd}}", ""), "complete", 0},
		"a well-known label":           {"nodeSelector: {kubernetes.io/arch: amd64}", pool("a", "", ""), "complete", 0},
		"a static pool at its limit":   {"", pool("a", "", "replicas: 2, limits: {nodes: 2}"), "blocked web-v1-1:pool-limit", 0},
		"a static pool below it":       {"", pool("a", "", "replicas: 2, limits: {nodes: 3}"), "complete", 360},
		"nodes that are too small":     {"", pool("a", `spec: {requirements: [{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["1"]}]}`, ""), unfit, 0},
		"nodes that are large enough":  {"", pool("a", `spec: {requirements: [{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["4"]}]}`, ""), "complete", 0},
		"a new taint":                  {"", pool("a", "spec: {taints: [{key: gpu, effect: NoSchedule}]}", ""), unfit, 0},
		"a node that is not ready":     {"", pool("a", "", "") + sick, "blocked :pool-limit", 0},
		"a window that never closes":   {"", pool("a", "", `disruption: {budgets: [{nodes: "0", schedule: "@daily", duration: 24h}]}`), "blocked web-v1-1:pool-limit", 0},
		"a window that ends at 18:00":  {"", pool("a", "", `disruption: {budgets: [{nodes: "0", schedule: "0 8 * * *", duration: 10h}]}`), "complete", 8 * 3600},
		"a window that has not opened": {"", pool("a", "", `disruption: {budgets: [{nodes: "0", schedule: "0 20 * * *", duration: 2h}]}`), "complete", 0},
	} {
		u := upgrade(t, load(t, rollcast.Options{}, node("n0"), node("n1"), w{Spec: "replicas: 2", Container: cpu("700m"), Pod: c.pod}, c.input), rollcast.UpgradeOptions{})
		if got := summary(u.Maintenance); got != c.want || u.Seconds != nil && (u.Seconds.Typical < c.least || u.Seconds.Typical > c.least+600) {
			t.Errorf("%s: got %q after %v, want %q", name, got, u.Seconds, c.want)
		}
	}
}

func TestKarpenterEvictsAPodOnceItsAnnotationLapses(t *testing.T) {
	pool := fixture.Object("karpenter.sh/v1", "NodePool", "name: a", "spec: {template: {spec: {terminationGracePeriod: 10m}}}")
	// The node's deletion begins at once, and forces the pod out 30 s before the 10 minutes end.
	for lasts, want := range map[string]struct {
		action   string
		from, to float64
	}{"5m": {"evict", 300, 300}, "1h": {"force", 570, 580}, `"true"`: {"force", 570, 580}} {
		web := strings.Replace(w{}.String(), "annotations: {}", "annotations: {karpenter.sh/do-not-disrupt: "+lasts+"}", 1)
		u := upgrade(t, load(t, rollcast.Options{}, pool, fixture.Node("n0", "1", "karpenter.sh/nodepool: a", ""), web), rollcast.UpgradeOptions{})
		i := slices.IndexFunc(u.Timeline, func(step result.NodeStep) bool { return step.Pod == "web-v1-1" })
		if i < 0 || u.Timeline[i].Action != want.action || u.Timeline[i].At < want.from || u.Timeline[i].At > want.to {
			t.Errorf("%s: want %+v, got %+v", lasts, want, u.Timeline)
		}
	}
}

func TestPoolsComeFromTheNodes(t *testing.T) {
	var nodes string
	for i, labels := range []string{
		"cloud.google.com/gke-nodepool: a", "cloud.google.com/gke-nodepool: b, cloud.google.com/gke-spot: 'true'",
		"eks.amazonaws.com/nodegroup: c, karpenter.sh/nodepool: d", "eks.amazonaws.com/compute-type: fargate", "node-role.kubernetes.io/control-plane: ''", "",
	} {
		nodes += fixture.Node(fmt.Sprint("n", i), "1", labels, "")
	}
	u := upgrade(t, load(t, rollcast.Options{}, nodes, w{}), rollcast.UpgradeOptions{})
	var pools []string
	total := 0.0
	for _, pool := range u.Pools {
		pools = append(pools, fmt.Sprintf("%s/%s/%t", pool.Provider, pool.Name, pool.Spot))
		total += *pool.Seconds
	}
	if got := fmt.Sprint(pools, u.LeftAlone); got != "[generic//false gke/a/false gke/b/true karpenter/d/false] [n3 n4]" || math.Abs(total-u.Seconds.Typical) > 0.1 {
		t.Errorf("%s in %v of %v", got, total, u.Seconds)
	}
}

func TestWhatOnePoolLosesIsMissedInTheNext(t *testing.T) {
	var input string
	for i := range 2 {
		node := fmt.Sprint("n", i)
		input += fixture.Node(node, "1", "eks.amazonaws.com/nodegroup: "+node, "") + fixture.Object("v1", "PersistentVolume", "name: "+node, fmt.Sprintf(
			"spec: {claimRef: {name: data-web-%d}, nodeAffinity: {required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [%s]}]}]}}}", i, node))
	}
	set := w{Kind: "StatefulSet", Spec: "replicas: 2, volumeClaimTemplates: [{metadata: {name: data}}]"}
	u := upgrade(t, load(t, rollcast.Options{}, input, set, fixture.Budget("b", "maxUnavailable: 1")), rollcast.UpgradeOptions{})
	if got := fmt.Sprint(summary(u.Maintenance), " ", u.Pools[0].Outcome, " ", u.Pools[1].Outcome); got != "blocked web-1:replacement-volume-bound complete blocked" {
		t.Error(got)
	}
}

func TestANewNodesDaemonSetPodIsAdmittedUnderTodaysRules(t *testing.T) {
	manifests := load(t, rollcast.Options{}, zonedNodes("a"), w{Kind: "DaemonSet"}, running("web-a", "n0", "DaemonSet/web", "", ""), fixture.Quota("limits.memory: 1Gi"))
	if got := summary(upgrade(t, manifests, rollcast.UpgradeOptions{}).Maintenance); got != "complete web-a:left-refused" {
		t.Error(got)
	}
}

func TestAFinalizerIsNamedBehindABudgetAndAtATimeout(t *testing.T) {
	kept := strings.Replace(running("web-a", "n0", "ReplicaSet/web", "", ""), "uid:", "finalizers: [example.com/keep], uid:", 1)
	if got := summary(drainFirstNode(t, zonedNodes("a", "a"), kept, fixture.Budget("b", "minAvailable: 1")).Maintenance); got != "blocked web-a:budget-allows-none web-a:pod-finalizer" {
		t.Error(got)
	}
	u := upgrade(t, load(t, rollcast.Options{}, zonedNodes("a"), kept), rollcast.UpgradeOptions{Provider: "gke"})
	if got := summary(u.Maintenance); got != "complete web-a:forced-out" || !strings.Contains(u.Lost[0].Reason, "example.com/keep") {
		t.Errorf("%s: %+v", got, u.Lost)
	}
}

func TestARolloutThatOnlyLacksRoomIsNoErrorUnderANodeAutoscaler(t *testing.T) {
	for label, errors := range map[string]int{"": 1, "karpenter.sh/nodepool: a": 0} {
		manifests := load(t, rollcast.Options{}, fixture.Node("n0", "1", label, ""), w{Container: cpu("700m")})
		check, err := manifests.Check(t.Context(), rollcast.CheckOptions{})
		found := slices.DeleteFunc(check.Findings, func(f result.Finding) bool { return f.Rule != "rollout-fails" })
		inDoubt := strings.Contains(fmt.Sprint(roll(t, manifests, rollcast.RolloutOptions{}).Notes), "Cannot tell")
		if err != nil || len(found) != errors || inDoubt != (errors == 0) {
			t.Errorf("%q: %v, %d errors, in doubt %t", label, err, len(found), inDoubt)
		}
	}
}
