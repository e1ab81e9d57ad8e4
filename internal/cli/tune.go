package cli

import (
	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
)

func (a *app) tuneCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "tune [PATH]...",
		Short: "Search for the rollout settings and probe periods that best meet your limits",
		Long: `Tune simulates values of maxSurge, maxUnavailable and the probe periods, under the limits below and
the Nodes and quota in the input. It picks the fastest, or with --within the cheapest that is fast
enough. It never removes a probe, weakens liveness or shortens minReadySeconds.

The exit status is 1 if nothing meets the limits.`,
		Example: `  rollcast tune web.yaml --startup 45s --max-extra-pods 5
  rollcast tune web.yaml --keep-available 80% --within 5m --write`,
	}
	s := addCommonFlags(command, "list everything that was not analysed")
	var options rollcast.TuneOptions
	flags := command.Flags()
	flags.StringVar(&options.KeepAvailable, "keep-available", "100%", "pods that must keep serving: a `COUNT` or a percentage")
	extra := flags.Int("max-extra-pods", 0, "at most `N` pods over the replica count")
	flags.StringVar(&options.Within, "within", "", "the `TIME` that a rollout may take")
	flags.StringVar(&options.Only, "only", "", "change one `TOPIC`: probes or strategy")
	write := flags.Bool("write", false, "change the files")
	complete(command, "only", cobra.FixedCompletions([]string{"probes", "strategy"}, cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(command *cobra.Command, paths []string) error {
		if flags.Changed("max-extra-pods") {
			options.MaxExtraPods = extra
		}
		manifests, err := a.load(command, s, relativePaths(paths))
		if err != nil {
			return err
		}
		tune, err := manifests.Tune(command.Context(), options)
		if err != nil {
			return err
		}
		if err := finish(a, s, tune, tune.Header, len(tune.Unmet) > 0, text.Tune, report.Forecasts{}); err != nil {
			return err
		}
		return a.outputEdits(s, tune.Edits, *write)
	}
	return command
}
