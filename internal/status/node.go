package status

import (
	"context"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// drain is a node that is being emptied, with the pods that must still leave it.
type drain struct {
	node *manifest.Node
	// remover is nil for a node that is only cordoned.
	remover *remover
	pods    []member
	owners  []*cluster.Workload
}

// Drains judges those of some nodes that are being emptied and still hold pods of the namespace that is shown.
// It also returns the workloads that take part.
func (j *Judge) Drains(ctx context.Context, nodes []*manifest.Node) (items []result.InFlight, moved []*cluster.Workload, err error) {
	drains := map[string]*drain{}
	for _, n := range nodes {
		if IsDraining(n) {
			drains[n.Name] = &drain{node: n, remover: removerOf(n)}
		}
	}
	if len(drains) == 0 {
		return nil, nil, nil
	}
	judged := map[*cluster.Workload][]member{}
	moments := map[*cluster.Pod]sim.Moment{}
	for _, w := range slices.Concat(j.cluster.Workloads, j.cluster.Foreign) {
		judged[w] = j.members(w)
		for _, m := range judged[w] {
			moments[m.Pod] = m.Moment
			if m.Stage == sim.Unplaced && m.trouble != nil {
				moments[m.Pod] = sim.Moment{Stage: sim.Stalled}
			}
			if drains[m.Template.NodeName.Value] == nil || w.Descriptor().StaysOnDrain {
				continue
			}
			d := drains[m.Template.NodeName.Value]
			if d.remover.leaves(m.Pod) { // it goes with the node, so it holds nothing up
				moments[m.Pod] = sim.Moment{Stage: sim.Terminating, For: float64(m.Template.Grace.Value)}
				continue
			}
			d.pods = append(d.pods, m)
			if !slices.Contains(d.owners, w) {
				d.owners = append(d.owners, w)
			}
		}
	}
	for _, n := range nodes {
		d := drains[n.Name]
		if d == nil || !slices.ContainsFunc(d.pods, func(m member) bool { return j.cluster.Shows(&m.Object) }) {
			continue
		}
		// Which flags the real drain was given is not recorded anywhere.
		played, err := j.sim.Drain(ctx, sim.DrainPlan{
			Nodes: []string{n.Name}, Force: true, DeleteEmptyDir: true, UnderWay: func(p *cluster.Pod) sim.Moment { return moments[p] },
		})
		if err != nil {
			return nil, nil, err
		}
		items = append(items, *j.drainItem(d, played, judged))
		for _, w := range d.owners {
			if played.Seconds != nil && !slices.Contains(moved, w) {
				moved = append(moved, w)
			}
		}
	}
	return items, moved, nil
}

func (j *Judge) drainItem(d *drain, played result.Maintenance, judged map[*cluster.Workload][]member) *result.InFlight {
	item := itemFor(&d.node.Object)
	item.Replicas = len(d.pods)
	stopping := 0
	arriving := 0
	for _, m := range d.pods {
		if m.Stage == sim.Terminating && m.trouble != nil {
			m.trouble.report(item)
			return item
		}
		if m.Stage == sim.Terminating {
			stopping++
		}
	}
	var broken []member
	for _, w := range d.owners {
		for _, m := range judged[w] {
			if m.trouble != nil && len(played.Blockers) > 0 && heldWith(w, played.Blockers[0]) {
				broken = append(broken, m)
			} else if m.trouble == nil && m.Stage != sim.Ready && m.Stage != sim.Terminating && len(w.Budgets) > 0 {
				arriving++
			}
		}
	}
	var held *trouble
	if len(played.Blockers) > 0 {
		held = d.refusal(played, broken)
	}
	if d.remover != nil {
		item.Evidence = append(item.Evidence, j.removal(d))
	}
	if d.remover.isKarpenter() && j.judgeAsKarpenter(d, played, held, item) {
		return item
	}
	switch {
	case held != nil:
		held.report(item)
		return item
	case arriving > 0 && stopping < len(d.pods):
		item.Reason = fmt.Sprintf("%s still to be evicted, while %s", words.Count(len(d.pods)-stopping, "pod"),
			words.Count(arriving, "replacement")+words.Plural(arriving, " starts", " start"))
	case stopping > 0:
		item.Reason = fmt.Sprintf("%d of its %s %s shutting down", stopping, words.Count(len(d.pods), "pod"), words.Plural(stopping, "is", "are"))
	case slices.ContainsFunc(d.owners, func(w *cluster.Workload) bool { return d.betweenTries(w, judged[w]) }):
		item.Reason = fmt.Sprintf("%s still to be evicted; a replacement has just got ready, and a drain tries again within %ds",
			words.Count(len(d.pods), "pod"), sim.DrainRetry)
	case d.remover != nil:
		item.Reason = fmt.Sprintf("%s is removing it, and nothing blocks the eviction of its %s", d.remover.name, words.Count(len(d.pods), "pod"))
	default:
		item.Idle = true
		item.Reason = fmt.Sprintf("it is cordoned with %s on it, and nothing would block a drain", words.Count(len(d.pods), "pod"))
		item.Evidence = append(item.Evidence, "No pod is being evicted, so there may be no drain running.")
	}
	item.SecondsLeft = played.Seconds
	return item
}

// betweenTries reports whether a workload's budget got room so lately that a running drain need not have noticed.
// Its members come oldest first.
func (d *drain) betweenTries(w *cluster.Workload, members []member) bool {
	const rounding = 1 // timestamps are whole seconds
	isHere := func(m member) bool { return m.Template.NodeName.Value == d.node.Name }
	oldest := members[slices.IndexFunc(members, isHere)]
	return len(w.Budgets) > 0 && slices.ContainsFunc(members, func(m member) bool {
		return !isHere(m) && m.Created.After(oldest.Created) && m.Stage == sim.Ready && m.For <= sim.DrainRetry+rounding
	})
}

func heldWith(w *cluster.Workload, b result.Blocker) bool {
	return w.Ref() == b.Object || w.Namespace == b.Namespace && slices.ContainsFunc(w.Pods, func(p *cluster.Pod) bool { return p.Name == b.Pod })
}

// refusal words the first blocker, with what the cluster shows of the pods that its budget waits for.
func (d *drain) refusal(played result.Maintenance, broken []member) *trouble {
	const mostListed = 5
	first := played.Blockers[0]
	verb := "refuses"
	if played.Evictions > 0 {
		verb = "is forecast to refuse"
	}
	if first.Cause == "pod-finalizer" || first.Cause == "node-not-ready" { // the eviction is allowed, and the pod stays
		return troubled(stuckTerminating, "pod %s/%s is forecast not to go once it is evicted", first.Namespace, first.Pod).
			because("%s", first.Reason).advise("%s", first.Remedy).mayPass(true)
	}
	t := troubled(budgetRefuses, "a budget %s the eviction of pod %s/%s", verb, first.Namespace, first.Pod).advise("%s", first.Remedy)
	if more := len(played.Blockers) - 1; more > 0 {
		t.reason += fmt.Sprintf(" and %d more", more)
	}
	for _, b := range played.Blockers {
		if !slices.Contains(t.evidence, b.Reason) && len(t.evidence) < mostListed {
			t.because("%s", b.Reason)
		}
	}
	if len(broken) > 0 {
		cause := broken[0].trouble
		t.podCause = cause.cause
		t.because("The budget waits because %s.", cause.reason).mayPass(cause.provisional)
	}
	retry := fmt.Sprintf("the drain just tries again every %ds", sim.DrainRetry)
	if d.remover != nil {
		retry = d.remover.name + " just tries again"
	}
	return t.because("A refused eviction leaves no event; %s.", retry).mayPass(played.Evictions > 0)
}
