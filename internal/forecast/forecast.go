// Package forecast asks the kubelet model, the simulator and the rules, and gathers their answers
// into results with the working behind them. It has no Kubernetes arithmetic of its own.
package forecast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Forecaster answers questions about one cluster. It is not safe for concurrent use.
type Forecaster struct {
	*cluster.Cluster
	sim *sim.Simulator
	// chosen are the workloads that are reported.
	chosen []*cluster.Workload
}

// New prepares forecasts for the workloads that a target names, or for all if it is nil.
func New(set *manifest.Set, options cluster.Options, target *Target) (*Forecaster, error) {
	if target != nil {
		options.Only = target.matches
	}
	c := cluster.New(set, options)
	f := &Forecaster{Cluster: c, sim: sim.New(c)}
	f.chosen = slices.DeleteFunc(slices.Clone(c.Workloads), func(w *cluster.Workload) bool { return !c.Shows(&w.Object) })
	if target == nil {
		return f, nil
	}
	var err error
	if f.chosen, err = target.pick(f.chosen); err != nil && len(f.chosen) == 0 && len(set.Unread) > 0 {
		return f, nil // it may be in what could not be read, which the result will name
	}
	return f, err
}

func (f *Forecaster) pod(app cluster.App) kubelet.Pod {
	return kubelet.Pod{App: app, PodStart: f.Options.PodStart.Value}
}

func (f *Forecaster) header() result.Header {
	h := result.Header{
		SchemaVersion: result.SchemaVersion, KubeVersion: f.Options.Version.String(),
		Input: result.Input{
			Files: f.Set.Files, Objects: len(f.Set.Modelled()) + len(f.Set.Others),
			NotKubernetes: f.Set.Foreign, Config: f.Options.Config.Name,
		},
		Unread: []result.Unread{}, NotAnalysed: []result.NotAnalysed{}, Assumptions: []string{},
	}
	for _, unread := range f.Unread {
		h.Unread = append(h.Unread, result.Unread(unread))
	}
	named := map[result.Object]bool{}
	for _, other := range f.Set.Others {
		if !other.RunsPods {
			h.Input.Unrelated++
		} else if named[other.Ref()] = true; f.concerns(&other.Object) {
			h.NotAnalysed = append(h.NotAnalysed, notAnalysed(&other.Object, cmp.Or(other.Why, "this kind is not modelled")))
		}
	}
	for _, w := range f.Foreign {
		if w.Kind != "Node" && !named[w.Ref()] && f.concerns(&w.Object) {
			h.NotAnalysed = append(h.NotAnalysed, notAnalysed(&w.Object, "it owns pods, and is not in the input or not modelled"))
		}
	}
	return h
}

func (f *Forecaster) concerns(o *manifest.Object) bool {
	return f.Shows(o) && (f.Options.Only == nil || f.Options.Only(o))
}

func notAnalysed(o *manifest.Object, reason string) result.NotAnalysed {
	return result.NotAnalysed{Object: o.Ref(), Position: o.At.Position(), Reason: reason}
}

// timeAssumptions say which of the application's own times are unknown.
func timeAssumptions(workloads []*cluster.Workload) []string {
	var assumptions []string
	add := func(format string, applies func(w *cluster.Workload, c *manifest.Container) bool) {
		var names []string
		for _, w := range workloads {
			if slices.ContainsFunc(w.Template.Containers, func(c *manifest.Container) bool { return applies(w, c) }) {
				names = append(names, w.Name)
			}
		}
		const mostNamed = 3
		if len(names) > mostNamed && len(names) == len(workloads) {
			names = []string{"every workload"}
		} else if len(names) > mostNamed {
			names = []string{words.Count(len(names), "workload")}
		}
		if len(names) > 0 {
			assumptions = append(assumptions, fmt.Sprintf(format, words.List(names, mostNamed)))
		}
	}
	add("The start time of %s is unknown and counts as 0s; each second of it adds a second to every wave. "+
		"Give it with --startup or the rollcast/startup annotation.",
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c == w.App.Main && !w.App.Times(c).Startup.Written
		})
	add("The shutdown time of %s is unknown and counts as 0s. Give it with --shutdown or the rollcast/shutdown annotation.",
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c == w.App.Main && !w.App.Times(c).Shutdown.Written
		})
	add("Init containers of %s count as 0s. Give their run time with rollcast/startup.NAME.",
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c.Role == manifest.Init && !w.App.Times(c).Startup.Written
		})
	add("The preStop hook of %s does more than sleep; that part counts as 0s.",
		func(_ *cluster.Workload, c *manifest.Container) bool {
			return c.PreStop != nil && !kubelet.PreStopOf(c).OnlySleeps
		})
	add("The postStart hook of %s counts as 0s; include it in the start time.",
		func(_ *cluster.Workload, c *manifest.Container) bool { return c.PostStart != nil })
	return assumptions
}

// nodeAssumptions say what stands in for Nodes that the input lacks.
func (f *Forecaster) nodeAssumptions(workloads []*cluster.Workload) []string {
	switch {
	case len(f.Set.Nodes) > 0 || !slices.ContainsFunc(workloads, func(w *cluster.Workload) bool { return w.Rolls() }):
		return nil
	case f.Options.NodeCount > 0:
		return []string{fmt.Sprintf("The input has no Nodes, so %s assumed, each holding 110 pods of any size and meeting every node selector.",
			words.Count(f.Options.NodeCount, "node")+words.Plural(f.Options.NodeCount, " is", " are"))}
	case slices.ContainsFunc(workloads, func(w *cluster.Workload) bool { return w.CountFrom == cluster.FromAssumption }):
		return []string{"The input has no Nodes, so there is room for every pod and a DaemonSet has 3. Add them, or give --node-count."}
	default:
		return []string{"The input has no Nodes, so there is room for every pod. Add them, or give --node-count."}
	}
}
