package forecast

import (
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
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

// timeAssumptions say which of the application's own times are measured or unknown, and what follows for an unknown start time.
func timeAssumptions(workloads []*cluster.Workload, consequence string) []string {
	assumptions := timeSources(workloads)
	add := func(s sentence, applies func(w *cluster.Workload, c *manifest.Container) bool) {
		names := nameSome(workloads, func(w *cluster.Workload) bool {
			return slices.ContainsFunc(w.Template.Containers, func(c *manifest.Container) bool { return applies(w, c) })
		})
		if names != "" {
			assumptions = append(assumptions, s.about(names))
		}
	}
	startup := unknownStartup
	startup.closing += consequence + ". Give it with --startup or the rollcast/startup annotation."
	add(startup,
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c == w.App.Main && !w.App.Times(c).Startup.Written
		})
	add(unknownShutdown,
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c == w.App.Main && !w.App.Times(c).Shutdown.Written
		})
	add(unknownInit,
		func(w *cluster.Workload, c *manifest.Container) bool {
			return c.Role == manifest.Init && w.App.Lead == nil && !w.App.Times(c).Startup.Written
		})
	add(unknownPreStop,
		func(_ *cluster.Workload, c *manifest.Container) bool {
			return c.PreStop != nil && !kubelet.PreStopOf(c).OnlySleeps
		})
	add(unknownPostStart,
		func(_ *cluster.Workload, c *manifest.Container) bool { return c.PostStart != nil })
	return assumptions
}

// timeSources say where the start times came from, once Pods in the input offer a choice.
func timeSources(workloads []*cluster.Workload) []string {
	var sources []string
	add := func(applies func(*cluster.Workload) bool, several string, one func(*cluster.Workload) string) {
		matching := slices.DeleteFunc(slices.Clone(workloads), func(w *cluster.Workload) bool { return w.Measured == nil || !applies(w) })
		if len(matching) == 1 {
			sources = append(sources, one(matching[0]))
		} else if len(matching) > 1 {
			sources = append(sources, fmt.Sprintf(several, nameSome(workloads, func(w *cluster.Workload) bool { return w.Measured != nil && applies(w) })))
		}
	}
	startup := func(w *cluster.Workload) config.Time { return w.App.Times(w.App.Main).Startup }
	const bound = " That includes the wait for a passing probe, so the application itself may be faster."
	add(func(w *cluster.Workload) bool { return startup(w).Bound != nil }, "New pods of %s take as long to get ready as their Pods were measured to."+bound,
		func(w *cluster.Workload) string {
			return fmt.Sprintf("New pods of %s take as long as measured from %s: %s to the process, then %s to ready.%s", w.Name,
				words.Count(w.Measured.Pods, "pod"), words.Seconds(w.Measured.ToProcess.Median), words.Seconds(w.Measured.ToReady.Median), bound)
		})
	add(func(w *cluster.Workload) bool { return startup(w).Declared() }, "The start times of %s are as declared, which overrides what their Pods show.",
		func(w *cluster.Workload) string {
			return fmt.Sprintf("The start time of %s is %s, from %s. That overrides its Pods, which were ready after %s.",
				w.Name, startup(w), startup(w).Place, words.Seconds(w.Measured.ToReady.Median))
		})
	const unprobed = "Pods of %s give only the time to the process: no probe waits for the application."
	add(func(w *cluster.Workload) bool { return !startup(w).Written && w.App.Lead != nil }, unprobed,
		func(w *cluster.Workload) string { return fmt.Sprintf(unprobed, w.Name) })
	return sources
}

// dumpAssumptions warn of a dump that was made without -A, since a node is held by pods of any namespace.
func (f *Forecaster) dumpAssumptions() []string {
	only := ""
	for _, w := range slices.Concat(f.cluster.Workloads, f.cluster.Foreign) {
		if !slices.ContainsFunc(w.Pods, func(p *cluster.Pod) bool { return p.Status.Phase != "" }) {
			continue
		}
		if only != "" && only != w.Namespace {
			return nil
		}
		only = w.Namespace
	}
	if only == "" || f.cluster.Options.Live != nil {
		return nil
	}
	return []string{"The input has Pods of namespace " + only + " alone, so nothing else is taken to run on the nodes. Make the dump with -A."}
}

var (
	roomForAll        = sentence{opening: "The input has no Nodes, so there is room for every pod. Add them, or give --node-count."}
	roomAndThreeNodes = sentence{opening: "The input has no Nodes, so there is room for every pod and a DaemonSet has 3. Add them, or give --node-count."}
)

// nodeAssumptions say what stands in for Nodes that the input lacks.
func (f *Forecaster) nodeAssumptions(workloads []*cluster.Workload) []string {
	switch {
	case len(f.cluster.Set.Nodes) > 0 || !slices.ContainsFunc(workloads, func(w *cluster.Workload) bool { return w.Rolls() }):
		return nil
	case f.cluster.Options.NodeCount > 0:
		return []string{f.assumedNodes()}
	case slices.ContainsFunc(workloads, func(w *cluster.Workload) bool { return w.CountFrom == cluster.FromAssumption }):
		return []string{roomAndThreeNodes.about("")}
	default:
		return []string{roomForAll.about("")}
	}
}

func (f *Forecaster) assumedNodes() string {
	return fmt.Sprintf("The input has no Nodes, so %s assumed, each holding 110 pods of any size and meeting every node selector.",
		words.Count(f.cluster.Options.NodeCount, "node")+words.Plural(f.cluster.Options.NodeCount, " is", " are"))
}

// rolloutAssumptions are those that a forecast of the workloads' rollouts rests on.
func (f *Forecaster) rolloutAssumptions(workloads []*cluster.Workload) []string {
	return slices.Concat(timeAssumptions(workloads, addsToEveryWave), stepAssumptions(workloads), trafficAssumptions(workloads), f.nodeAssumptions(workloads))
}
