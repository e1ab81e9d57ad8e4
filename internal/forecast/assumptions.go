package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// nameSome names the workloads that something applies to, or counts them if they are many. It is empty for none.
func nameSome(workloads []*cluster.Workload, applies func(*cluster.Workload) bool) string {
	const mostNamed = 3
	var names []string
	for _, w := range workloads {
		if applies(w) {
			names = append(names, w.Name)
		}
	}
	switch {
	case len(names) <= mostNamed:
		return words.List(names, mostNamed)
	case len(names) == len(workloads):
		return "every workload"
	default:
		return words.Count(len(names), "workload")
	}
}

const addsToEveryWave = "each second of it adds a second to every wave"

// timeAssumptions say which of the application's own times are unknown, and what follows for the start time.
func timeAssumptions(workloads []*cluster.Workload, consequence string) []string {
	var assumptions []string
	add := func(format string, applies func(w *cluster.Workload, c *manifest.Container) bool) {
		names := nameSome(workloads, func(w *cluster.Workload) bool {
			return slices.ContainsFunc(w.Template.Containers, func(c *manifest.Container) bool { return applies(w, c) })
		})
		if names != "" {
			assumptions = append(assumptions, fmt.Sprintf(format, names))
		}
	}
	add("The start time of %s is unknown and counts as 0s; "+consequence+". "+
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
		return []string{f.assumedNodes()}
	case slices.ContainsFunc(workloads, func(w *cluster.Workload) bool { return w.CountFrom == cluster.FromAssumption }):
		return []string{"The input has no Nodes, so there is room for every pod and a DaemonSet has 3. Add them, or give --node-count."}
	default:
		return []string{"The input has no Nodes, so there is room for every pod. Add them, or give --node-count."}
	}
}

func (f *Forecaster) assumedNodes() string {
	return fmt.Sprintf("The input has no Nodes, so %s assumed, each holding 110 pods of any size and meeting every node selector.",
		words.Count(f.Options.NodeCount, "node")+words.Plural(f.Options.NodeCount, " is", " are"))
}
