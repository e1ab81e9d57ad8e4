package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/sim"
)

func (a *app) upgradeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "upgrade [PATH]...",
		Short: "Rehearse replacing a pool of nodes",
		Long: `Upgrade rehearses replacing every worker node: whether it finishes, how long it takes, and which
workloads drop to zero. The pools and their providers come from the Nodes' labels, and each provider
has its own order and defaults. Karpenter's are measured; the others' follow their documentation.

` + dumpAdvice,
		Example: `  rollcast upgrade cluster.yaml --provider aks --pool agentpool=user
  rollcast upgrade cluster.yaml --max-surge 1,33%,50%,100%   # side by side
  rollcast upgrade --live -o markdown --group-by team        # a ticket for each team
  rollcast upgrade deploy/ --node-count 6 --zone-count 3 --provider gke`,
	}
	var options rollcast.UpgradeOptions
	var provider choice
	addChoice(command, &provider, "provider", "", "platform, if not the Nodes'", sim.ProviderNames()...)
	provider.value = ""
	flags := command.Flags()
	flags.Lookup("provider").DefValue = ""
	flags.StringVar(&options.Pool, "pool", "", "label `SELECTOR` of the nodes to replace (default all workers)")
	flags.StringVar(&options.MaxSurge, "max-surge", "", "extra nodes, as `N` or N%; several, with commas, are compared")
	flags.StringVar(&options.MaxUnavailable, "max-unavailable", "", "nodes drained with no extra one, as `N` or N%")
	flags.StringVar(&options.NodeStartup, "node-startup", "", "`TIME` for a new node to be ready (default 3m)")
	flags.StringVar(&options.DrainTimeout, "drain-timeout", "", "`TIME` after which a drain fails or is forced; 0s for none")
	flags.StringVar(&options.Soak, "soak", "", "`TIME` between a node's drain and its removal")
	flags.StringVar(&options.GroupBy, "group-by", "", groupByUsage)
	s := addCommonFlags(command, "show every workload and step", "html", "markdown")
	s.live.plan = wholeClusterPlan
	flags.Lookup("selector").Usage = "the same as --pool `SELECTOR`"
	command.RunE = func(command *cobra.Command, paths []string) error {
		options.Pool = strings.Trim(options.Pool+","+s.options.Selector, ",")
		s.options.Selector = ""
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		options.Provider = provider.value
		options.Progress = a.progress.simulating
		upgrade, err := manifests.Upgrade(command.Context(), options)
		if err != nil {
			return err
		}
		return finish(a, s, upgrade, upgrade.Header, upgrade.Outcome.Failed(), text.Upgrade, report.Forecasts{Upgrade: upgrade})
	}
	return command
}
