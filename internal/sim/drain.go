package sim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// DrainPlan is one `kubectl drain --ignore-daemonsets` for each of some nodes.
type DrainPlan struct {
	// Nodes, and those that Labels picks, are drained at once.
	Nodes                 []string
	Labels                *manifest.Selector
	Force, DeleteEmptyDir bool
	// UnderWay, if set, says how far each Pod has come, for a drain that has already begun.
	UnderWay func(*cluster.Pod) Moment
	// Progress, if set, is told how much is done, from 0 to 1.
	Progress func(float64)
}

// EachNode reports whether no node is picked, so that every one is rehearsed on its own.
func (p DrainPlan) EachNode() bool { return len(p.Nodes) == 0 && p.Labels == nil }

// wholeWorld is the one environment of the input, with every pod on a node.
func (s *Simulator) wholeWorld() (*world, error) {
	c := s.cluster
	if first, second := c.FirstVariants(); first != nil {
		return nil, fmt.Errorf("%s is defined at both %s and %s; give one environment at a time", first.ID(), first.At, second.At)
	}
	if !s.HasNodes() && len(c.NodeNamesOfPods()) == 0 {
		return nil, errors.New("the input has no Nodes; add them (kubectl get nodes,deploy,rs,sts,ds,pods,pdb,hpa -A -o yaml), or give --node-count")
	}
	total := 0
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		total += w.Running
	}
	if err := checkSize(total, 0); err != nil {
		return nil, err
	}
	return s.placedWorld(nil)
}

// Drain rehearses a drain.
func (s *Simulator) Drain(ctx context.Context, plan DrainPlan) (result.Maintenance, error) {
	out := emptyReport()
	w, err := s.wholeWorld()
	if err != nil {
		return out, err
	}
	nodes, err := w.nodesOf(plan)
	if err != nil {
		return out, err
	}
	rehearsals := [][]*node{nodes}
	if plan.EachNode() {
		rehearsals = slices.Collect(slices.Chunk(nodes, 1))
	}
	book, slowest := ledger{}, kubelet.Paced{}
	for i, together := range rehearsals {
		for _, pace := range []kubelet.Pace{kubelet.Typical, kubelet.Fast, kubelet.Slow} {
			m := newMaintenance(w, pace, rules{force: plan.Force, deleteEmptyDir: plan.DeleteEmptyDir, retry: kubectlRetry, underWay: plan.UnderWay},
				pace == kubelet.Typical && !plan.EachNode())
			took, err := m.drainTogether(ctx, together)
			if err == nil && pace == kubelet.Typical {
				m.report(&out, m.blockers())
				book.add(m)
			}
			if m.restore(); err != nil {
				return out, err
			}
			if took == never {
				break
			}
			slowest[pace] = max(slowest[pace], took)
		}
		if plan.Progress != nil {
			plan.Progress(float64(i+1) / float64(len(rehearsals)))
		}
	}
	out.BlockersAtFloor = w.blockersAtFloor(nodes)
	out.Workloads = w.disruptions(book, exposure{atOnce: len(rehearsals[0]), placementKnown: func(g *group) bool { return g.pods[0].source != nil }})
	if len(out.Blockers) > 0 {
		out.Outcome = result.Blocked
	} else {
		out.Seconds = spanning(slowest)
	}
	return out, nil
}

// spanning is the window of three runs. A slower pace can finish sooner, by just catching a retry.
func spanning(took kubelet.Paced) *result.Window {
	finite := slices.DeleteFunc(slices.Clone(took[:]), func(seconds float64) bool { return seconds == never || seconds == 0 })
	finite = append(finite, took[kubelet.Typical])
	return kubelet.Window(slices.Min(finite), took[kubelet.Typical], slices.Max(finite))
}

// nodesOf returns the nodes that a plan drains, in name order.
func (w *world) nodesOf(plan DrainPlan) ([]*node, error) {
	if plan.EachNode() {
		return slices.SortedFunc(slices.Values(w.nodes), byName), nil
	}
	names := slices.Clone(plan.Nodes)
	for _, n := range w.nodes {
		if plan.Labels != nil && plan.Labels.Matches(n.Labels) {
			names = append(names, n.Name)
		}
	}
	if plan.Labels != nil && len(names) == len(plan.Nodes) {
		return nil, w.noneSelected("-l", plan.Labels)
	}
	var nodes []*node
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if w.byName[name] == nil {
			return nil, NoSuchNode(name, slices.Sorted(maps.Keys(w.byName)))
		}
		nodes = append(nodes, w.byName[name])
	}
	return nodes, nil
}

// NoSuchNode is the error for a name that is not among the known ones.
func NoSuchNode(name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no node %q: the input has none", name)
	}
	nearest, _ := words.Nearest(name, known)
	return fmt.Errorf("there is no node %q among the %d of the input; did you mean %s?", name, len(known), nearest)
}

// drainTogether cordons all the nodes and then drains them at once. It returns the time taken, which is never if it is blocked.
func (m *maintenance) drainTogether(ctx context.Context, nodes []*node) (float64, error) {
	took := never
	if m.underWay != nil {
		m.wakeUnsettled()
		m.roomChanged()
	}
	m.drainBatch(nodes, func() { took = m.now })
	err := m.finish(ctx)
	return took, err
}

// drainBatch calls back when the last of some nodes is drained, and charges the wait to what held that one.
func (m *maintenance) drainBatch(nodes []*node, then func()) {
	left := len(nodes)
	for _, n := range nodes {
		m.drain(n, func(d *nodeDrain) {
			if left--; left == 0 {
				m.charge(d)
				then()
			}
		})
	}
}
