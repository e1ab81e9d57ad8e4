package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/result"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [PATH]...",
		Short: "Show each workload's start, rollout, drain and shutdown timing, and the findings",
		Long: `Check shows, for each workload, how long its containers get to start, how a rollout goes, how many
evictions a drain is allowed and how long a pod has to shut down. Then it lists the findings.

PATH is a file, a folder, or - for standard input. The exit status is 1 for a finding at or above
--fail-on, and 2 if anything could not be read.`,
		Example: `  rollcast deploy/                                  # every workload in a folder
  helm template ./chart | rollcast                  # a rendered chart
  rollcast --live -n shop deploy/web                # with the times that its pods really took
  rollcast deploy/ --workload web --startup 45s     # the working, for a 45 s start
  rollcast deploy/ --replicas 2 --fail-on warning   # what if it were scaled down`,
	}
	s := addCommonFlags(command, "show the working and every finding", append([]string{"html"}, pipelineFormats...)...)
	fails := addFailOn(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		check, err := manifests.Check(command.Context(), rollcast.CheckOptions{Working: s.wantsWorking() || s.options.Workload != ""})
		if err != nil {
			return err
		}
		forecasts := report.Forecasts{Check: check}
		if s.output.value == "html" && slices.ContainsFunc(check.Workloads, func(w result.Workload) bool { return w.Rollout != nil }) {
			forecasts.Rollouts, err = manifests.Rollout(command.Context(), rollcast.RolloutOptions{})
			if err != nil {
				return err
			}
		}
		return finish(a, s, check, check.Header, fails(check.Findings), text.Check, forecasts)
	}
	return command
}
