package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// finding is a result being worded.
type finding struct {
	result.Finding
	// about are the objects involved, its own first. An ignore on any of them silences it.
	about []*manifest.Object
	edits []manifest.Edit
	topic string
	// unknown is set when it points at a placeholder. It is then dropped, as the real value may be fine.
	unknown bool
}

func (p *pass) report(object *manifest.Object, at document.Place, format string, args ...any) *finding {
	if at.File == nil { // a flag has no line to show
		at = object.At
	}
	target := object.At.File.Target.Name
	f := &finding{about: []*manifest.Object{object}, unknown: at.Unknown, Finding: result.Finding{
		Rule: p.rule.ID, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...), Object: object.Ref(),
		Field: at.Path, Position: at.Position(), HelmSource: object.HelmSource, Notes: []string{},
		Labels: []result.Label{at.Label()}, Target: target, Targets: []string{},
	}}
	if target != "" {
		f.Targets = []string{target}
	}
	p.findings = append(p.findings, f)
	p.firedFor[object] = true
	return f
}

// label points at a field. Fields that share a place, as defaults do, share a label.
func (f *finding) label(at document.Place, format string, args ...any) *finding {
	text := fmt.Sprintf(format, args...)
	f.unknown = f.unknown || at.Unknown
	if at.File == nil {
		return f.note("%s: %s", at.Path, text)
	}
	i := slices.IndexFunc(f.Labels, func(known result.Label) bool { return known.Position == at.Position() })
	if i < 0 {
		i = len(f.Labels)
		f.Labels = append(f.Labels, at.Label())
	}
	if f.Labels[i].Text != "" && text != "" {
		text = ", " + text
	}
	f.Labels[i].Text += text
	return f
}

// setting points at a field that a sum uses, and gives its value when that is a default.
func setting[T any](f *finding, field document.Field[T]) *finding {
	if field.Written {
		return f.label(field.Place, "")
	}
	return f.label(field.Place, "%s %v (default)", field.Key(), field.Value)
}

func (f *finding) note(format string, args ...any) *finding {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
	return f
}

func (f *finding) help(format string, args ...any) *finding {
	f.Help = fmt.Sprintf(format, args...)
	return f
}

func (f *finding) involves(workloads ...*cluster.Workload) *finding {
	for _, w := range workloads {
		f.about = append(f.about, &w.Object)
	}
	return f
}

// count points at the field that decides a workload's number of pods.
func (f *finding) count(w *cluster.Workload) *finding {
	switch pods := words.Count(w.Count.Value, "pod"); {
	case w.IsHeldByKEDA():
		return f.label(w.Count.Place, "KEDA holds it at %s, whatever its floor", pods)
	case w.CountFrom == cluster.FromAutoscaler:
		return f.label(w.Count.Place, "the autoscaler's floor: %s", pods)
	case !w.Count.Written && w.Scales():
		return f.label(w.Count.Place, "replicas 1 (default)")
	default:
		return f.label(w.Count.Place, "%s", pods)
	}
}

// killWindow shows the sum behind a probe's kill window.
func (f *finding) killWindow(probe *manifest.Probe) *finding {
	if probe.Delay.Written {
		setting(f, probe.Delay)
	}
	setting(setting(f, probe.Period), probe.Failures)
	early, late := kubelet.KillWindow(probe)
	return f.note("a delay of %ds, then %s %ds apart: the kill comes at %s, depending on where the ticks fall",
		probe.Delay.Value, words.Count(probe.Failures.Value, "failure"), probe.Period.Value, words.Between(early, late))
}

// traffic shows why a workload counts as served.
func (f *finding) traffic(w *cluster.Workload) *finding {
	if s := w.Traffic.Service; s != nil {
		return f.label(s.Selector.Place, "Service %q sends it requests", s.Name)
	}
	return f.note("the input has no Service; port %d is assumed to get requests", w.Traffic.Port.Number)
}

// limits shows how a Deployment's strategy resolves to counts.
func (f *finding) limits(w *cluster.Workload, restart *result.Rollout) *finding {
	setting(setting(f.count(w), w.MaxSurge), w.MaxUnavailable)
	if !w.MaxSurge.Value.Percent && !w.MaxUnavailable.Value.Percent {
		return f
	}
	return f.note("of %s, that is %d extra and %d unavailable", words.Count(w.Count.Value, "replica"), restart.MaxSurge, restart.MaxUnavailable)
}

// subject names a container, and leaves that out when it is its workload's only one.
func subject(w *cluster.Workload, c *manifest.Container) string {
	if len(w.Template.Containers) == 1 {
		return name(&w.Object)
	}
	return fmt.Sprintf("container %q of %s", c.Name, name(&w.Object))
}

func name(o *manifest.Object) string { return o.Kind + " " + strconv.Quote(o.Name) }

func names(workloads []*cluster.Workload) string {
	const mostNamed = 3
	var all []string
	for _, w := range workloads {
		all = append(all, name(&w.Object))
	}
	return words.List(all, mostNamed)
}
