package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

func (a *app) fixCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fix [PATH]...",
		Short: "Print the edits that clear findings, as a diff, or make them",
		Long: `Fix edits the lines that a finding is about, wherever the manifest and the known times determine
the right value. Each fix is simulated, and is left out if it fails or brings a new error.

The diff goes to standard output. Each fix's trade-off and figures go to standard error.`,
		Example: `  rollcast fix deploy/ --startup 45s            # see the diff
  rollcast fix deploy/ | git apply              # apply it
  rollcast fix deploy/ --rule prestop-missing --write`,
	}
	s := addCommonFlags(command, "list every finding that is left")
	var options rollcast.FixOptions
	write := command.Flags().Bool("write", false, "change the files")
	command.Flags().StringSliceVar(&options.Rules, "rule", nil, "fix only the findings of this rule `ID`; may be repeated")
	complete(command, "rule", cobra.FixedCompletions(rules.IDs(), cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(command *cobra.Command, paths []string) error {
		manifests, err := a.load(command, s, relativePaths(paths))
		if err != nil {
			return err
		}
		fix, err := manifests.Fix(command.Context(), options)
		if err != nil {
			return err
		}
		toStderr := func(_ io.Writer, fix *result.Fix, options text.Options) error {
			options.Colour = a.usesColour(s.colour, a.streams.Err)
			return text.Fix(a.streams.Err, fix, options)
		}
		if err := finish(a, s, fix, fix.Header, false, toStderr, report.Forecasts{}); err != nil {
			return err
		}
		return a.outputEdits(s, fix.Edits, *write)
	}
	return command
}
