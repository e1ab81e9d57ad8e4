package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// finding is a blocker being worded.
type finding struct{ result.Blocker }

func about(p *pod, cause, format string, args ...any) *finding {
	b := result.Blocker{Namespace: p.shape.namespace, Pod: p.first().name, Cause: cause, Reason: fmt.Sprintf(format, args...), Object: p.group.workload.Ref()}
	if n := cmp.Or(p.node, p.first().node); n != nil {
		b.Node = n.Name
	}
	return &finding{b}
}

func fieldAt(at manifest.Place, value any) *result.Field {
	if at.Path == "" {
		return nil
	}
	return new(at.Field(value))
}

func (f *finding) at(place manifest.Place, value any) *finding {
	f.Field = fieldAt(place, value)
	return f
}

func (f *finding) under(b *budget) *finding {
	f.Object = b.Ref()
	if limit := b.Limit(); limit.Written {
		return f.at(limit.Place, limit.Value)
	}
	return f.at(b.Spec, "no limit")
}

func (f *finding) remedy(format string, args ...any) result.Blocker {
	f.Remedy = fmt.Sprintf(format, args...)
	return f.Blocker
}

// blockers names what holds each node that is not drained.
func (m *maintenance) blockers() []result.Blocker {
	var all []result.Blocker
	for _, d := range m.drains {
		overdue := m.timeout == 0 || m.now >= d.began+m.timeout
		if d.done || m.gaveUpAt > 0 && !overdue {
			continue
		}
		m.enter(d.node, "blocked")
		for _, e := range d.evictions {
			switch p := e.pod; {
			case d.refusedOutright:
				if p.isBare() && !m.force || p.hasLocalData() && !m.deleteEmptyDir {
					all = append(all, m.localLoss(p, false))
				}
			case !e.granted:
				all = append(all, m.refusal(p))
			case !e.seenGone:
				grace := p.shape.app.Grace
				all = append(all, about(p, "slow-shutdown", "It takes %s to stop, and the drain times out after %s.",
					words.Seconds(m.gone(p.shape, m.pace)), words.Seconds(m.timeout)).at(grace.Place, grace.Value).
					remedy("Raise the drain timeout, or shorten the shutdown."))
			}
		}
	}
	return all
}

// giveUp fails the upgrade. What is under way still plays out.
func (m *maintenance) giveUp() {
	m.gaveUpAt = m.now
	m.blockedBy = m.blockers()
	m.logNode("blocked", nil, "The upgrade fails").because("a drain has reached its timeout of %s", words.Seconds(m.timeout))
}

// localLoss is a bare pod or one with an emptyDir, which either blocks a drain or is lost to it.
func (m *maintenance) localLoss(p *pod, evicted bool) result.Blocker {
	dir := p.shape.app.EmptyDir
	switch {
	case p.isBare() && evicted:
		return about(p, "bare-pod", "It has no controller, so nothing recreates it.").at(p.group.workload.At, p.name).remedy("Run it under a Deployment or a Job.")
	case p.isBare() && !m.force:
		return about(p, "bare-pod", "It has no controller, so kubectl evicts nothing from the node.").at(p.group.workload.At, p.name).
			remedy("Give --force, and it is gone for good; or run it under a Deployment or a Job.")
	case evicted:
		return about(p, "empty-dir", "The data in its emptyDir is deleted.").at(dir, "{}").remedy("Use a PersistentVolumeClaim if the data matters.")
	default:
		return about(p, "empty-dir", "It has an emptyDir volume, so kubectl evicts nothing from the node.").at(dir, "{}").
			remedy("Give --delete-emptydir-data, if that data can go; that also shows what would block next.")
	}
}

func (m *maintenance) forcedOut(e *eviction) result.Blocker {
	b := m.refusal(e.pod)
	b.Cause, b.Reason = "forced-out", fmt.Sprintf("It is deleted at the drain timeout of %s, whatever its budget. %s", words.Seconds(m.timeout), b.Reason)
	return b
}

// refusal says why the eviction API does not let a pod go.
func (m *maintenance) refusal(p *pod) result.Blocker {
	budgets := p.shape.budgets
	b := budgets[0]
	if len(budgets) > 1 {
		f := about(p, "budget-overlap", "Budgets %q and %q both select it, and the eviction API refuses such a pod.", b.Name, budgets[1].Name)
		return f.under(budgets[1]).at(budgets[1].Selector.Place, budgets[1].Selector).remedy("Delete one of the budgets, or narrow its selector.")
	}
	status := b.status()
	whole := status.Census
	if whole.Healthy = whole.Pods; b.scale > 0 {
		whole.Healthy = b.scale
	}
	whole.Pods = whole.Healthy
	switch best := cluster.Allow(b.Budget, whole); {
	case status.Failed:
		return about(p, "budget-cannot-count", "Budget %q: %s.", b.Name, status.Sum(b.Budget)).under(b).at(b.Selector.Place, b.Selector).
			remedy("Narrow the selector, or use a whole number for minAvailable.")
	case best.Allowed == 0:
		return allowsNone(p, b, best)
	case !p.ready:
		return about(p, "unhealthy-pod", "It is not ready, and budget %q holds such pods until enough others are healthy: %s.", b.Name, status.Sum(b.Budget)).
			under(b).at(b.UnhealthyPolicy.Place, b.UnhealthyPolicy.Value).remedy("Set unhealthyPodEvictionPolicy: AlwaysAllow, or mend the pods.")
	default:
		return m.shortfall(p, b, status)
	}
}

func allowsNone(p *pod, b *budget, status cluster.Allowance) result.Blocker {
	w := p.group.workload
	if a := w.Autoscaler; a != nil && p.group.scale <= w.Count.Value {
		return about(p, "budget-allows-none", "Budget %q allows no eviction while %s %q is at its floor: %s.", b.Name, a.Kind, a.Name, status.Sum(b.Budget)).
			under(b).remedy("Use maxUnavailable: 1, or raise the autoscaler's floor.")
	}
	return about(p, "budget-allows-none", "Budget %q allows no eviction even with every pod healthy: %s.", b.Name, status.Sum(b.Budget)).
		under(b).remedy("Use maxUnavailable: 1, or add a replica first.")
}

// shortfall explains a budget that is spent by pods that do not come back, or not soon enough.
func (m *maintenance) shortfall(p *pod, b *budget, status cluster.Allowance) result.Blocker {
	spent := fmt.Sprintf("Budget %q is spent (%s)", b.Name, status.Sum(b.Budget))
	owners := slices.SortedFunc(maps.Keys(b.owners), func(x, y *group) int { return cmp.Compare(x.workload.ID(), y.workload.ID()) })
	for _, g := range owners {
		pods, u := g.pods, m.upkeep[g]
		if u != nil {
			pods = u.members
		}
		for _, other := range pods {
			if !other.active() || other.ready || !slices.Contains(other.shape.budgets, b) {
				continue
			}
			if f, remedy := m.whyNotReady(p, other, spent); f != nil {
				f.Object = g.workload.Ref()
				return f.remedy("%s", remedy)
			}
		}
		if u != nil && u.refusal != nil {
			f := about(p, "replacement-refused", "%s, and a replacement is refused: %s.", spent, u.quotaReason(u.refusal, u.latest))
			f.Object = u.refusal.Ref()
			return f.at(u.refusal.Hard.Place, u.refusal.Format(u.refusal.Hard.Value)).remedy("Raise the quota.")
		}
	}
	if m.timeout == 0 {
		return about(p, "too-few-pods", "%s, and no other pod is on its way.", spent).under(b).remedy("Bring the missing pods back, or loosen the budget.")
	}
	return about(p, "budget-too-slow", "%s, and the replacements do not get ready within the drain timeout of %s.", spent, words.Seconds(m.timeout)).
		under(b).remedy("Raise the drain timeout or the budget's maxUnavailable, or drain fewer nodes at once.")
}

// whyNotReady blames a pod under the same budget, unless it is merely starting.
func (m *maintenance) whyNotReady(held, other *pod, spent string) (*finding, string) {
	switch life := m.life(other.shape, m.pace); {
	case other.node == nil:
		verdict, field := m.whyUnplaced(other)
		if m.underWay != nil && other.source != nil && other.source.Status.Unplaced != nil {
			verdict = other.source.Status.Unplaced.Gist() // the scheduler sees what the input may lack
		}
		return about(held, "replacement-unschedulable", "%s, and a replacement cannot be placed (%s).", spent, verdict).at(field, ""),
			"Add a node that it fits on, or loosen what rules the others out."
	case other.origin == nil && other.source != nil:
		return about(held, "other-pod-unready", "%s, as pod %s is not ready.", spent, other.name).at(other.source.At, other.name),
			"Mend or delete that pod, or add a replica."
	case life.Trouble != "":
		return about(held, "replacement-never-ready", "%s, and a replacement never gets ready: %s.", spent, life.Trouble).at(other.shape.app.At, ""),
			"Mend the pod template; `rollcast check` says how."
	}
	return nil, ""
}

// stranded lists the replacements that are left Pending when all is over.
func (m *maintenance) stranded() []result.Blocker {
	var all []result.Blocker
	verdicts, fields := map[*shape]string{}, map[*shape]manifest.Place{}
	for _, p := range m.pending {
		if !p.active() || p.origin == nil {
			continue
		}
		if verdicts[p.shape] == "" {
			verdicts[p.shape], fields[p.shape] = m.whyUnplaced(p)
		}
		all = append(all, about(p, "left-pending", "Its replacement cannot be placed (%s).", verdicts[p.shape]).at(fields[p.shape], "").
			remedy("Add a node that it fits on first."))
	}
	return all
}

// blockersAtFloor lists the pods on some nodes whose budget allows evictions now, and none at its autoscaler's floor.
func (w *world) blockersAtFloor(nodes []*node) []result.Blocker {
	all := []result.Blocker{}
	for _, n := range nodes {
		for _, p := range slices.SortedFunc(slices.Values(n.pods), byAge) {
			workload := p.group.workload
			if !p.active() || len(p.shape.budgets) != 1 || workload.CountFrom != cluster.FromAutoscaler || p.group.scale <= workload.Count.Value {
				continue
			}
			b := p.shape.budgets[0]
			if floor := b.declared.AtRest(); floor.Allowed == 0 && b.status().Allowed > 0 {
				a := workload.Autoscaler
				all = append(all, about(p, "budget-at-floor", "Budget %q allows evictions at today's %s, and none once %s %q is at its floor: %s.",
					b.Name, words.Count(p.group.scale, "replica"), a.Kind, a.Name, floor.Sum(b.Budget)).
					under(b).remedy("Use maxUnavailable: 1, or raise the autoscaler's floor."))
			}
		}
	}
	return all
}
