package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// ledger gathers what one or several runs did to each workload, keeping the worst.
type ledger map[*group]*entry

type entry struct {
	result.Disruption
	forced bool
}

func (l ledger) add(m *maintenance) {
	for _, u := range m.touched {
		e := l.of(u.group)
		e.Evictions, e.HoldsFor, e.forced = e.Evictions+u.evictions, e.HoldsFor+u.holdsFor, e.forced || u.forced > 0
		u.leastReady.lower(&e.MinReady, &e.MinReadyFor, u.atStart.ready)
		u.leastAvailable.lower(&e.MinAvailable, &e.MinAvailableFor, u.atStart.available)
		u.leastServing.lower(&e.MinServing, &e.MinServingFor, u.atStart.serving)
		e.Down = e.Down || u.wentDown()
	}
}

func (u *upkeep) wentDown() bool {
	return u.leastServing.value == 0 && u.atStart.serving > 0 && u.serves()
}

// serves reports whether it matters that some pod of the workload is up at every moment.
func (g *group) serves() bool { return g.workload.Kind != manifest.PodKind && !unscalable(g.workload) }

// of starts a workload's entry from its pods at rest. Call it only outside a run, or through add.
func (l ledger) of(g *group) *entry {
	if l[g] == nil {
		rest, none := g.atRest, new(0.0)
		l[g] = &entry{Disruption: result.Disruption{
			Object: g.workload.Ref(), Replicas: rest.count, Causes: []result.Cause{},
			MinReady: rest.ready, MinAvailable: rest.available, MinServing: rest.serving,
			MinReadyFor: none, MinAvailableFor: none, MinServingFor: none,
		}}
	}
	return l[g]
}

// lower records a low if it is worse than the one known.
func (l low) lower(value *int, seconds **float64, atStart int) {
	lasts := new(kubelet.Round(l.seconds))
	if l.since >= 0 {
		lasts = nil
	}
	longer := *seconds != nil && (lasts == nil || *lasts > **seconds)
	if l.value < *value || l.value == *value && l.value < atStart && longer {
		*value, *seconds = l.value, lasts
	}
}

// exposure is what makes a workload's fate a matter of placement.
type exposure struct {
	// atOnce is how many nodes are drained together, and placementKnown whether the input says where pods are.
	atOnce         int
	placementKnown func(*group) bool
	// unlucky holds the workloads that go down when the scheduler's ties go against them.
	unlucky map[*group]bool
}

// disruptions lists every workload that has pods, with the world at rest.
func (w *world) disruptions(l ledger, x exposure) []result.Disruption {
	all := []result.Disruption{}
	missed := w.missedWorkloads()
	for _, g := range w.groups {
		if g.atRest.count == 0 || g.workload.Kind == mirrorOwner || !w.cluster.Reports(&g.workload.Object) {
			continue
		}
		e := l.of(g)
		e.HoldsFor = kubelet.Round(e.HoldsFor)
		if e.Evictions > 0 && g.serves() {
			e.Causes, e.Luck = w.causes(g, e, missed[g], x)
		}
		all = append(all, e.Disruption)
	}
	return all
}

// nearMiss is a budget that selects nothing, and how it misses the workload that it was probably meant for.
type nearMiss struct {
	budget *manifest.Budget
	how    []string
}

func (w *world) missedWorkloads() map[*group]*nearMiss {
	missed := map[*group]*nearMiss{}
	for _, b := range w.cluster.Budgets {
		if len(b.Selected) == 0 && b.OtherPods == 0 {
			if nearest, how := w.cluster.NearestTo(b); nearest != nil && len(how) > 0 {
				missed[w.groupOf[nearest]] = &nearMiss{b.Budget, how}
			}
		}
	}
	return missed
}

// causes says why a workload's counts fall to 0, or could with other luck.
func (w *world) causes(g *group, e *entry, missed *nearMiss, x exposure) (causes []result.Cause, luck bool) {
	gap := w.gap(g, e, missed)
	// Drained one at a time, nodes never hold two pods that may not share one.
	apart := x.atOnce < e.Replicas && g.workload.SelfAntiAffinity() != nil
	luck = !e.Down && e.MinServing > 0 && (x.unlucky[g] || gap != nil && !apart && !x.placementKnown(g))
	causes = []result.Cause{}
	if gap != nil && (e.Down || luck) {
		causes = append(causes, *gap)
	}
	if wait := g.workload.MinReady; e.MinAvailable == 0 && e.MinReady > 0 && wait.Value > 0 {
		causes = append(causes, cause("min-ready-seconds", fieldAt(wait.Place, wait.Value),
			"Nothing, if the pods can serve once ready. If they cannot, make the readiness probe say so.",
			"The budget held, with %d ready. It counts ready pods and ignores minReadySeconds (%ds), so available, which some dashboards show, falls to 0.",
			e.MinReady, wait.Value))
	}
	return causes, luck
}

func cause(id string, field *result.Field, remedy, format string, args ...any) result.Cause {
	return result.Cause{Cause: id, Reason: fmt.Sprintf(format, args...), Field: field, Remedy: remedy}
}

// gap finds the hole in a workload's protection, or returns nil if a budget keeps a pod of it serving.
func (w *world) gap(g *group, e *entry, missed *nearMiss) *result.Cause {
	workload := g.workload
	example := g.pods[max(slices.IndexFunc(g.pods, func(p *pod) bool { return p.active() }), 0)]
	budgets, main := example.shape.budgets, workload.App.Main
	var found result.Cause
	switch {
	case e.forced:
		found = cause("forced-out", nil, "Mend what holds the eviction.", "Its pods were deleted at the drain timeout, whatever their budget.")
	case e.Replicas == 1:
		found = cause("single-pod", fieldAt(workload.Count.Place, 1), "Run 2 or more, under a budget.", "It has one pod, and a drain never starts another first.")
	case len(budgets) == 0 && missed != nil:
		b := missed.budget
		found = cause("selector-misses", fieldAt(b.Selector.Place, b.Selector), "Make the selector match the pod template's labels.",
			"Budget %q was not ignored: it selects none of these pods (%s).", b.Name, strings.Join(missed.how, "; "))
	case len(budgets) == 0:
		found = cause("no-budget", nil, "Add a PodDisruptionBudget with maxUnavailable: 1.", "No budget selects its pods, so nothing makes a drain wait for their replacements.")
	case budgets[0].status().Allowed >= g.atRest.ready:
		b := budgets[0]
		found = cause("budget-allows-all", fieldAt(b.Limit().Place, b.Limit().Value), "Use maxUnavailable: 1.",
			"Budget %q lets all its pods go at once: %s.", b.Name, b.status().Sum(b.Budget))
		if len(b.owners) > 1 {
			found = cause("budget-shared", fieldAt(b.Selector.Place, b.Selector), "Give each workload a budget of its own.",
				"Budget %q held, but other workloads' pods satisfy it: %s.", b.Name, b.status().Sum(b.Budget))
		}
	case main != nil && !main.ProbedForReady() && workload.App.Times(main).Startup.Max > 0:
		found = cause("no-readiness-probe", fieldAt(main.At.Child("readinessProbe"), "none"), "Add a readiness probe.",
			"Budget %q held, but with no readiness probe a replacement counts as ready at once, and needs %s before it can serve.",
			budgets[0].Name, workload.App.Times(main).Startup)
	case e.Down:
		found = cause("too-few-healthy", nil, "Mend the pods that are not ready.", "Only %s of it served to begin with.", words.Count(g.atRest.serving, "pod"))
	default:
		return nil
	}
	return &found
}

// report words a finished run, but for the workloads, which need the world back at rest.
func (m *maintenance) report(out *result.Maintenance, blockers []result.Blocker) {
	out.Blockers, out.Lost = append(out.Blockers, blockers...), append(out.Lost, m.lost...)
	if len(blockers) == 0 {
		out.Lost = append(out.Lost, m.stranded()...)
	}
	for _, d := range m.drains {
		lane := m.lanes[d.node]
		if lane.Outcome = result.Blocked; d.done {
			lane.Outcome, lane.Seconds = result.Complete, new(kubelet.Round(d.ended-d.began))
		}
		for _, e := range d.evictions {
			if e.granted {
				lane.Evictions++
			}
		}
	}
	for _, u := range m.touched {
		out.Evictions += u.evictions
	}
	for _, n := range m.laneOrder {
		out.Nodes = append(out.Nodes, *m.lanes[n])
	}
	out.Timeline = append(out.Timeline, m.steps...)
}

// NotPlayed is the report of maintenance that could not be simulated.
func NotPlayed(reason string) result.Maintenance {
	out := emptyReport()
	out.Outcome = result.NotForecast
	out.Reason = reason
	out.BlockersAtFloor = []result.Blocker{}
	out.Workloads = []result.Disruption{}
	return out
}

func emptyReport() result.Maintenance {
	return result.Maintenance{
		Outcome: result.Complete, Blockers: []result.Blocker{}, Lost: []result.Blocker{}, Nodes: []result.Node{}, Timeline: []result.NodeStep{},
	}
}

// charge puts the length of a drain down to the workload whose pod left last.
func (m *maintenance) charge(d *nodeDrain) {
	if d.last != nil {
		m.upkeepOf(d.last.group).holdsFor += d.ended - d.began
	}
}

func byName(a, b *node) int { return cmp.Compare(a.Name, b.Name) }
