package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/source"
)

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff (OLD NEW | --base REF PATH... | --live NEW)",
		Short: "Say what a change does to the figures, and which findings are new or fixed",
		Long: `Diff compares two versions of some manifests. It opens with the verdict on each changed target's
release. Only new findings decide its exit status, so old problems do not fail a pipeline.`,
		Example: `  rollcast diff old.yaml new.yaml
  rollcast diff --base origin/main deploy/ -o markdown   # a review comment
  rollcast diff --live deploy/                           # against what runs now`,
	}
	s := addCommonFlags(command, "list everything that was not analysed", pipelineFormats...)
	base := command.Flags().String("base", "", "take the old version from this git `REF`")
	var options rollcast.ReleaseOptions
	addToolFlags(command, s, &options)
	fails := addFailOn(command)
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		oldTree := source.NewTree(a.streams.In)
		oldPaths := paths
		switch {
		case *base != "" && len(paths) > 0:
			var remove func()
			oldTree, remove, err = source.TreeAt(command.Context(), *base, paths)
			if err != nil {
				return fmt.Errorf("--base: %w", err)
			}
			defer remove()
		case len(paths) == 1 && a.wantsLive(command, s):
			oldTree = nil
		case len(paths) != 2:
			return errors.New("give OLD and NEW, or --base REF and paths, or --live and NEW (see `rollcast diff --help`)")
		case paths[0] == source.Stdin && paths[1] == source.Stdin:
			return errors.New("only one side can be standard input")
		default:
			oldPaths = paths[:1]
			paths = paths[1:]
		}
		now, old, err := a.loadBoth(command, s, paths, oldTree, oldPaths)
		if err != nil {
			return err
		}
		diff, err := now.Diff(command.Context(), old, options)
		if err != nil {
			return err
		}
		return finish(a, s, diff, diff.Header, fails(diff.NewFindings), text.Diff, report.Forecasts{Diff: diff})
	}
	return command
}
