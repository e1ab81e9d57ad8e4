package test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/result"
)

// running is a ready Pod in a dump. Its owner is GROUP/KIND/NAME.
type running struct{ name, node, owner, labels, spec, cpu string }

func (p running) String() string {
	meta := fmt.Sprintf("name: %s, namespace: shop, uid: u, labels: {%s}%s", p.name, p.labels, ownedBy(p.owner))
	return fixture.Object("v1", "Pod", meta, fmt.Sprintf(
		"spec: {%s nodeName: %s, containers: [{name: app, image: app, resources: {requests: {cpu: %s}}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}",
		p.spec, cmp.Or(p.node, "n1"), cmp.Or(p.cpu, "10m")))
}

func ownedBy(owner string) string {
	parts := strings.Split(owner, "/")
	if len(parts) != 3 {
		return ""
	}
	return fmt.Sprintf(", ownerReferences: [{apiVersion: %s/v1, kind: %s, name: %s, controller: true}]", parts[0], parts[1], parts[2])
}

func dumpedNode(name, labels, cpu string) string {
	return fixture.Object("v1", "Node", fmt.Sprintf("name: %s, uid: u, labels: {kubernetes.io/hostname: %[1]s, %s}", name, labels),
		"status: {allocatable: {cpu: "+cpu+", memory: 8Gi, pods: 110}}")
}

func dumpedBudget(name, owner, limit, labels string) string {
	return fixture.Object("policy/v1", "PodDisruptionBudget", "name: "+name+", namespace: shop, uid: u"+ownedBy(owner),
		"spec: {"+limit+", selector: {matchLabels: {"+labels+"}}}")
}

// member is a StatefulSet with one Pod. Its meta is added to the StatefulSet's.
func member(name, meta string, p running) string {
	p.name = name + "-0"
	p.owner = "apps/StatefulSet/" + name
	set := fixture.Workload{
		Kind: "StatefulSet", Name: name, Meta: "namespace: shop, uid: u" + meta, Labels: p.labels,
		Pod: strings.TrimSuffix(p.spec, ","), Container: "resources: {requests: {cpu: " + cmp.Or(p.cpu, "10m") + "}}",
	}
	p.labels = strings.TrimSuffix("app: "+name+", "+p.labels, ", ")
	return joined(set, p)
}

func evictionHook(name, rest string) string {
	return fixture.Object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "name: hook, uid: u",
		"webhooks: [{name: "+name+", rules: [{apiGroups: [''], operations: [CREATE], resources: [pods/eviction]}], "+rest+"}]")
}

const noBudgets = "---\n{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}\n"

var twoNodes = dumpedNode("n1", "", "4") + dumpedNode("n2", "", "1")

func doubtsOf(m result.Maintenance) string {
	var all []string
	for _, doubt := range m.Doubts {
		all = append(all, doubt.Cause+" "+cmp.Or(doubt.Object.Name, doubt.Object.Kind))
	}
	return strings.Join(all, ", ")
}

func TestKnownOperators(t *testing.T) {
	const (
		postgres = "postgresql.cnpg.io/Cluster/db"
		primary  = "cnpg.io/cluster: db, cnpg.io/instanceRole: primary"
		replica  = "cnpg.io/cluster: db, cnpg.io/instanceRole: replica"
		kafka    = "strimzi.io/cluster: events"
		manager  = "longhorn.io/component: instance-manager"
		search   = "elasticsearch.k8s.elastic.co/cluster-name: logs"
		master   = search + ", elasticsearch.k8s.elastic.co/node-master: 'true'"
		osd      = "app2: osd"
	)
	primaryOn := func(node string) string {
		return joined(running{name: "db-1", node: node, owner: postgres, labels: primary}, dumpedBudget("db-primary", postgres, "minAvailable: 1", primary))
	}
	replicaOn := func(node string) running { return running{name: "db-2", node: node, owner: postgres, labels: replica} }
	broker := joined(running{name: "events-0", owner: "core.strimzi.io/StrimziPodSet/events", labels: kafka}, dumpedBudget("events", "kafka.strimzi.io/Kafka/events", "minAvailable: 1", kafka))
	elastic := func(second, limit string) string {
		return member("a", "", running{labels: master}) + member("b", "", running{node: "n2", labels: second}) + dumpedBudget("logs-es-default", "", limit, search)
	}
	osds := func(second string) string {
		return member("a", "", running{labels: osd}) + member("b", "", running{node: second, labels: osd}) + dumpedBudget("rook-ceph-osd", "", "maxUnavailable: 1", osd)
	}
	for _, c := range []struct{ name, objects, doubts, says string }{
		{"a primary with a replica", joined(primaryOn("n1"), replicaOn("n2")), "operator-manages-budget db-primary", `cannot tell; it waits for the operator \(CloudNativePG\)`},
		{"a primary on another node", joined(primaryOn("n2"), replicaOn("n1")), "", "n1: complete"},
		{"a primary alone", primaryOn("n1"), "", `(?s)n1: blocked.*enablePDB`},
		{
			"a primary beside a certain block", joined(primaryOn("n1"), replicaOn("n2"), member("web", "", running{}), dumpedBudget("web", "", "minAvailable: 1", "app: web")),
			"operator-manages-budget db-primary", `(?s)known, blocked.*Blocked now.*web-0.*Waits for the operator.*db-1`,
		},
		{
			"Zalando", member("pg", "", running{labels: "spilo-role: master"}) + dumpedBudget("pg", "", "minAvailable: 1", "spilo-role: master"),
			"operator-manages-budget pg", `(?s)known, blocked.*patronictl`,
		},
		{"Strimzi with no Drain Cleaner", broker, "", `(?s)n1: blocked.*Install the Drain Cleaner`},
		{"Strimzi with it", broker + evictionHook("strimzi-drain-cleaner.strimzi.io", ""), "operator-manages-budget events, eviction-webhook hook", `operator \(Strimzi\)`},
		{"the Drain Cleaner and no broker", member("web", "", running{}) + evictionHook("strimzi-drain-cleaner.strimzi.io", ""), "", "n1: complete"},
		{
			"Longhorn", joined(running{name: "im", owner: "longhorn.io/InstanceManager/im", labels: manager}, dumpedBudget("im", "", "minAvailable: 1", manager)),
			"operator-manages-budget im", `operator \(Longhorn\)`,
		},
		{"one OSD", osds("n2"), "", "n1: complete"},
		{"two OSDs", osds("n1"), "operator-manages-budget rook-ceph-osd", "known, complete"},
		{"Elasticsearch that is green", elastic(master, "minAvailable: 1"), "", "n1: complete"},
		{"Elasticsearch that is not", elastic(master, "minAvailable: 2"), "operator-manages-budget logs-es-default", `operator \(ECK\)`},
		{"Elasticsearch with one master", elastic(search, "minAvailable: 2"), "", `(?s)n1: blocked.*second master`},
		{"a virtual machine", running{name: "virt-launcher-vm", owner: "kubevirt.io/VirtualMachineInstance/vm"}.String(), "eviction-webhook vm", "evictionStrategy"},
		{
			"an operator that is not known", member("q", "", running{}) + dumpedBudget("q", "example.com/Queue/q", "minAvailable: 1", "app: q"),
			"operator-manages-budget q", `(?s)known, blocked.*through Queue "q"`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			input := twoNodes + noBudgets + c.objects
			if _, drain := runJSON[result.Drain](t, input, "drain", "-", "--node", "n1"); doubtsOf(drain.Maintenance) != c.doubts {
				t.Errorf("got doubts %q, want %q", doubtsOf(drain.Maintenance), c.doubts)
			}
			_, text, _ := run(t, input, "drain", "-", "--node", "n1", "-o", "markdown")
			wording{Says: []string{c.says}}.check(t, text)
		})
	}
}

func TestADoubtIsRaisedOnlyIfItTouchesTheDrain(t *testing.T) {
	base := twoNodes + noBudgets
	web := member("web", "", running{})
	large := member("web", "", running{cpu: "2"})
	status := fixture.Object("v1", "ConfigMap", "name: cluster-autoscaler-status, namespace: kube-system", "")
	mounts := "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],"
	volume := func(claim, key string) string {
		return fixture.Object("v1", "PersistentVolume", "name: pv", "spec: {claimRef: {namespace: shop, name: "+claim+"}, nodeAffinity: {required: {nodeSelectorTerms: "+
			"[{matchExpressions: [{key: "+key+", operator: In, values: [n1]}]}]}}}")
	}
	custom := running{name: "q-0", owner: "example.com/Queue/q", labels: "app: q"}.String()
	conditional := fixture.Object("v1", "Service", "name: web, namespace: shop, uid: u", "spec: {selector: {app: web}}") +
		strings.Replace(evictionHook("h.example.com",
			"clientConfig: {service: {name: web, namespace: shop}}, matchConditions: [{name: a, expression: 'true'}]"), "pods/eviction", "pods", 1)
	picksTeam := evictionHook("h.example.com", "namespaceSelector: {matchLabels: {team: a}}")
	for _, c := range []struct{ name, input, doubts string }{
		{"plain", base + web, ""},
		{"no budgets were listed", twoNodes + web, "kind-missing PodDisruptionBudget"},
		{"none were, and the node is empty", twoNodes + member("web", "", running{node: "n2"}), ""},
		{"nodes alone", twoNodes, "kind-missing Pod"},
		{"workloads without their pods", base + fixture.Workload{Meta: "uid: u"}.String(), "kind-missing Pod"},
		{"pods without their nodes", noBudgets + web + member("api", "", running{node: "n2"}), "kind-missing Node"},
		{"a pod without its owner", base + running{name: "web-0", owner: "apps/StatefulSet/web"}.String(), "kind-missing StatefulSet"},
		{"a claim and no volumes", base + member("web", "", running{spec: mounts}), "kind-missing PersistentVolume"},
		{"a claim on another node", base + web + member("db", "", running{node: "n2", spec: mounts}), ""},
		{"a volume that names its claim", base + member("web", "", running{spec: mounts}) + volume("data", "kubernetes.io/hostname"), ""},
		{"only other volumes", base + member("web", "", running{spec: mounts}) + volume("other", "zone"), "kind-missing PersistentVolumeClaim"},
		{"an autoscaler and room", base + web + status, ""},
		{"an autoscaler and no room", base + large + status, "autoscaler-may-add cluster-autoscaler-status"},
		{"no room and no autoscaler", base + large, ""},
		{"an autoscaler and a local volume", base + member("web", "", running{cpu: "2", spec: mounts}) + volume("data", "kubernetes.io/hostname") + status, ""},
		{"Karpenter and no room", base + large + dumpedNode("n3", "karpenter.sh/nodepool: general", "1"), "autoscaler-may-add general"},
		{"another scheduler", base + member("web", "", running{spec: "schedulerName: volcano,"}), "other-scheduler web"},
		{"another scheduler elsewhere", base + web + member("db", "", running{node: "n2", spec: "schedulerName: volcano,"}), ""},
		{"the default scheduler by name", base + member("web", "", running{spec: "schedulerName: default-scheduler,"}), ""},
		{"a scheduling gate", base + member("web", "", running{spec: "schedulingGates: [{name: example.com/quota}],"}), "other-scheduler web"},
		{"the backend of a webhook with conditions", base + web + conditional, "admission-webhook hook"},
		{"that backend elsewhere", base + member("web", "", running{node: "n2"}) + conditional, ""},
		{"a custom owner", base + custom, "unknown-owner q"},
		{"a custom owner that must be counted", base + custom + dumpedBudget("q", "", "maxUnavailable: 1", "app: q"), "kind-missing CustomResourceDefinition, unknown-owner q"},
		{"a StatefulSet of a custom owner", base + member("web", ownedBy("example.com/Queue/q"), running{}), ""},
		{"a webhook", base + web + evictionHook("h.example.com", ""), "eviction-webhook hook"},
		{"a webhook for another namespace", base + web + evictionHook("h.example.com", "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: other}}"), ""},
		{"a webhook that picks by labels not shown", base + web + picksTeam, "eviction-webhook hook"},
		{"a webhook that picks by labels shown", base + web + picksTeam + fixture.Object("v1", "Namespace", "name: shop, labels: {team: b}", ""), ""},
	} {
		status, drain := runJSON[result.Drain](t, c.input, "drain", "-", "--node", "n1")
		if got := doubtsOf(drain.Maintenance); got != c.doubts || status != 0 {
			t.Errorf("%s: status %d and doubts %q, want 0 and %q", c.name, status, got, c.doubts)
		}
		_, text, _ := run(t, c.input, "drain", "-", "--node", "n1", "--color=always")
		headline, _, _ := strings.Cut(text, "\n")
		isGreen := strings.Contains(headline, "\x1b[32m")
		if strings.Contains(headline, "cannot tell") != (c.doubts != "") || isGreen != (c.doubts == "" && len(drain.Lost) == 0) {
			t.Errorf("%s: the headline is %q", c.name, headline)
		}
	}
}

func TestOnlyAnUpgradeNeedsDaemonSetsAndNodePools(t *testing.T) {
	const pool = "karpenter.sh/nodepool: general"
	input := joined(dumpedNode("n1", pool, "4"), dumpedNode("n2", pool, "4"), noBudgets, member("web", "", running{}), running{name: "agent", owner: "apps/DaemonSet/agent"})
	_, upgrade := runJSON[result.Upgrade](t, input, "upgrade", "-", "--provider", "karpenter")
	if got := doubtsOf(upgrade.Maintenance); got != "kind-missing DaemonSet, kind-missing NodePool" {
		t.Errorf("the upgrade has doubts %q", got)
	}
	_, drain := runJSON[result.Drain](t, input, "drain", "-", "--node", "n1")
	if len(drain.Doubts) > 0 || !strings.Contains(strings.Join(drain.Assumptions, ""), "lacks DaemonSets") {
		t.Errorf("the drain has doubts %v and assumes %q", drain.Doubts, drain.Assumptions)
	}
}

func TestAKindThatTheRoleMayNotListIsADoubt(t *testing.T) {
	for kind, want := range map[string]string{
		"PodDisruptionBudget": "kind-missing PodDisruptionBudget",
		"ResourceQuota":       "kind-missing ResourceQuota",
		"PersistentVolume":    "", // nothing mounts one
		"Event":               "",
	} {
		m, err := rollcast.Load(nil, rollcast.Options{Cluster: &rollcast.Cluster{
			Files:   []rollcast.File{{Name: "cluster", Data: []byte(twoNodes + member("web", "", running{}))}},
			Omitted: []result.Omission{{Kind: kind, Cause: result.Forbidden}},
		}})
		if err != nil {
			t.Fatal(err)
		}
		drain, err := m.Drain(context.Background(), rollcast.DrainOptions{Nodes: []string{"n1"}})
		if err != nil {
			t.Fatal(err)
		}
		if got := doubtsOf(drain.Maintenance); got != want {
			t.Errorf("without %s: got %q, want %q", kind, got, want)
		}
	}
}

func TestDoubtsOfEveryTargetAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	for folder, w := range map[string]fixture.Workload{"quick": {Pod: "schedulerName: volcano"}, "slow": {Shutdown: "20s"}} {
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(folder, "web.yaml"), w.String())
	}
	_, drain := runJSON[result.Drain](t, "", "drain", ".", "--node-count", "2")
	if len(drain.Doubts) != 1 || drain.Doubts[0].Target != "quick" {
		t.Errorf("got %+v", drain.Doubts)
	}
}

func TestGroupingLooksOnTheWorkloadThenItsPodsThenItsNamespace(t *testing.T) {
	input := twoNodes + noBudgets + fixture.Object("v1", "Namespace", "name: shop, labels: {team: landlord}", "") +
		member("a", ", labels: {team: own}", running{labels: "team: pods"}) + member("b", "", running{labels: "team: pods"}) + member("c", "", running{})
	for by, want := range map[string][]string{"team": {"own", "pods", "landlord"}, "namespace": {"shop", "shop", "shop"}, "unit": {"", "", ""}} {
		_, drain := runJSON[result.Drain](t, input, "drain", "-", "--node", "n1", "--group-by", by)
		var got []string
		for _, w := range drain.Workloads {
			got = append(got, w.Group)
		}
		if !slices.Equal(got, want) {
			t.Errorf("by %s: got %q, want %q", by, got, want)
		}
	}
	if status, _, stderr := run(t, input, "upgrade", "-", "--group-by", "team=a"); status != 2 || !strings.Contains(stderr, `--group-by: "team=a" is not the key`) {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestWhatTheProviderOwnsBlocksButRaisesNoWarning(t *testing.T) {
	addon := member("addon", ", labels: {kubernetes.azure.com/managedby: aks}", running{spec: "volumes: [{name: tmp, emptyDir: {}}],"})
	_, text, _ := run(t, twoNodes+noBudgets+addon, "drain", "-", "--node", "n1", "--delete-emptydir-data")
	wording{Says: []string{"every workload of yours keeps serving", "provider's +addon"}, SaysNot: []string{"single-pod", "empty-dir"}}.check(t, text)
	_, text, _ = run(t, twoNodes+addon+dumpedBudget("addon", "", "minAvailable: 1", "app: addon"), "drain", "-", "--node", "n1", "--delete-emptydir-data")
	wording{Says: []string{`Blocked now\n.*addon-0`}}.check(t, text)
}

func TestEveryBlockerIsShownAndIdenticalPodsAreCounted(t *testing.T) {
	input := twoNodes
	says := []string{"30 bare pods like shop/build-0 on n2"}
	for i := range 30 {
		name := fmt.Sprint("app", i)
		input += joined(running{name: fmt.Sprint("build-", i), node: "n2"}, member(name, "", running{}), dumpedBudget(name, "", "minAvailable: 1", "app: "+name))
		says = append(says, "shop/"+name+"-0 on n1")
	}
	for _, format := range []string{"text", "markdown", "html"} {
		_, text, _ := run(t, input, "drain", "-", "-o", format)
		wording{Says: says}.check(t, text)
	}
}

func TestAGroupsNameStaysText(t *testing.T) {
	input := twoNodes + noBudgets + member("web", `, labels: {team: "<b>[x](y) @all"}`, running{})
	for _, format := range []string{"markdown", "html"} {
		_, text, _ := run(t, input, "drain", "-", "--group-by", "team", "-o", format)
		wording{Says: []string{`team: &(#60|lt);b`}, SaysNot: []string{`<b>.?\[x`}}.check(t, text)
	}
}
