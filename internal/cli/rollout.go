package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

func (a *app) rolloutCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rollout [PATH]...",
		Short: "Simulate a rollout second by second",
		Long: `Rollout starts from a fully available workload and plays a restart, or the events of --at:

  restart      a change of the pod template     pause, resume   kubectl rollout pause and resume
  apply=FILE   kubectl apply -f FILE            undo            kubectl rollout undo
  scale=N      kubectl scale, or an autoscaler  create          a first install

An Argo Rollout also takes promote, promote-full and abort.

With Nodes in the input, pods must fit on them. The exit status is 1 if the rollout would be stuck,
aborted or reported as failed.`,
		Example: `  rollcast rollout web.yaml --startup 90s
  rollcast rollout web.yaml --try maxSurge=100%
  rollcast rollout web.yaml --startup never --at 0s:restart --at 2m:undo
  rollcast rollout web.yaml --at 0s:pause --at 10s:apply=new.yaml --at 1m:resume`,
	}
	options := rollcast.RolloutOptions{ReadFile: source.ReadFile}
	command.Flags().StringArrayVar(&options.At, "at", nil, "an event, as `TIME:EVENT`; can be repeated")
	command.Flags().StringArrayVar(&options.Try, "try", nil, "change a setting, as `FIELD=VALUE`; can be repeated")
	complete(command, "try", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		fields := whatif.TryFields()
		for i := range fields {
			fields[i] += "="
		}
		return fields, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	})
	s := addCommonFlags(command, "show every step and the working", "html")
	command.RunE = func(command *cobra.Command, paths []string) error {
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		options.Working = s.wantsWorking()
		rollouts, err := manifests.Rollout(command.Context(), options)
		if err != nil {
			return err
		}
		failed := slices.ContainsFunc(rollouts.Rollouts, func(r result.Rollout) bool { return r.Outcome.Failed() && len(r.Unknown) == 0 })
		return finish(a, s, rollouts, rollouts.Header, failed, text.Rollouts, report.Forecasts{Rollouts: rollouts})
	}
	return command
}
