package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/repository"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

func (a *app) releaseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "release NEW... (--from OLD | --base REF | --live | --install)",
		Short: "Forecast a whole release: what restarts, how long it takes, and what goes down",
		Long: `Release plays a deploy tool on each target: its hooks and waves, the rollouts side by side, and its own
test of ready against its timeout. Nothing is applied to any cluster.

The exit status is 1 if a release would time out, fail or be refused.`,
		Example: `  rollcast release . --base origin/main              # what a merge would do
  rollcast release chart/ --live --timeout 10m       # over what runs now
  rollcast release new.yaml --from old.yaml --with kubectl
  rollcast release chart/ --install --runtime 2m`,
	}
	var options rollcast.ReleaseOptions
	flags := command.Flags()
	from := flags.StringArray("from", nil, "the old version, as a `PATH`; may be repeated")
	base := flags.String("base", "", "take the old version from this git `REF`")
	flags.BoolVar(&options.Install, "install", false, "a first install: there is no old version")
	s := addCommonFlags(command, "show every workload and the timeline", append([]string{"html"}, pipelineFormats...)...)
	addToolFlags(command, s, &options)
	command.MarkFlagsMutuallyExclusive("from", "base", "install")
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		var oldTree *source.Tree
		oldPaths := *from
		switch {
		case *base != "" && len(paths) > 0:
			var remove func()
			oldTree, remove, err = source.TreeAt(command.Context(), *base, paths)
			if err != nil {
				return fmt.Errorf("--base: %w", err)
			}
			defer remove()
			oldPaths = paths
		case *base != "":
			return errors.New("--base needs the paths to compare, such as . for this folder")
		case slices.Contains(*from, source.Stdin) && (len(paths) == 0 || slices.Contains(paths, source.Stdin)):
			return errors.New("only one side can be standard input")
		case len(*from) > 0:
			oldTree = source.NewTree(a.streams.In)
		case !options.Install && !a.wantsLive(command, s):
			return errors.New("say what runs now: --from OLD, --base REF or --live; or --install if nothing does")
		}
		now, old, err := a.loadBoth(command, s, paths, oldTree, oldPaths)
		if err != nil {
			return err
		}
		release, err := now.Release(command.Context(), old, options)
		if err != nil {
			return err
		}
		failed := release.Outcome != result.Complete && release.Outcome != result.NotForecast && release.Unknown == nil
		return finish(a, s, release, release.Header, failed, text.Release, report.Forecasts{Release: release})
	}
	return command
}

// addToolFlags adds those that say how a release is made.
func addToolFlags(command *cobra.Command, s *commonFlags, options *rollcast.ReleaseOptions) {
	flags := command.Flags()
	tools := sim.ToolNames()
	flags.StringVar(&options.With, "with", "", "the deploy `TOOL`: "+words.List(tools, len(tools))+" (default: the target's)")
	flags.StringVar(&options.Timeout, "timeout", "", "the tool's timeout, a `TIME`; 0s for none (default: its own)")
	flags.StringVar(&s.options.Runtime, "runtime", "", "`TIME` that a Job's pod runs: 45s, 40s-70s, never or fails")
	flags.Func("needs", "what waits for what, as `WAITER=NEEDED`; may be repeated", func(need string) error {
		s.options.Needs += need + ";"
		return nil
	})
	complete(command, "with", cobra.FixedCompletions(tools, cobra.ShellCompDirectiveNoFileComp))
}

// loadBoth reads a new version, and an old one unless its tree is nil.
func (a *app) loadBoth(command *cobra.Command, s *commonFlags, paths []string, oldTree *source.Tree, oldPaths []string) (now, old *repository.Repository, err error) {
	now, err = a.load(command, s, paths)
	switch {
	case err != nil:
		return nil, nil, err
	case !now.HasPaths():
		return nil, nil, errors.New("give the new version as a file or a folder")
	case oldTree == nil:
		return now, nil, nil
	}
	s.search.options.IsOld = true
	old, err = a.open(command.Context(), s, oldTree, oldPaths)
	return now, old, err
}
