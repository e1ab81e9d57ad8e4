package rules

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var selectorTooBroad = Rule{
	ID: "selector-too-broad", Severity: result.Warning, check: checkSelectorTooBroad,
	Doc: Doc{
		Summary: "A budget or a Service also selects pods that it was not meant for.",
		Symptoms: []string{
			"jobs.batch does not implement the scale subresource",
			"connection refused on some requests while a Job runs",
		},
		Why: "A Service sends requests to a Job's pod like any other. A Job's pod makes a budget with maxUnavailable or a " +
			"percentage fail, so that it allows nothing. A budget over unrelated workloads lets the pods of one stand in " +
			"for all those of another.",
		Fires: "A budget or a Service selects Job or CronJob pods as well as a workload's, or a budget selects workloads " +
			"whose main containers run different images.",
		Quiet: "The workloads share an image repository, as stable and canary do; the Service's target ports are names " +
			"that the Job does not declare; or pdb-overlap fired for the budget.",
		Fix: "Add a component label to the selector, or change a selected label on the Job.",
	},
}

func checkSelectorTooBroad(p *pass) {
	for b, workloads := range p.budgets() {
		if p.fired(&pdbOverlap, &b.Object) {
			continue
		}
		if f := p.catchesJobs(&b.Object, b.Selector, workloads); f != nil {
			if limit := b.Limit(); b.MaxUnavailable.Written || limit.Value.Percent {
				f.label(limit.Place, "cannot be worked out for a Job").note("while such a pod exists, the budget allows no eviction")
			} else {
				f.note("a running Job pod counts as healthy, so one more real pod can be evicted")
			}
		} else if first, other := unrelated(workloads); other != nil {
			p.report(&b.Object, b.Selector.Place, "budget %q pools %s, so one of them can lose every pod", b.Name, names(workloads)).
				label(first.App.Main.Image.Place, "").label(other.App.Main.Image.Place, "another application").involves(workloads...).
				help("give each workload a budget of its own, selecting a label that only it has")
		}
	}
	for _, s := range p.Cluster.Services {
		if p.fired(p.rule, &s.Object) {
			continue
		}
		if f := p.catchesJobs(&s.Object, s.Selector, reachedBy(s)); f != nil {
			f.note("while such a pod runs, it is one of the Service's endpoints")
		}
	}
}

// reachedBy leaves out the Jobs that get no port in the Service's endpoints, as they declare none of its names.
func reachedBy(s *cluster.Service) []*cluster.Workload {
	return slices.DeleteFunc(slices.Clone(s.Selected), func(w *cluster.Workload) bool {
		return w.IsBatch() && !s.Headless && !slices.ContainsFunc(s.Ports, func(port manifest.ServicePort) bool {
			return port.Target.Type == intstr.Int || slices.ContainsFunc(w.Template.Containers, func(c *manifest.Container) bool { return c.Declares(port.Target) })
		})
	})
}

func (p *pass) catchesJobs(object *manifest.Object, selector manifest.Selector, selected []*cluster.Workload) *finding {
	job := slices.IndexFunc(selected, func(w *cluster.Workload) bool { return w.IsBatch() })
	meant := slices.IndexFunc(selected, func(w *cluster.Workload) bool { return w.Rolls() })
	if job < 0 || meant < 0 {
		return nil
	}
	f := p.report(object, selector.Place, "%s selects the pods of %s as well as those of %s", name(object), name(&selected[job].Object), name(&selected[meant].Object)).
		label(selected[job].Template.Labels.Place, "these match too").involves(selected[job], selected[meant]).
		help("change one of the selected labels on the %s", selected[job].Kind)
	own := selected[meant].Template.Labels.Value
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if selected[job].Template.Labels.Value[key] != own[key] && !strings.Contains(key, "version") && !strings.Contains(key, "chart") {
			return f.help("add `%s: %s` to the selector", key, own[key])
		}
	}
	return f
}

// unrelated finds two workloads whose main containers run different images. The second is nil if there are none.
func unrelated(workloads []*cluster.Workload) (first, other *cluster.Workload) {
	for _, w := range workloads {
		switch {
		case !w.Rolls() || w.App.Main == nil:
		case first == nil:
			first = w
		case w.App.Main.Repository() != first.App.Main.Repository():
			return first, w
		}
	}
	return first, nil
}
