package workload

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/sim/engine"
)

// ranking is what a set's pods were last put in order by. A rollout scales a set down about once for each pod,
// so only those are moved whose node has gained or lost a pod since.
type ranking struct {
	byNode bool
	// crowding counts the workload's pods on each node that the set has one on.
	crowding map[*engine.Node]int
	// seen is how much of the workload's changedNodes is taken in.
	seen int
}

// rankForDeletion moves the pods to delete to the end, as ActivePodsWithRanks orders them: unplaced, then not
// ready, then on the nodes with most pods of the workload, then ready most recently.
func (rs *replicaSet) rankForDeletion(count int) {
	const tooManyToRankByNode = 2000
	byNode := rs.workload.run.State.HasNodes() && len(rs.pods) <= tooManyToRankByNode
	allAvailable := rs.revision.Tally.Available-rs.leavingAvailable == len(rs.pods)
	if count == len(rs.pods) || allAvailable && !byNode {
		return
	}
	if rs.ranking == nil || rs.ranking.byNode != byNode {
		rs.rankAll(byNode)
		return
	}
	for _, node := range rs.workload.changedNodes[rs.ranking.seen:] {
		rs.rankAgainOn(node)
	}
	rs.ranking.seen = len(rs.workload.changedNodes)
}

func (rs *replicaSet) rankAll(byNode bool) {
	rs.ranking = &ranking{byNode: byNode, seen: len(rs.workload.changedNodes)}
	if byNode {
		rs.ranking.crowding = map[*engine.Node]int{}
		rs.workload.logsNodes = true
	}
	ranks := make([]rank, len(rs.pods))
	for i, pod := range rs.pods {
		ranks[i].pod = pod
		if byNode {
			ranks[i].crowding = pod.Workload.PodsOn(pod.Node)
			rs.ranking.crowding[pod.Node] = ranks[i].crowding
		}
	}
	slices.SortFunc(ranks, keptFirst)
	for i, ranked := range ranks {
		rs.pods[i] = ranked.pod
	}
}

func (rs *replicaSet) rankAgainOn(node *engine.Node) {
	crowding := rs.ranking.crowding
	now := rs.workload.Pods.Workload.PodsOn(node)
	if before, hasPods := crowding[node]; !hasPods || before == now {
		return
	}
	order := func(a, b *engine.Pod) int {
		return keptFirst(rank{pod: a, crowding: crowding[a.Node]}, rank{pod: b, crowding: crowding[b.Node]})
	}
	var moved []*engine.Pod
	for _, pod := range node.Pods {
		if pod.Revision != rs.revision {
			continue
		}
		if i, isKept := slices.BinarySearchFunc(rs.pods, pod, order); isKept {
			rs.pods = slices.Delete(rs.pods, i, i+1)
			moved = append(moved, pod)
		}
	}
	crowding[node] = now
	for _, pod := range moved {
		i, _ := slices.BinarySearchFunc(rs.pods, pod, order)
		rs.pods = slices.Insert(rs.pods, i, pod)
	}
}

// rank is a pod with the number of its workload's pods on its node.
type rank struct {
	pod      *engine.Pod
	crowding int
}

func keptFirst(x, y rank) int {
	a := x.pod
	b := y.pod
	return cmp.Or(trueFirst(a.Started, b.Started), trueFirst(a.Ready, b.Ready), x.crowding-y.crowding, cmp.Compare(a.ReadyAt, b.ReadyAt), engine.ByAge(a, b))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
