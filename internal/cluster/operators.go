package cluster

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

// Operator is a controller that is known to keep budgets, or to answer evictions, so that it can act before a pod goes.
// None is simulated. What is said of each is from its project's documents or source.
type Operator struct {
	Name string
	// OnDrain follows the name, and says what it does when a node is drained. Check is a sentence on what to look at beforehand.
	OnDrain string
	Check   string
	// Paces is set if it makes each eviction wait for the application to recover from the one before.
	Paces bool
	// RunsSinglePods is set if each of its objects has one pod, so that more replicas are no remedy.
	RunsSinglePods bool
	// Webhook is the name of its webhook on evictions, if it has one.
	Webhook string
	// GuardsPods is set if that webhook is always installed, and answers for every pod that the operator owns.
	GuardsPods bool

	// group is the API group of its custom resources, which own its pods and most of its budgets.
	group string
	// label marks its pods.
	label string
	// marks recognises a budget of its own that has no owner.
	marks func(*Budget) bool
	// stance says what it does about one of its budgets.
	stance func(*Cluster, *Budget) Stance
}

// Answer is what an operator does about a budget that refuses an eviction.
type Answer int

// The answers.
const (
	// Leaves means nothing: the budget works as any other.
	Leaves Answer = iota
	// Lifts means that it moves the pod itself, or lets it go once that is safe.
	Lifts
	// MayLift depends on settings that the input does not show.
	MayLift
	// Holds means that it keeps refusing, so that the drain really blocks.
	Holds
)

// Stance is an operator's Answer. For Holds, Why and Remedy explain it: editing the budget is no remedy, as the operator writes it back.
type Stance struct {
	Answer Answer
	Why    string
	Remedy string
}

var operators = []*Operator{
	{
		Name:    "CloudNativePG",
		OnDrain: "switches the primary over to a replica once its node is cordoned, and the old primary then leaves as a replica",
		Check:   "Check that the operator runs, and that a replica on another node is ready.",
		group:   "postgresql.cnpg.io",
		label:   "cnpg.io/cluster",
		marks:   func(b *Budget) bool { return b.requires("cnpg.io/instanceRole", "primary") },
		stance:  cloudNativePG,
	},
	{
		Name:    "Zalando Postgres",
		OnDrain: "moves the master off a cordoned node, but only if that node lacks the configured node_readiness_label; with none configured it never does",
		Check:   "Check node_readiness_label in the operator's configuration, or switch over with patronictl before the drain.",
		group:   "acid.zalan.do",
		label:   "spilo-role",
		marks:   func(b *Budget) bool { return b.requires("spilo-role", "master") || b.requires("spilo-role", "primary") },
		stance:  always(MayLift),
	},
	{
		Name:    "Strimzi",
		OnDrain: "restarts the pod itself, whatever the budget, after its Drain Cleaner has seen the eviction",
		Check:   "Check that the Drain Cleaner and the cluster operator run, and that every partition has enough replicas in sync.",
		Webhook: drainCleaner,
		group:   "strimzi.io",
		label:   "strimzi.io/cluster",
		marks:   func(b *Budget) bool { return b.requires("strimzi.io/cluster", "") },
		stance:  strimzi,
	},
	{
		Name:           "Longhorn",
		OnDrain:        "deletes the budget once the node's volumes are detached and each has a healthy replica elsewhere",
		Check:          "Check that no volume has its last healthy replica on the node, as that blocks under the default node-drain-policy.",
		RunsSinglePods: true,
		group:          "longhorn.io",
		label:          "longhorn.io/component",
		marks:          func(b *Budget) bool { return b.requires("longhorn.io/component", "instance-manager") },
		stance:         always(Lifts),
	},
	{
		Name:    "Rook Ceph",
		OnDrain: "frees the failure domain of the first OSD that goes, and locks the others until Ceph is clean again",
		Check:   "Check that all placement groups are active+clean, and allow for Ceph's recovery after each failure domain.",
		Paces:   true,
		group:   "ceph.rook.io",
		label:   "ceph-osd-id",
		marks:   isCephOSDs,
		stance:  rookCeph,
	},
	{
		Name:    "ECK",
		OnDrain: "allows one eviction while Elasticsearch is green and none otherwise, so each waits for shards to recover",
		Check:   "Check that the cluster's health is green, and allow for the recovery of shards after each pod.",
		Paces:   true,
		group:   "elasticsearch.k8s.elastic.co",
		label:   elasticCluster,
		marks: func(b *Budget) bool {
			return b.requires(elasticCluster, "") && strings.HasSuffix(b.Name, "-es-default")
		},
		stance: elastic,
	},
	{
		Name:           "KubeVirt",
		OnDrain:        "goes by the machine's evictionStrategy: LiveMigrate refuses the eviction until the machine has migrated, and for ever if it cannot",
		Check:          "Check each machine's evictionStrategy and its LiveMigratable condition.",
		Webhook:        "virt-launcher-eviction-interceptor.kubevirt.io",
		GuardsPods:     true,
		RunsSinglePods: true,
		group:          "kubevirt.io",
		label:          "kubevirt.io/created-by",
		marks:          func(b *Budget) bool { return b.requires("kubevirt.io/created-by", "") },
		stance:         always(Lifts),
	},
}

func always(answer Answer) func(*Cluster, *Budget) Stance {
	return func(*Cluster, *Budget) Stance { return Stance{Answer: answer} }
}

func cloudNativePG(c *Cluster, b *Budget) Stance {
	// Older releases call the label role.
	if !b.requires("cnpg.io/instanceRole", "primary") && !b.requires("role", "primary") {
		return Stance{}
	}
	instances := c.podsBeside(b, "cnpg.io/cluster")
	// Poolers and the Jobs that set an instance up carry the cluster's label too.
	instances = slices.DeleteFunc(instances, func(p *Pod) bool { return p.Owner == nil || p.Owner.Kind != "Cluster" })
	if len(instances) != 1 {
		return Stance{Answer: Lifts}
	}
	return Stance{
		Answer: Holds,
		Why:    "CloudNativePG has no replica to switch over to.",
		Remedy: "Raise the Cluster's instances to 2, or set its enablePDB to false and accept the downtime.",
	}
}

const drainCleaner = "strimzi-drain-cleaner.strimzi.io"

func strimzi(c *Cluster, b *Budget) Stance {
	isCleaner := func(webhook *manifest.Webhook) bool { return webhook.Name == drainCleaner }
	switch {
	case c.Runs("drain-cleaner") != nil || slices.ContainsFunc(c.Set.Webhooks(), isCleaner):
		return Stance{Answer: Lifts}
	case b.AtRest().Allowed > 0:
		return Stance{}
	}
	return Stance{
		Answer: Holds,
		Why:    "The input shows no Strimzi Drain Cleaner to move the pod.",
		Remedy: "Install the Drain Cleaner, or set maxUnavailable to 1 in the Kafka resource's podDisruptionBudget template.",
	}
}

func isCephOSDs(b *Budget) bool {
	return b.Name == "rook-ceph-osd" || strings.HasPrefix(b.Name, "rook-ceph-osd-")
}

func rookCeph(_ *Cluster, b *Budget) Stance {
	if isCephOSDs(b) {
		return Stance{Answer: Lifts}
	}
	return Stance{} // the monitors', for one
}

const elasticCluster = "elasticsearch.k8s.elastic.co/cluster-name"

func elastic(c *Cluster, b *Budget) Stance {
	pods := c.podsBeside(b, elasticCluster)
	if len(pods) < 2 || b.AtRest().Allowed > 0 {
		return Stance{Answer: Lifts}
	}
	for _, role := range []string{"master", "data", "ingest"} {
		holders := 0
		for _, pod := range pods {
			if pod.Labels["elasticsearch.k8s.elastic.co/node-"+role] == "true" {
				holders++
			}
		}
		if holders == 1 {
			return Stance{
				Answer: Holds,
				Why:    "ECK allows no eviction while Elasticsearch has only one " + role + " node.",
				Remedy: "Add a second " + role + " node, or set podDisruptionBudget in the Elasticsearch resource.",
			}
		}
	}
	return Stance{Answer: Lifts}
}
