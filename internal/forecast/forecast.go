// Package forecast asks the kubelet model, the simulator and the rules, and gathers their answers
// into results with the working behind them. It has no Kubernetes arithmetic of its own.
package forecast

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/status"
	"github.com/rollcast/rollcast/result"
)

// Forecaster answers questions about one cluster. It is not safe for concurrent use.
type Forecaster struct {
	cluster *cluster.Cluster
	sim     *sim.Simulator
	// chosen are the workloads that are reported.
	chosen []*cluster.Workload
	target *Target
}

// New prepares forecasts for the workloads that a target names, or for all if it is nil.
func New(set *manifest.Set, options cluster.Options, target *Target) (*Forecaster, error) {
	if target != nil {
		options.Only = target.within(set)
	}
	c := cluster.New(set, options)
	f := &Forecaster{cluster: c, sim: sim.New(c), target: target}
	judge := sync.OnceValue(func() *status.Judge { return status.New(c, f.sim) })
	f.sim.Stages = func(w *cluster.Workload, p *cluster.Pod) sim.Moment { return judge().Stage(w, p) }
	f.chosen = slices.DeleteFunc(slices.Clone(c.Workloads), func(w *cluster.Workload) bool { return !c.Shows(&w.Object) || !c.Concerns(w) })
	if target == nil {
		return f, nil
	}
	var err error
	f.chosen, err = target.pick(f.chosen, options.Only)
	if err != nil && len(f.chosen) == 0 && len(set.Unread) > 0 {
		return f, nil // it may be in what could not be read, which the result will name
	}
	return f, f.withOmissions(err)
}

// Focus is the objects that have been applied to a cluster, or nil.
func (f *Forecaster) Focus() map[result.Object]bool { return f.cluster.Options.Focus }

// Version is the release of Kubernetes that is forecast.
func (f *Forecaster) Version() manifest.Version { return f.cluster.Options.Version }

// HasChosen reports whether any workload is to be reported.
func (f *Forecaster) HasChosen() bool { return len(f.chosen) > 0 }

// eachChosen uses all cores, unless the runs share placed nodes, or are so large that their memory would add up.
func (f *Forecaster) eachChosen(work func(i int, w *cluster.Workload)) {
	const large = 10_000
	if !f.sim.HasNodes() && !slices.ContainsFunc(f.chosen, func(w *cluster.Workload) bool { return w.Count.Value > large }) {
		parallel.For(len(f.chosen), func(i int) { work(i, f.chosen[i]) })
		return
	}
	for i, w := range f.chosen {
		work(i, w)
	}
}

func (f *Forecaster) pod(app cluster.App) kubelet.Pod {
	return kubelet.PodOn(f.cluster, app)
}

func (f *Forecaster) header() result.Header {
	h := result.Header{
		SchemaVersion: result.SchemaVersion, KubeVersion: f.cluster.Options.Version.String(),
		Input: result.Input{
			Files: f.cluster.Set.Files, Objects: len(f.cluster.Set.Modelled()) + len(f.cluster.Set.Others) + len(f.cluster.Set.Events),
			NotKubernetes: f.cluster.Set.Foreign, Config: f.cluster.Options.Config.Name,
		},
		Unread: []result.Unread{}, NotAnalysed: []result.NotAnalysed{}, Assumptions: f.placeholderAssumptions(),
		Targets: append([]result.Target{}, f.cluster.Set.Targets...), Coverage: result.Coverage{Forecast: len(f.chosen)},
	}
	h.Assumptions = append(h.Assumptions, slices.Concat(f.pasteAssumptions(), f.setAside(), f.versionAssumptions())...)
	for _, w := range f.chosen {
		if w.Partial != nil {
			h.Input.Partial++
		}
	}
	if live := f.cluster.Options.Live; live != nil {
		h.Input.Cluster = live.Name
		for _, omitted := range live.Omitted {
			omitted.Outside = slices.Clone(omitted.Outside)
			h.Input.Omitted = append(h.Input.Omitted, omitted)
		}
		h.Assumptions = append(h.Assumptions, omissions(live.Omitted)...)
		if live.Only != "" {
			h.Assumptions = append(h.Assumptions, "The snapshot is of namespace "+live.Only+" alone, so nothing else is taken to run on the nodes.")
		}
	}
	for _, unread := range f.cluster.Unread {
		h.Unread = append(h.Unread, unread.Result())
	}
	named := map[result.Object]bool{}
	for _, other := range f.cluster.Set.Others {
		if !other.RunsPods {
			h.Input.Unrelated++
			continue
		}
		named[other.Ref()] = true
		if f.cluster.Reports(&other.Object) && f.cluster.InFocus(&other.Object) {
			left := notAnalysed(&other.Object, cmp.Or(other.Why, "this kind is not modelled"))
			left.Remedy = other.Remedy
			h.NotAnalysed = append(h.NotAnalysed, left)
		}
	}
	for _, w := range f.cluster.Foreign {
		if w.Kind != "Node" && !named[w.Ref()] && f.cluster.Reports(&w.Object) && f.cluster.InFocus(&w.Object) {
			h.NotAnalysed = append(h.NotAnalysed, notAnalysed(&w.Object, "it owns pods, and is not in the input or not modelled"))
		}
	}
	h.Coverage.NotAnalysed = len(h.NotAnalysed)
	return h
}

// leaveOut moves a chosen workload to those that are not analysed.
func leaveOut(h *result.Header, w *cluster.Workload, reason string) {
	h.NotAnalysed = append(h.NotAnalysed, notAnalysed(&w.Object, reason))
	h.Coverage.Forecast--
	h.Coverage.NotAnalysed++
}

// NoMatch is the error that the input lacks what was asked about. Another target may have it.
type NoMatch struct{ error }

func notAnalysed(o *manifest.Object, reason string) result.NotAnalysed {
	return result.NotAnalysed{Object: o.Ref(), Position: o.At.Position(), Reason: reason, Target: o.At.File.Target.Name}
}
