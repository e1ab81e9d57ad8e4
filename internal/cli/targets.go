package cli

import (
	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
)

func (a *app) targetsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "targets [PATH]...",
		Short: "List what a repository deploys, and say why any of it does not render",
		Long: `Targets lists the sets of objects that are deployed together, and says why any does not render.
The other commands forecast each of them apart, and --target picks some by these names.`,
		Example: `  rollcast targets .
  rollcast targets . --exclude examples   # without that folder`,
	}
	s := addCommonFlags(command, "list everything that was not analysed")
	for _, aboutForecasts := range []string{"startup", "shutdown", "listening", "alive-after", "accepting", "longest-request", "rate", "pod-start", "replicas", "node-count", "zone-count"} {
		cobra.CheckErr(command.Flags().MarkHidden(aboutForecasts))
	}
	command.RunE = func(command *cobra.Command, paths []string) error {
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		check, err := manifests.Check(command.Context(), rollcast.CheckOptions{})
		if err != nil {
			return err
		}
		return finish(a, s, &check.Header, check.Header, false, text.Targets(check.Workloads), report.Forecasts{})
	}
	return command
}
