package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/words"
)

func wholeClusterPlan() (live.Need, bool) {
	return live.Nodes | live.NodePools | live.ScaleUps | live.Routes, true
}

// foldedDump is the dump command within the width of a page, as a shell reads it.
var foldedDump = strings.NewReplacer(",controllerrevisions", ",\\\ncontrollerrevisions", " -A", " \\\n  -A").Replace(words.ClusterDump)

var dumpAdvice = `--live gives the real placement, and so does a dump, from rollcast snapshot or from:

  ` + foldedDump + ` > cluster.yaml

Plain manifests work with --node-count. The exit status is 1 if it would be blocked.`

const groupByUsage = "give each team its own list: namespace, or the key of a `LABEL`"

func (a *app) drainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "drain [PATH]...",
		Short: "Rehearse draining nodes",
		Long: `Drain rehearses kubectl drain --ignore-daemonsets: whether it finishes, how long it takes, and what
it does to each workload. With no --node, it rehearses every node on its own.

` + dumpAdvice,
		Example: `  rollcast drain cluster.yaml                          # which nodes would block?
  rollcast drain cluster.yaml --node node-1 --node node-2
  rollcast drain --live node-1
  rollcast drain deploy/ --node-count 3 --delete-emptydir-data`,
	}
	var options rollcast.DrainOptions
	flags := command.Flags()
	flags.StringSliceVar(&options.Nodes, "node", nil, "`NAME` of a node to drain; several are drained at once")
	flags.BoolVar(&options.Force, "force", false, "evict pods that have no controller")
	flags.BoolVar(&options.DeleteEmptyDirData, "delete-emptydir-data", false, "evict pods that have an emptyDir volume")
	flags.Bool("ignore-daemonsets", true, "always on; accepted so that a kubectl command line can be pasted")
	cobra.CheckErr(flags.MarkHidden("ignore-daemonsets"))
	flags.StringVar(&options.GroupBy, "group-by", "", groupByUsage)
	s := addCommonFlags(command, "show every node, workload and step", "html", "markdown")
	s.live.plan = wholeClusterPlan
	s.live.nodes = &options.Nodes
	flags.Lookup("selector").Usage = "drain the nodes whose labels match this `SELECTOR`"
	command.RunE = func(command *cobra.Command, paths []string) error {
		options.NodeSelector = s.options.Selector
		s.options.Selector = ""
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		options.Progress = a.progress.simulating
		drain, err := manifests.Drain(command.Context(), options)
		if err != nil {
			return err
		}
		return finish(a, s, drain, drain.Header, drain.Outcome.Failed(), text.Drain, report.Forecasts{Drain: drain})
	}
	return command
}
