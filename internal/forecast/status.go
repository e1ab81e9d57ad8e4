package forecast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/status"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Status judges the chosen workloads and the nodes being drained, or else only the named nodes.
func (f *Forecaster) Status(ctx context.Context, nodeNames []string) (*result.Status, error) {
	judge := status.New(f.cluster, f.sim)
	out := &result.Status{Header: f.header(), At: judge.Now, Items: []result.InFlight{}}
	if f.cluster.Options.Live == nil && judge.Now.IsZero() && len(out.Unread) == 0 {
		return nil, fmt.Errorf("the input has no state, only manifests; add --live, or give the output of `%s`", words.StatusDump)
	}
	nodes, err := f.statusNodes(nodeNames)
	if err != nil {
		return nil, err
	}
	var timed []*cluster.Workload
	if len(nodeNames) == 0 || f.cluster.Options.Only != nil {
		timed, err = f.addRolloutsInFlight(ctx, judge, out)
		if err != nil {
			return nil, err
		}
	}
	if len(nodeNames) == 0 && out.Workloads == 0 && f.cluster.Options.Live.OmitsWorkloads() {
		out.Unread = append(out.Unread, result.Unread{
			File: f.cluster.Options.Live.Name + words.Live, Reason: "no workload could be looked at, as some kinds are forbidden", Remedy: "ask for the role in docs/live.md",
		})
	}
	drains, moved, err := judge.Drains(ctx, nodes)
	if err != nil {
		return nil, err
	}
	out.Nodes = len(nodes)
	out.Items = append(out.Items, drains...)
	slices.SortStableFunc(out.Items, func(a, b result.InFlight) int { return cmp.Compare(b.State, a.State) }) // "stuck" first
	for _, w := range moved {
		if !slices.ContainsFunc(timed, func(known *cluster.Workload) bool { return known.Workload == w.Workload }) {
			timed = append(timed, w)
		}
	}
	out.Assumptions = append(out.Assumptions, statusAssumptions(timed)...)
	f.addPartlySeen(out, nodes)
	if len(drains) > 0 && f.cluster.Options.Live == nil && len(f.cluster.Set.Budgets) == 0 {
		out.Assumptions = append(out.Assumptions, "The input has no PodDisruptionBudgets, so no eviction is refused. If the cluster has any, add pdb to the dump.")
	}
	if len(out.Items) > 0 && f.cluster.Options.Live == nil && len(f.cluster.Set.Events) == 0 {
		out.Assumptions = append(out.Assumptions, "The input has no Events, so "+withoutKind["Event"]+".")
	}
	return out, nil
}

// addPartlySeen names the drains that a dump cannot vouch for, since a node holds pods of every namespace.
func (f *Forecaster) addPartlySeen(out *result.Status, nodes []*manifest.Node) {
	lacks := f.dumpAssumptions()
	hasPods := slices.ContainsFunc(f.cluster.Set.Workloads, func(w *manifest.Workload) bool { return w.Descriptor().Bare })
	if !hasPods && f.cluster.Options.Live == nil {
		lacks = []string{"The input has no Pods, so nothing is taken to run on the nodes. Add those of every namespace, with -A."}
	}
	for _, n := range nodes {
		if len(lacks) > 0 && status.IsDraining(n) {
			out.PartlySeen = append(out.PartlySeen, n.Name)
		}
	}
	if len(out.PartlySeen) > 0 {
		out.Assumptions = append(out.Assumptions, lacks...)
	}
}

// addRolloutsInFlight returns the workloads that got a time left, with the times that went into it.
func (f *Forecaster) addRolloutsInFlight(ctx context.Context, judge *status.Judge, out *result.Status) (timed []*cluster.Workload, err error) {
	for _, w := range f.chosen {
		if !w.Rolls() {
			continue
		}
		if w.Rollout == nil {
			leaveOut(&out.Header, w, "it is a manifest, and has no status")
			continue
		}
		item, app, err := judge.Rollout(ctx, w)
		if tooLarge, ok := errors.AsType[sim.TooLarge](err); ok {
			leaveOut(&out.Header, w, tooLarge.Error())
		} else if err != nil {
			return nil, err
		}
		out.Workloads++
		if item == nil {
			continue
		}
		item.Measured = measured(w.Measured)
		if item.SecondsLeft != nil {
			taken := *w
			taken.App = app
			timed = append(timed, &taken)
		}
		out.Items = append(out.Items, *item)
		if w.PodsUnseen() {
			out.Assumptions = append(out.Assumptions, fmt.Sprintf("The Pods of %s are not in the input, so it is judged by its counts alone.", w.Name))
		}
	}
	return timed, nil
}

// statusNodes leaves the nodes out when the question is about certain workloads.
func (f *Forecaster) statusNodes(names []string) ([]*manifest.Node, error) {
	if len(names) == 0 {
		if f.cluster.Options.Only != nil || f.cluster.Options.Focus != nil {
			return nil, nil
		}
		return f.cluster.Set.Nodes, nil
	}
	var known []string
	for _, n := range f.cluster.Set.Nodes {
		known = append(known, n.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, f.withOmissions(sim.NoSuchNode(name, known))
		}
	}
	return slices.DeleteFunc(slices.Clone(f.cluster.Set.Nodes), func(n *manifest.Node) bool { return !slices.Contains(names, n.Name) }), nil
}

func statusAssumptions(timed []*cluster.Workload) (assumptions []string) {
	var known []*cluster.Workload
	for _, w := range timed {
		times := w.App.Times(w.App.Main)
		if times.Startup.Guessed {
			guess := fmt.Sprintf("No new pod of %s is ready yet, so its start time of %s is a guess.",
				w.Name, words.Seconds(times.Startup.Bound.Ready.Median))
			assumptions = append(assumptions, guess+" Give the real one with --startup.")
			w = new(*w)
			w.Measured = nil
		}
		if shutdown := times.Shutdown; shutdown.Written && shutdown.File == nil && shutdown.Path != "--shutdown" {
			assumptions = append(assumptions, fmt.Sprintf("The shutdown time of %s is taken as %s, from %s.", w.Name, shutdown, shutdown.Place))
		}
		known = append(known, w)
	}
	return slices.Concat(assumptions, timeAssumptions(known, addsToEveryWave), stepAssumptions(known))
}

// StatusOfApplied is Status for a cluster to which some manifests should have been applied.
func (f *Forecaster) StatusOfApplied(ctx context.Context, applied *Forecaster, nodeNames []string) (*result.Status, error) {
	out, err := f.Status(ctx, nodeNames)
	if err != nil {
		return nil, err
	}
	header := applied.header()
	out.Input.Files = header.Input.Files
	out.Unread = header.Unread
	for _, w := range applied.chosen {
		if w.Rolls() && w.Applied && w.Replaces == nil {
			missing := document.UnreadAt(w.At, w.ID()+" was not found in cluster "+f.cluster.Options.Live.Name, "check the context, the namespace and your role, and apply it first")
			out.Unread = append(out.Unread, missing.Result())
		}
	}
	return out, nil
}
